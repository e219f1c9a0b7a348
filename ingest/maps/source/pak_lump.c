#include "ingest/maps/source/pak_lump.h"

#include "ingest/maps/source/game_files.h"

#include <archive.h>
#include <archive_entry.h>

#define PACK_AGAIN HINT "copy the map again, or pack its files again"

enum { MOST_UNPACKED_BYTES = 256 << 20 };

typedef struct {
    struct archive *zip;
    const char *map_path;
    size_t room; // bytes that may still be unpacked
    Error *error;
} Unpacking;

static bool damaged(const Unpacking *unpacking, const char *what)
{
    const char *reason = archive_error_string(unpacking->zip);
    return FAIL(unpacking->error, "%s: %.200s in its pak lump cannot be read (%.*s)" PACK_AGAIN,
                unpacking->map_path, what, reason ? (int)strcspn(reason, "\n") : INT16_MAX,
                reason ? reason : "it is cut short");
}

static bool unpack_file(Unpacking *unpacking, struct archive_entry *entry, const char *key,
                        PackedFiles *files)
{
    size_t size = (size_t)archive_entry_size(entry);
    if (size > unpacking->room)
        return FAIL(unpacking->error,
                    "%s: at %.200s, its pak lump unpacks to over %d MiB, which is the limit" HINT
                    "pack fewer or smaller files",
                    unpacking->map_path, key, MOST_UNPACKED_BYTES >> 20);
    unpacking->room -= size;
    // Asking for a byte more reads on to the checksum.
    Text contents = {0};
    text_reserve(&contents, size + 1);
    if (archive_read_data(unpacking->zip, contents.bytes, size + 1) != (la_ssize_t)size) {
        text_free(&contents);
        return damaged(unpacking, key);
    }
    contents.length = size;
    contents.bytes[size] = 0;
    names_intern(&files->keys, slice_of(key));
    ARRAY_PUSH(files->contents, contents);
    return true;
}

static bool unpack_wanted(Unpacking *unpacking, bool (*wanted)(const char *key), PackedFiles *files)
{
    struct archive_entry *entry;
    for (int status; (status = archive_read_next_header(unpacking->zip, &entry)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN)
            return damaged(unpacking, "the list of files");
        const char *name = archive_entry_pathname(entry);
        char *key = game_file_key(slice_of(name ? name : ""));
        bool ok = !wanted(key) || names_find(&files->keys, slice_of(key)) != NO_NAME ||
                  unpack_file(unpacking, entry, key, files);
        free(key);
        if (!ok)
            return false;
    }
    return true;
}

bool pak_lump_unpack(const Vbsp *map, bool (*wanted)(const char *key), PackedFiles *files,
                     Error *error)
{
    Slice lump;
    if (!vbsp_stored_lump(map, LUMP_PAK, &lump))
        return FAIL(error, "%s: its pak lump runs past the end of the file" PACK_AGAIN,
                    map->input->path);
    // An archive without files is only its end record.
    if (!lump.length || slice_skip(&(Slice){lump.start, lump.length}, "PK\5\6"))
        return true;
    Unpacking unpacking = {archive_read_new(), map->input->path, MOST_UNPACKED_BYTES, error};
    if (!unpacking.zip)
        mem_exhausted();
    archive_read_support_format_zip_seekable(unpacking.zip);
    bool ok = archive_read_open_memory(unpacking.zip, lump.start, lump.length) == ARCHIVE_OK
                  ? unpack_wanted(&unpacking, wanted, files)
                  : damaged(&unpacking, "the list of files");
    archive_read_free(unpacking.zip);
    return ok;
}

void packed_files_free(PackedFiles *files)
{
    ARRAY_EACH(Text, contents, files->contents)
        text_free(contents);
    ARRAY_FREE(files->contents);
    names_free(&files->keys);
}
