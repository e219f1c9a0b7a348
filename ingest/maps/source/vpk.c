#include "ingest/maps/source/vpk.h"

#include "core/files.h"

#include <lzma.h>

#define VERIFY HINT "copy the archive again, or verify the game's files in Steam"
#define MAGIC "\x34\x12\xaa\x55"

enum { OLD_HEADER_BYTES = 12, HEADER_BYTES = 28, NEWEST_VERSION = 2 };
enum { IN_DIRECTORY_FILE = 0x7fff, ENTRY_END = 0xffff };
enum { LARGEST_TREE_BYTES = 32 << 20, LONGEST_NAME_PART = 512 };

bool vpk_recognise(Slice head)
{
    return slice_skip(&head, MAGIC);
}

// NULL at the end of a list, and on failure.
static const char *next_item(Cursor *tree)
{
    const char *item = (const char *)tree->data + tree->at;
    size_t length = strlen(item); // the tree's own text ends with NUL
    tree->failed |= length > LONGEST_NAME_PART;
    return cursor_take(tree, length + 1) && length ? item : NULL;
}

// All but its name.
static VpkEntry read_entry(Cursor *tree)
{
    VpkEntry entry = {.crc = cursor_u32(tree)};
    entry.preload.length = cursor_u16(tree);
    entry.archive = cursor_u16(tree);
    entry.offset = cursor_u32(tree);
    entry.length = cursor_u32(tree);
    bool ended = cursor_u16(tree) == ENTRY_END;
    tree->failed |= !ended;
    entry.preload.start = (const char *)cursor_take(tree, entry.preload.length);
    return entry;
}

// Names are listed by extension and then by folder. One space stands for none.
static bool read_tree(Vpk *vpk, size_t header_bytes, Error *error)
{
    Cursor tree = cursor_over((Slice){vpk->tree.bytes, vpk->tree.length});
    for (const char *extension; (extension = next_item(&tree));) {
        bool bare = strcmp(extension, " ") == 0;
        for (const char *folder; (folder = next_item(&tree));) {
            bool at_root = strcmp(folder, " ") == 0;
            for (const char *stem; (stem = next_item(&tree));) {
                VpkEntry entry = read_entry(&tree);
                entry.name = mem_format("%s%s%s%s%s", at_root ? "" : folder, at_root ? "" : "/",
                                        stem, bare ? "" : ".", bare ? "" : extension);
                ARRAY_PUSH(vpk->entries, entry);
            }
        }
    }
    return !tree.failed || FAIL(error, "%s: its directory is damaged at byte %zu" VERIFY, vpk->path,
                                header_bytes + tree.at);
}

bool vpk_open(const char *path, Vpk *vpk, Error *error)
{
    *vpk = (Vpk){.path = mem_string(path)};
    Text header = {0};
    bool ok = file_read_range(path, 0, OLD_HEADER_BYTES, &header, error);
    Slice bytes = {header.bytes, header.length};
    bool recognised = slice_skip(&bytes, MAGIC);
    Cursor cursor = cursor_over(bytes);
    vpk->version = cursor_u32(&cursor);
    size_t tree_bytes = cursor_u32(&cursor);
    text_free(&header);
    if (!ok)
        return false;
    if (!recognised || !vpk->version || vpk->version > NEWEST_VERSION)
        return FAIL(error,
                    "%s: this does not begin like a VPK of version 1 or 2" HINT
                    "of an archive in several files, name the one that ends in _dir.vpk",
                    path);
    if (tree_bytes > LARGEST_TREE_BYTES)
        return FAIL(error, "%s: its directory is over %d MiB, the limit for a VPK" VERIFY, path,
                    LARGEST_TREE_BYTES >> 20);
    size_t header_bytes = vpk->version == 1 ? OLD_HEADER_BYTES : HEADER_BYTES;
    vpk->data_start = header_bytes + tree_bytes;
    return file_read_range(path, header_bytes, tree_bytes, &vpk->tree, error) &&
           read_tree(vpk, header_bytes, error);
}

void vpk_close(Vpk *vpk)
{
    ARRAY_EACH(VpkEntry, entry, vpk->entries)
        free(entry->name);
    ARRAY_FREE(vpk->entries);
    text_free(&vpk->tree);
    free(vpk->path);
}

// Archive 7 of x_dir.vpk is x_007.vpk.
static bool read_data(const Vpk *vpk, const VpkEntry *entry, Text *contents, Error *error)
{
    if (entry->archive == IN_DIRECTORY_FILE)
        return file_read_range(vpk->path, vpk->data_start + entry->offset, entry->length, contents,
                               error);
    const char *name = path_name(vpk->path), *last_part = strrchr(name, '_');
    int stem = (int)((last_part ? last_part : name + strcspn(name, ".")) - vpk->path);
    char *path = mem_format("%.*s_%03u.vpk", stem, vpk->path, entry->archive);
    bool ok = file_read_range(path, entry->offset, entry->length, contents, error);
    free(path);
    return ok;
}

bool vpk_read(const Vpk *vpk, const VpkEntry *entry, size_t limit_bytes, Text *contents,
              Error *error)
{
    if (entry->length > limit_bytes)
        return FAIL(error, "%s: %s is over %zu MiB, the limit for this kind of file" VERIFY,
                    vpk->path, entry->name, limit_bytes >> 20);
    text_add_slice(contents, entry->preload);
    if (entry->length && !read_data(vpk, entry, contents, error))
        return false;
    return lzma_crc32((const uint8_t *)text_string(contents), contents->length, 0) == entry->crc ||
           FAIL(error, "%s: %s does not match its checksum" VERIFY, vpk->path, entry->name);
}
