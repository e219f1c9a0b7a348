#include "navref/mesh/tile_set.h"

#include <stdlib.h>

enum { SPARE_TILES = 16, SPARE_POLYGONS = 256 };

static uint32_t bits_for(uint32_t count)
{
    uint32_t bits = 0;
    while (bits < 31 && 1U << bits < count)
        bits++;
    return bits;
}

bool nav_tile_set_tile_bits(const NavTileSet *set, uint32_t *tile_bits)
{
    uint32_t fullest = 1, count = set->layer_count ? set->layer_count : set->tile_count;
    for (uint32_t i = 0; i < set->tile_count; i++)
        if ((uint32_t)set->tiles[i].header->polygon_count > fullest)
            fullest = (uint32_t)set->tiles[i].header->polygon_count;
    uint32_t wanted = set->layer_count ? bits_for(2 * count + set->grid_tiles + SPARE_TILES) : 0;
    *tile_bits = bits_for(count);
    while (*tile_bits < wanted &&
           *tile_bits + bits_for(fullest + SPARE_POLYGONS) < NAV_REFERENCE_BITS)
        ++*tile_bits;
    return *tile_bits + bits_for(fullest) <= NAV_REFERENCE_BITS;
}

void nav_tile_set_free(NavTileSet *set)
{
    if (!set)
        return;
    for (uint32_t i = 0; i < set->tile_count; i++)
        free(set->tiles[i].header);
    for (uint32_t i = 0; i < set->layer_count; i++)
        free(set->layers[i].cells);
    free(set->tiles);
    free(set->layers);
    free(set->links);
    free(set);
}
