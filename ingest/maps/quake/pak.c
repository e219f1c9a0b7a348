#include "ingest/maps/quake/pak.h"

#include "core/files.h"
#include "core/os.h"
#include "ingest/maps/map_input.h"

#include <stdio.h>
#include <strings.h>

#define COPY_AGAIN HINT "copy the archive again"

enum { HEADER_BYTES = 12, NAME_BYTES = 56, ENTRY_BYTES = 64, MOST_NAMES_SHOWN = 8 };

typedef struct {
    char name[NAME_BYTES + 1];
    uint32_t offset, length;
} Member;

typedef struct {
    const char *path;
    size_t size;
    ARRAY(Member) maps;
} Pak;

static bool begins_like_pak(Slice head)
{
    // The directory's length has a high byte of 0, which tells it from a word in a log.
    bool binary = false;
    for (size_t i = 0; i < head.length && i < HEADER_BYTES; i++)
        binary |= !head.start[i];
    return binary && slice_skip(&head, "PACK");
}

char *pak_archive_of(const char *path)
{
    char *archive = path_existing_part(path);
    if (map_sniff(archive, NULL, begins_like_pak))
        return archive;
    free(archive);
    return NULL;
}

static bool read_span(const Pak *pak, const char *what, size_t offset, size_t length, Text *bytes,
                      Error *error)
{
    if (offset > pak->size || length > pak->size - offset)
        return FAIL(error, "%s: %s ends at byte %zu, but the archive has %zu" COPY_AGAIN, pak->path,
                    what, offset + length, pak->size);
    if (length > LARGEST_MAP_BYTES)
        return FAIL(error, "%s: %s is over %d MB" COPY_AGAIN, pak->path, what,
                    LARGEST_MAP_BYTES >> 20);
    return file_read_range(pak->path, offset, length, bytes, error);
}

// The boxes of ammunition and health are models in the same format, named b_*.bsp.
static bool is_map(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, ".bsp") == 0 && strncasecmp(path_name(name), "b_", 2) != 0;
}

static bool pak_open(const char *path, Pak *pak, Error *error)
{
    *pak = (Pak){.path = path, .size = os_status(path).bytes};
    Text header = {0}, directory = {0};
    bool ok = read_span(pak, "its header", 0, HEADER_BYTES, &header, error);
    Cursor cursor = cursor_over((Slice){header.bytes, header.length});
    cursor_u32(&cursor); // the magic
    size_t offset = cursor_u32(&cursor), length = cursor_u32(&cursor);
    ok = ok && read_span(pak, "its directory", offset, length, &directory, error) &&
         (length % ENTRY_BYTES == 0 ||
          FAIL(error, "%s: its directory has %zu bytes, not a multiple of %d" COPY_AGAIN, path,
               length, ENTRY_BYTES));
    cursor = cursor_over((Slice){directory.bytes, directory.length});
    for (const uint8_t *name; ok && (name = cursor_take(&cursor, NAME_BYTES));) {
        Member member = {.offset = cursor_u32(&cursor)};
        member.length = cursor_u32(&cursor);
        memcpy(member.name, name, NAME_BYTES);
        if (is_map(member.name))
            ARRAY_PUSH(pak->maps, member);
    }
    text_free(&header);
    text_free(&directory);
    return ok;
}

static const Member *choose_map(const Pak *pak, const char *name, Error *error)
{
    if (!pak->maps.count) {
        error_set(error, "%s: this archive holds no map" HINT "give the archive that has it",
                  pak->path);
        return NULL;
    }
    ARRAY_EACH(const Member, map, pak->maps) {
        if (*name ? strcasecmp(map->name, name) == 0 : pak->maps.count == 1)
            return map;
    }
    Text held = {0};
    for (size_t i = 0; i < pak->maps.count && i <= MOST_NAMES_SHOWN; i++)
        text_add_item(&held, ", ", i < MOST_NAMES_SHOWN ? pak->maps.items[i].name : "...");
    error_set(error, "%s: this archive holds %s%s%s" HINT "name one of them, like %s/%s", pak->path,
              text_string(&held), *name ? ", but not " : "", name, pak->path,
              pak->maps.items[0].name);
    text_free(&held);
    return NULL;
}

bool pak_holds(const char *path)
{
    char *archive = pak_archive_of(path);
    bool found = archive;
    free(archive);
    return found;
}

bool pak_read_map(const char *path, Text *contents, Error *error)
{
    char *archive = pak_archive_of(path);
    if (!archive)
        return FAIL(error, "%s: this is not in a PAK archive" HINT "check the path", path);
    const char *name = path + strlen(archive);
    Pak pak;
    const Member *map =
        pak_open(archive, &pak, error) ? choose_map(&pak, name + strspn(name, "/"), error) : NULL;
    bool ok = map && read_span(&pak, map->name, map->offset, map->length, contents, error);
    ARRAY_FREE(pak.maps);
    free(archive);
    return ok;
}

void pak_list_maps(const char *archive, Strings *paths)
{
    if (!map_sniff(archive, NULL, begins_like_pak))
        return;
    Pak pak;
    Error unused;
    if (pak_open(archive, &pak, &unused)) {
        ARRAY_EACH(const Member, map, pak.maps)
            ARRAY_PUSH(*paths, path_join(archive, map->name));
    }
    ARRAY_FREE(pak.maps);
}
