#include "core/files.h"

#include "core/names.h"
#include "core/os.h"

#include <errno.h>

enum { READ_CHUNK_BYTES = 1 << 16, MEBIBYTE = 1 << 20 };

static bool cannot_read(const char *path, Error *error)
{
    return FAIL(error, "%s: cannot read it: %s" HINT "check the path and its permissions", path,
                strerror(errno));
}

bool file_read_all(const char *path, size_t limit_bytes, Text *contents, Error *error)
{
    FILE *file = os_open(path, OS_READ);
    if (!file)
        return cannot_read(path, error);
    bool too_large = os_stream_status(file).bytes > limit_bytes;
    char chunk[READ_CHUNK_BYTES];
    text_add(contents, "");
    for (size_t got; !too_large && (got = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        text_add_slice(contents, (Slice){chunk, got});
        too_large = contents->length > limit_bytes;
    }
    bool ok = !ferror(file) || cannot_read(path, error);
    fclose(file);
    if (too_large)
        ok = FAIL(error,
                  "%s: is over %zu MiB, the limit for this kind of file" HINT
                  "check that it is the file you meant",
                  path, limit_bytes / MEBIBYTE);
    if (!ok)
        text_free(contents);
    return ok;
}

bool file_read_range(const char *path, size_t offset, size_t length, Text *contents, Error *error)
{
    OsFileStatus status = os_status(path);
    if (status.kind != OS_MISSING && (offset > status.bytes || length > status.bytes - offset))
        return FAIL(error,
                    "%s: it ends at byte %llu, before the data from byte %zu to %zu" HINT
                    "copy it again",
                    path, (unsigned long long)status.bytes, offset, offset + length);
    FILE *file = os_open(path, OS_READ);
    if (!file)
        return cannot_read(path, error);
    text_reserve(contents, length + 1);
    bool ok = (fseeko(file, (off_t)offset, SEEK_SET) == 0 &&
               fread(contents->bytes + contents->length, 1, length, file) == length) ||
              cannot_read(path, error);
    fclose(file);
    contents->length += ok ? length : 0;
    contents->bytes[contents->length] = 0;
    return ok;
}

bool path_is_folder(const char *path)
{
    return os_status(path).kind == OS_FOLDER;
}

bool path_is_regular(const char *path)
{
    return os_status(path).kind == OS_REGULAR;
}

bool path_exists(const char *path)
{
    return os_status(path).kind != OS_MISSING;
}

bool path_same_file(const char *a, const char *b)
{
    return os_same_file(os_status(a), os_status(b));
}

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !os_is_separator(name[-1]))
        name--;
    return name;
}

bool path_has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && slice_is_any_case(slice_of(dot), ending);
}

char *path_join(const char *folder, const char *name)
{
    return mem_format("%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

char *path_beside(const char *file, const char *name)
{
    int folder = os_path_is_absolute(name) ? 0 : (int)(path_name(file) - file);
    char *path = mem_format("%.*s%s", folder, file, name);
    os_use_slashes(path);
    return path;
}

char *path_existing_part(const char *path)
{
    char *part = mem_string(path);
    for (size_t folder; !path_exists(part) && (folder = (size_t)(path_name(part) - part));)
        part[folder - 1] = 0;
    return part;
}

typedef struct {
    Names entered; // the OsFileId of each folder
    Strings *files;
    Warnings *warnings;
} Walk;

static bool first_visit(Walk *walk, OsFileId id)
{
    uint32_t known = names_count(&walk->entered);
    return names_intern(&walk->entered, (Slice){(const char *)&id, sizeof id}) == known;
}

static bool read_entries(const char *folder, Strings *paths, Error *error)
{
    Strings names = {0};
    if (!os_list_folder(folder, &names))
        return cannot_read(folder, error);
    ARRAY_EACH(char *, name, names) {
        if (**name != '.')
            ARRAY_PUSH(*paths, path_join(folder, *name));
    }
    strings_free(&names);
    strings_sort(paths);
    return true;
}

static bool walk_path(Walk *walk, const char *path, Error *error)
{
    OsFileStatus status = os_status(path);
    if (status.kind == OS_MISSING) {
        warn(walk->warnings, "skipped_file", "%s is skipped (%s); fix or remove the link", path,
             strerror(errno));
    } else if (status.kind == OS_REGULAR) {
        strings_add(walk->files, path);
    } else if (status.kind != OS_FOLDER) {
        warn(walk->warnings, "skipped_file",
             "%s is skipped: it is not a regular file; to read a pipe, name it directly", path);
    } else if (!first_visit(walk, status.id)) {
        warn(walk->warnings, "skipped_file",
             "%s is skipped: it links to a folder already read; remove the link", path);
    } else {
        Strings entries = {0};
        bool ok = read_entries(path, &entries, error);
        for (size_t i = 0; ok && i < entries.count; i++)
            ok = walk_path(walk, entries.items[i], error);
        strings_free(&entries);
        return ok;
    }
    return true;
}

bool folder_list(const char *folder, Strings *files, Warnings *warnings, Error *error)
{
    if (!path_exists(folder))
        return cannot_read(folder, error);
    Walk walk = {.files = files, .warnings = warnings};
    bool ok = walk_path(&walk, folder, error);
    names_free(&walk.entered);
    return ok;
}

bool folder_create(const char *folder, Error *error)
{
    size_t length = strlen(folder);
    int failure = length ? 0 : ENOENT;
    // Not from its start, which on Windows may be a server's name and no folder.
    char *existing = path_existing_part(folder);
    size_t first = *existing ? strlen(existing) : 1;
    free(existing);
    for (size_t end = first; end <= length && !failure; end++) {
        if (end < length && !os_is_separator(folder[end]))
            continue;
        char *parent = mem_substring(folder, end);
        failure = os_make_folder(parent) ? 0 : errno;
        if (path_is_folder(parent))
            failure = 0;
        free(parent);
    }
    return !failure || FAIL(error,
                            "%s: cannot create the folder: %s" HINT
                            "choose a place that you can write to and that is not a file",
                            folder, strerror(failure));
}
