// Whether any way leads from one place to another, for a body in its space.
#pragma once

#include "navref/check/space.h"

#define NAV_FINEST_SEARCH 1024.0f // u along a side; a larger search takes longer strides

// A point, or an area without its rim.
typedef struct {
    uint32_t area; // NAV_NONE for the point itself
    NavVec point;  // for an area, where to try first
} NavPlace;

typedef struct {
    NavPlace from, to;
    NavBox limits;    // of the feet
    uint32_t over[2]; // areas that the way must keep to; NAV_NONE lets it leave the mesh
} NavWayQuery;

NavWay nav_space_find_way(const NavSpace *space, const NavWayQuery *query);
