#include "tests/support/testing.h"

#include "core/files.h"
#include "core/os.h"
#include "core/output.h"

#include <errno.h>
#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { CTEST_SKIPPED = 77, OPEN_FOLDERS = 16, LARGEST_FILE_BYTES = 1 << 30 };

static Strings kept;
static const char *scratch_folder;

static const char *keep(char *text)
{
    ARRAY_PUSH(kept, text);
    return text;
}

void fail_test_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line)
{
    if (actual != expected && !(fabs(actual - expected) <= tolerance))
        fail_test_at(file, line, "%s is %.10g, not %.10g within %g", what, actual, expected,
                     tolerance);
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (!text || (strstr(text, part) != NULL) != wanted)
        fail_test_at(file, line, "expected %s'%s' in:\n%s", wanted ? "" : "no ", part,
                     text ? text : "(null)");
}

const char *formatted(const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    return keep(text_take(&text));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)walk;
    return type == FTW_DP ? rmdir(path) : remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch_folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

// Windows has no mkdtemp.
static void make_scratch(void)
{
    const char *temporary = getenv("TMPDIR");
    for (unsigned long number = os_process_id();; number++) {
        scratch_folder = formatted("%s/snag-test-%lu", temporary ? temporary : "/tmp", number);
        if (os_make_folder(scratch_folder))
            break;
        require(errno == EEXIST);
    }
    atexit(remove_scratch);
}

const char *scratch_path(const char *name)
{
    if (!scratch_folder)
        make_scratch();
    const char *path = keep(path_join(scratch_folder, name));
    Error error;
    assert_ok(folder_create(formatted("%.*s", (int)(path_name(path) - path), path), &error), error);
    return path;
}

const char *scratch_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    Error error;
    assert_ok(output_write(path, (Slice){bytes, size}, &error), error);
    return path;
}

const char *scratch_file(const char *name, const char *text)
{
    return scratch_bytes(name, text, strlen(text));
}

const char *source_path(const char *name)
{
    return keep(path_join(SOURCE_FOLDER, name));
}

const char *corpus_path(const char *name)
{
    return keep(path_join(CORPUS_FOLDER, name));
}

const char *snag_program(void)
{
    const char *other = getenv("SNAG_PROGRAM"); // scripts/test-windows sets it
    return other ? other : SNAG_PROGRAM;
}

Slice file_contents(const char *path)
{
    Text text = {0};
    Error error;
    assert_ok(file_read_all(path, LARGEST_FILE_BYTES, &text, &error), error);
    size_t length = text.length;
    return (Slice){keep(text_take(&text)), length};
}

void skip_program(const char *reason)
{
    printf("skipped: %s\n", reason);
    exit(CTEST_SKIPPED);
}

void skip_without_corpus(void)
{
    if (!path_is_folder(CORPUS_FOLDER))
        skip_program("no corpus at " CORPUS_FOLDER);
}

const char *replaced(const char *text, const char *old, const char *new)
{
    const char *found = strstr(text, old);
    require(found);
    return formatted("%.*s%s%s", (int)(found - text), text, new, found + strlen(old));
}
