#include "ingest/maps/map_input.h"

#include "core/files.h"
#include "core/os.h"

#include <stdio.h>
#include <strings.h>

static const char LFS_POINTER[] = "version https://git-lfs";

static const struct {
    const char *start, *what, *hint;
} STAND_INS[] = {
    {LFS_POINTER, "a Git LFS pointer, not the file itself",
     "run 'git lfs pull' in its repository, or download the raw file"},
    {"BZh", "compressed with bzip2", "unpack it with bunzip2"},
    {"\x1f\x8b", "compressed with gzip", "unpack it with gunzip"},
    {"PK\x03\x04", "a ZIP archive", "unpack it, and name the file inside"},
    {"\xff\xfe", "UTF-16 text", "save it as UTF-8"},
    {"\xfe\xff", "UTF-16 text", "save it as UTF-8"},
};

bool map_load(const char *path, Text *contents, Error *error)
{
    if (!file_read_all(path, LARGEST_MAP_BYTES, contents, error))
        return false;
    if (!contents->length)
        return FAIL(error, "%s: the file is empty" HINT "copy or save it again", path);
    for (size_t i = 0; i < COUNT_OF(STAND_INS); i++) {
        if (scan_begins((Slice){contents->bytes, contents->length}, STAND_INS[i].start))
            return FAIL(error, "%s: this is %s" HINT "%s", path, STAND_INS[i].what,
                        STAND_INS[i].hint);
    }
    return true;
}

bool map_sniff(const char *path, const char *extension, bool (*recognise)(Slice head))
{
    // Reading a pipe would take the bytes from its real reader.
    FILE *file = path_is_regular(path) ? os_open(path, OS_READ) : NULL;
    if (!file)
        return false;
    char *bytes = mem_resize(NULL, SNIFFED_BYTES, 1);
    Slice head = {bytes, fread(bytes, 1, SNIFFED_BYTES, file)};
    fclose(file);
    const char *dot = strrchr(path, '.');
    bool known = scan_begins(head, LFS_POINTER)
                     ? dot && extension && strcasecmp(dot, extension) == 0
                     : recognise(head);
    free(bytes);
    return known;
}
