#include "core/files.h"

#include "core/names.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum { READ_CHUNK_BYTES = 1 << 16, MEBIBYTE = 1 << 20 };

static bool cannot_read(const char *path, Error *error)
{
    return FAIL(error, "%s: cannot read it: %s" HINT "check the path and its permissions", path,
                strerror(errno));
}

bool file_read_all(const char *path, size_t limit_bytes, Text *contents, Error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return cannot_read(path, error);
    struct stat status;
    bool too_large = fstat(fileno(file), &status) == 0 && (size_t)status.st_size > limit_bytes;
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

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool path_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_join(const char *folder, const char *name)
{
    size_t length = strlen(folder);
    return mem_format("%s%s%s", folder, !length || folder[length - 1] == '/' ? "" : "/", name);
}

char *path_beside(const char *file, const char *name)
{
    return mem_format("%.*s%s", name[0] == '/' ? 0 : (int)(path_name(file) - file), file, name);
}

typedef struct {
    Names entered; // device and inode of each folder
    Strings *files;
    Warnings *warnings;
} Walk;

static bool first_visit(Walk *walk, const struct stat *status)
{
    uint64_t identity[] = {(uint64_t)status->st_dev, (uint64_t)status->st_ino};
    uint32_t known = names_count(&walk->entered);
    return names_intern(&walk->entered, (Slice){(const char *)identity, sizeof identity}) == known;
}

static bool read_entries(const char *folder, Strings *paths, Error *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return cannot_read(folder, error);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] != '.')
            ARRAY_PUSH(*paths, path_join(folder, entry->d_name));
    }
    closedir(listing);
    strings_sort(paths);
    return true;
}

static bool walk_path(Walk *walk, const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        warn(walk->warnings, "skipped_file", "%s is skipped (%s); fix or remove the link", path,
             strerror(errno));
    } else if (S_ISREG(status.st_mode)) {
        strings_add(walk->files, path);
    } else if (!S_ISDIR(status.st_mode)) {
        warn(walk->warnings, "skipped_file",
             "%s is skipped: it is not a regular file; to read a pipe, name it directly", path);
    } else if (!first_visit(walk, &status)) {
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
    for (size_t end = 1; end <= length && !failure; end++) {
        if (end < length && folder[end] != '/')
            continue;
        char *parent = mem_substring(folder, end);
        failure = mkdir(parent, 0777) == 0 ? 0 : errno;
        if (path_is_folder(parent))
            failure = 0;
        free(parent);
    }
    return !failure || FAIL(error,
                            "%s: cannot create the folder: %s" HINT
                            "choose a place that you can write to and that is not a file",
                            folder, strerror(failure));
}
