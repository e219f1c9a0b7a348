#include "core/output.h"

#include "core/files.h"
#include "core/os.h"

#include <errno.h>

// Process-wide because an interrupt reads it. Changed only while interrupts are held.
static ARRAY(const char *) temporaries;
static Strings inputs;

static void remove_temporaries(void)
{
    for (size_t i = 0; i < temporaries.count; i++)
        os_remove(temporaries.items[i]);
}

static bool cannot_write(const char *path, int failure, Error *error)
{
    return FAIL(error, "%s: cannot write it: %s" HINT "%s", path, strerror(failure),
                failure == ENOSPC || failure == EFBIG || failure == EDQUOT
                    ? "free some space, or write to another disk"
                    : "choose a folder that exists and that you can write to");
}

// Returns 0 or an errno value.
static int write_and_close(FILE *file, Slice contents)
{
    bool written = !contents.length || fwrite(contents.start, contents.length, 1, file) == 1;
    int failure = written ? 0 : errno;
    return (file == stdout ? fflush(file) : fclose(file)) != 0 && !failure ? errno : failure;
}

static FILE *create_temporary(Outputs *outputs, const char *path)
{
    static unsigned serial;
    if (serial == 0) {
        atexit(remove_temporaries);
        os_on_interrupt(remove_temporaries);
    }
    char *temporary = mem_format("%.*s.snag-%lu-%u.tmp", (int)(path_name(path) - path), path,
                                 os_process_id(), serial++);
    os_hold_interrupts();
    ARRAY_PUSH(temporaries, temporary);
    ARRAY_PUSH(*outputs, (StagedFile){mem_string(path), temporary});
    os_release_interrupts();
    return os_open(temporary, OS_WRITE_NEW);
}

// A rename would replace a device, a pipe or a link, or the file that standard output goes to.
static FILE *open_existing(Outputs *outputs, const char *path, OsFileStatus status)
{
    if (os_same_file(status, os_stream_status(stdout)))
        return stdout;
    if (status.kind != OS_REGULAR)
        return os_open(path, OS_WRITE_EXISTING);
    char *target = os_real_path(path);
    FILE *file = target ? create_temporary(outputs, target) : NULL;
    free(target);
    return file;
}

void output_protect(const char *input_path)
{
    strings_add(&inputs, input_path);
}

bool outputs_stage(Outputs *outputs, const char *path, Slice contents, Error *error)
{
    OsFileStatus status = os_status(path);
    bool exists = status.kind != OS_MISSING;
    for (size_t i = 0; exists && i < inputs.count; i++) {
        if (path_same_file(path, inputs.items[i]))
            return FAIL(error, "%s: is one of the inputs" HINT "write to another name", path);
    }
    // Found out now, since a failure among the renames would leave half of a set.
    bool replaces = status.kind == OS_REGULAR && !os_same_file(status, os_stream_status(stdout));
    const char *obstacle = replaces ? os_why_not_replaceable(path) : NULL;
    if (obstacle)
        return FAIL(error, "%s: cannot replace it, because %s, or write to another name", path,
                    obstacle);
    FILE *file = exists ? open_existing(outputs, path, status) : create_temporary(outputs, path);
    int failure = file ? write_and_close(file, contents) : errno;
    return !failure || cannot_write(path, failure, error);
}

static void forget_temporary(const char *temporary)
{
    for (size_t i = temporaries.count; i-- > 0;) {
        if (temporaries.items[i] == temporary) {
            temporaries.items[i] = temporaries.items[--temporaries.count];
            return;
        }
    }
}

void outputs_discard(Outputs *outputs)
{
    os_hold_interrupts();
    for (size_t i = outputs->count; i-- > 0;) {
        StagedFile *file = &outputs->items[i];
        os_remove(file->temporary);
        forget_temporary(file->temporary);
        free(file->temporary);
        free(file->target);
    }
    ARRAY_FREE(*outputs);
    os_release_interrupts();
}

bool outputs_commit(Outputs *outputs, Error *error)
{
    os_hold_interrupts(); // so that Ctrl-C cannot leave half of a set renamed
    bool ok = true;
    for (size_t i = 0; ok && i < outputs->count; i++) {
        const StagedFile *file = &outputs->items[i];
        ok = os_rename(file->temporary, file->target) || cannot_write(file->target, errno, error);
    }
    outputs_discard(outputs);
    os_release_interrupts();
    return ok;
}

bool output_write(const char *path, Slice contents, Error *error)
{
    Outputs outputs = {0};
    bool ok = outputs_stage(&outputs, path, contents, error) && outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    return ok;
}

bool outputs_stage_in(Outputs *outputs, const char *folder, const char *name, Text *contents,
                      Error *error)
{
    char *path = path_join(folder, name);
    bool ok = folder_create(folder, error) &&
              outputs_stage(outputs, path, (Slice){text_string(contents), contents->length}, error);
    free(path);
    text_free(contents);
    return ok;
}
