// The records of a TSET file, as they lie in it.
#pragma once

#include "navref/mesh/tile_set.h"

enum {
    LAYER_MAGIC = 0x44544c52,
    LAYER_VERSION = 1,
    EXTRAS_MAGIC = 0x47414e53, // "SNAG"
    EXTRAS_VERSION = 1,
};

// Follows the header that MSET has too.
typedef struct {
    NavVec origin;
    float cell_size, cell_height;
    int32_t width, depth;
    float agent_height, agent_radius, agent_climb, edge_error;
    int32_t most_layers, most_obstacles;
} StoredCache;

typedef struct {
    int32_t magic, version, x, z, layer;
    NavBox bounds;
    uint16_t lowest, highest;
    uint8_t width, depth, min_x, max_x, min_z, max_z, padding[2];
} StoredLayer;

// TSET has no place for names, costs or links, so snag puts them after the last layer, where
// other readers do not look. The links follow this.
typedef struct {
    uint32_t magic, version, grid_tiles, link_count;
    NavAreaType area_types[NAV_AREA_TYPE_COUNT];
} StoredExtras;

typedef struct {
    char name[NAV_NAME_BYTES];
    NavVec start, end;
    float radius;
    uint8_t area_type, two_way, off, padding;
} StoredLink;

_Static_assert(sizeof(StoredCache) == 52 && sizeof(StoredLayer) == 56 &&
                   sizeof(StoredExtras) == 2320 && sizeof(StoredLink) == 64,
               "these are the sizes in a file");
