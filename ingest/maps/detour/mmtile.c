// The movement maps of MaNGOS, TrinityCore and AzerothCore: a file for each Detour tile, in yards.
#include "core/files.h"
#include "core/os.h"
#include "core/scan.h"
#include "ingest/maps/detour/sets.h"
#include "navref/grow.h"

#define GENERATE_AGAIN HINT "generate the movement maps again, or copy them again in binary mode"

enum { LEAST_HEADER_BYTES = 20, TILE_SIZE_OFFSET = 12, GRID_DIGITS = 4 };

static const Frame SERVER_FRAME = {.y_up = true, .axes = {{3, 1, 2}}, .unit = UNIT_YARD};

bool mmtile_recognise(Slice head)
{
    return has_magic(head, "PAMM");
}

static void scale_points(NavVec *points, int32_t count, float scale)
{
    for (int32_t i = 0; i < count; i++)
        points[i] = nav_scale(points[i], scale);
}

static void convert_to_metres(NavTile *tile)
{
    NavTileHeader *header = tile->header;
    float scale = frame_to_metres(&SERVER_FRAME, 1);
    header->agent_height *= scale;
    header->agent_radius *= scale;
    header->agent_climb *= scale;
    header->node_scale /= scale;
    header->bounds =
        (NavBox){nav_scale(header->bounds.min, scale), nav_scale(header->bounds.max, scale)};
    scale_points(tile->vertices, header->vertex_count, scale);
    scale_points(tile->detail_vertices, header->detail_vertex_count, scale);
    for (NavTileLink *link = tile->links; link < tile->links + header->link_count; link++) {
        link->start = nav_scale(link->start, scale);
        link->end = nav_scale(link->end, scale);
        link->radius *= scale;
    }
}

// Servers' headers differ in length, and the tile is always the end of the file.
static bool add_tile(const MapInput *input, NavMeshBuilder *builder)
{
    Cursor cursor = cursor_over(input->bytes);
    cursor_take(&cursor, TILE_SIZE_OFFSET);
    size_t size = cursor_u32(&cursor), length = input->bytes.length;
    NavTile tile = {0};
    const char *fault = !mmtile_recognise(input->bytes) ? "it does not begin with PAMM"
                        : length < LEAST_HEADER_BYTES || size > length - LEAST_HEADER_BYTES
                            ? "the file is cut short"
                            : set_copy_tile(input->bytes.start + length - size, size, &tile);
    if (fault) {
        free(tile.header);
        return FAIL(input->error, "%s: this tile is damaged: %s" GENERATE_AGAIN, input->path,
                    fault);
    }
    convert_to_metres(&tile);
    set_list_links(builder, &tile);
    NavTileSet *set = builder->mesh.tiles;
    NAV_APPEND(set->tiles, set->tile_count, builder->failed, tile);
    if (builder->failed)
        mem_exhausted();
    return true;
}

static NavVec middle_of(const NavTile *tile)
{
    return nav_between(tile->header->bounds.min, tile->header->bounds.max, 0.5f);
}

// The tiles' own headers give the grid, so no .mmap is needed.
static void find_grid(NavTileSet *set)
{
    const NavTileHeader *first = set->tiles[0].header;
    NavVec middle = middle_of(set->tiles);
    set->tile_width = first->bounds.max.x - first->bounds.min.x;
    set->tile_depth = first->bounds.max.z - first->bounds.min.z;
    for (const NavTile *tile = set->tiles; tile < set->tiles + set->tile_count; tile++) {
        NavVec offset = nav_sub(middle_of(tile), middle);
        if (tile->header->x != first->x)
            set->tile_width = offset.x / ((float)tile->header->x - (float)first->x);
        if (tile->header->z != first->z)
            set->tile_depth = offset.z / ((float)tile->header->z - (float)first->z);
    }
    set->origin = (NavVec){middle.x - ((float)first->x + 0.5f) * set->tile_width, 0,
                           middle.z - ((float)first->z + 0.5f) * set->tile_depth};
}

static bool finish(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    NavTileSet *set = builder->mesh.tiles;
    find_grid(set);
    file->format = "detour-mmtile";
    file->variant = mem_format("%u tile%s, in yards", set->tile_count, plural(set->tile_count));
    file->frame = SERVER_FRAME;
    return set_has_grid(set)
               ? set_build_model(input, builder)
               : FAIL(input->error, "%s: the tiles do not lie on one grid" GENERATE_AGAIN,
                      input->path);
}

bool mmtile_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    builder->mesh.tiles = mem_zeroed(1, sizeof(NavTileSet));
    return add_tile(input, builder) && finish(input, builder, file);
}

// "001" of 0013232.mmtile, and "0001" of 0001_32_32.mmtile. Empty for another file.
static Slice map_of_tile(const char *name)
{
    Slice stem = slice_of(name), map;
    if (*name == '.' || !scan_drop_suffix(&stem, ".mmtile"))
        return (Slice){0};
    if (scan_until(&stem, "_", &map))
        return map;
    return (Slice){name, stem.length > GRID_DIGITS ? stem.length - GRID_DIGITS : stem.length};
}

bool mmtile_is_part(const char *path)
{
    return map_of_tile(path_name(path)).length;
}

// Gives their folder, which the caller frees.
static char *list_tiles(const char *path, Strings *tiles)
{
    Slice map = slice_of(path_name(path));
    bool of_one_map = !path_is_folder(path);
    char *folder = of_one_map ? path_beside(path, ".") : mem_string(path);
    Strings names = {0};
    if (!of_one_map || (scan_drop_suffix(&map, ".mmap") && path_is_regular(path)))
        os_list_folder(folder, &names);
    strings_sort(&names);
    ARRAY_EACH(char *const, name, names) {
        if (map_of_tile(*name).length && (!of_one_map || slice_equal(map_of_tile(*name), map)))
            strings_add(tiles, *name);
    }
    strings_free(&names);
    return folder;
}

bool mmtiles_are_at(const char *path)
{
    Strings tiles = {0};
    free(list_tiles(path, &tiles));
    bool found = tiles.count > 0;
    strings_free(&tiles);
    return found;
}

static bool add_tiles(const MapInput *input, const char *folder, const Strings *tiles,
                      NavMeshBuilder *builder)
{
    size_t bytes = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < tiles->count; i++) {
        char *path = path_join(folder, tiles->items[i]);
        Text contents = {0};
        ok =
            map_load(path, &contents, input->error) &&
            add_tile(
                &(MapInput){path, {contents.bytes, contents.length}, input->warnings, input->error},
                builder);
        if (ok && (bytes += contents.length) > LARGEST_MAP_BYTES)
            ok = FAIL(input->error,
                      "%s: these tiles come to over 1 GiB" HINT
                      "copy those that you need to a folder of their own",
                      input->path);
        text_free(&contents);
        free(path);
    }
    return ok;
}

bool mmtiles_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    Strings tiles = {0};
    char *folder = list_tiles(input->path, &tiles);
    builder->mesh.tiles = mem_zeroed(1, sizeof(NavTileSet));
    bool ok = tiles.count ||
              FAIL(input->error, "%s: there is no .mmtile here" GENERATE_AGAIN, input->path);
    for (size_t i = 1; ok && i < tiles.count; i++) {
        Slice first = map_of_tile(tiles.items[0]), other = map_of_tile(tiles.items[i]);
        if (!slice_equal(first, other))
            ok = FAIL(input->error,
                      "%s: this folder has the tiles of several maps, such as %.*s and %.*s" HINT
                      "name one map's .mmap file, such as %.*s.mmap",
                      input->path, QUOTED(first), QUOTED(other), QUOTED(first));
    }
    ok = ok && add_tiles(input, folder, &tiles, builder) && finish(input, builder, file);
    strings_free(&tiles);
    free(folder);
    return ok;
}
