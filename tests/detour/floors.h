// Flat levels for tests of navref/detour, y up and in metres.
#pragma once

#include "navref/detour/crowd.h"

#include <stdlib.h>

enum { MOST_FLOORS = 8 };

typedef struct {
    NavBake bake;
    NavBakeTriangle triangles[2 * MOST_FLOORS];
} Floors;

// The level's bounds are 0..width and 0..depth.
static inline void floors_begin(Floors *floors, float width, float depth)
{
    floors->bake = nav_bake_defaults();
    floors->bake.bounds = (NavBox){{0, 0, 0}, {width, 1, depth}};
    floors->bake.triangles = floors->triangles;
}

static inline void floors_add(Floors *floors, float x0, float x1, float z0, float z1, uint8_t type)
{
    NavVec a = {x0, 0, z0}, b = {x0, 0, z1}, c = {x1, 0, z1}, d = {x1, 0, z0};
    floors->triangles[floors->bake.triangle_count++] = (NavBakeTriangle){{a, b, c}, type};
    floors->triangles[floors->bake.triangle_count++] = (NavBakeTriangle){{a, c, d}, type};
}

// NULL when the bake fails.
static inline NavTileSet *floors_bake(const Floors *floors, const NavOffLink *links,
                                      uint32_t link_count)
{
    NavTileSet *set = calloc(1, sizeof *set);
    if (!set)
        return NULL;
    set->links = calloc(link_count + 1, sizeof *links);
    for (; set->links && set->link_count < link_count; set->link_count++)
        set->links[set->link_count] = links[set->link_count];
    if (!nav_bake(&floors->bake, set))
        return set;
    nav_tile_set_free(set);
    return NULL;
}
