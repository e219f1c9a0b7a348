// Makes a mesh. Add areas before the links and ladders that name them; indices count from 0 in the
// order of adding. Running out of memory sticks, and is reported once, by nav_mesh_finish.
#pragma once

#include "navref/mesh/mesh.h"

typedef struct {
    uint32_t area, ladder;
    bool up;
} NavLadderListing;

// A zeroed builder is empty and ready to use.
typedef struct {
    NavMesh mesh; // so far
    NavLadderListing *listings;
    uint32_t listing_count, rectangle_count;
    bool failed;
} NavMeshBuilder;

// Both return the area's index. A rectangle's `heights` are in the order of its corners.
uint32_t nav_mesh_add_area(NavMeshBuilder *builder, uint32_t id, const NavVec *corners,
                           uint32_t corner_count, uint32_t attributes);
uint32_t nav_mesh_add_rectangle(NavMeshBuilder *builder, uint32_t id, NavBox span,
                                const float heights[4], uint32_t attributes);

// Links may come in any order; those that leave one area keep theirs.
void nav_mesh_add_link(NavMeshBuilder *builder, NavLink link);

// A link between rectangles, shaped by nav_rectangle_link. With NAV_NO_SIDE, the side is found too.
void nav_mesh_join(NavMeshBuilder *builder, uint32_t from, uint32_t to, NavSide side);

uint32_t nav_mesh_add_ladder(NavMeshBuilder *builder, NavLadder ladder);

// Puts a ladder on an area's list of those going up, or down.
void nav_mesh_list_ladder(NavMeshBuilder *builder, NavLadderListing listing);

// Both leave the builder empty. NULL means that memory ran out.
NavMesh *nav_mesh_finish(NavMeshBuilder *builder);
void nav_mesh_abandon(NavMeshBuilder *builder);
