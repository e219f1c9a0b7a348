// What the files of Detour's two kinds of set share: MSET holds tiles, and TSET a tile cache.
#pragma once

#include "ingest/maps/mesh_formats.h"
#include "navref/mesh/tile_set.h"

// As little-endian words.
enum { MSET_MAGIC = 0x4d534554, TSET_MAGIC = 0x54534554, SET_VERSION = 1 };

#define SAVE_IT_AGAIN HINT "save the mesh again, or copy it again in binary mode"

// Reads the 40 bytes that both begin with. The builder owns the set that it gives; NULL on error.
NavTileSet *set_read_header(const MapInput *input, Cursor *cursor, NavMeshBuilder *builder,
                            uint32_t *entry_count);

bool set_has_grid(const NavTileSet *set); // of a possible origin and size

// Takes references of either width. NULL when all is well; the tile is the caller's in either case.
const char *set_copy_tile(const void *bytes, size_t size, NavTile *tile);

// Adds the tile's off-mesh links to the builder's set.
void set_list_links(NavMeshBuilder *builder, const NavTile *tile);

// Refuses a set that is empty or whose tiles are misplaced, and otherwise adds its areas and links.
bool set_build_model(const MapInput *input, NavMeshBuilder *builder);

void set_warn_of_rest(const MapInput *input, const Cursor *cursor);

// As the variant of a file; the caller frees it.
char *set_describe_cache(const NavTileSet *set);
