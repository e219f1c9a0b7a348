// The space in which a body fits: where it can stand, and whether any way leads from one place to
// another. Every doubt counts for the body, so "no way" can be trusted. In particular it crosses
// thin air, since a floor may be a prop of unknown shape, or a mover.
#pragma once

#include "navref/check/outline.h"
#include "navref/world/world.h"

#define NAV_SPACE_STRIDE 4.0f // u between the places that a search tries

// Lengths are in u.
typedef struct {
    const NavWorld *world;
    const NavMesh *mesh;
    uint32_t solids; // what stops the body
    float width, height;
    float step;                 // that it walks up
    float jump, jumping_height; // that it gets over, and how tall it is meanwhile
} NavSpace;

typedef struct {
    bool fits, has_floor;
    NavVec feet;
    float headroom; // up to the body's height; 0 inside a solid
    uint32_t part;  // that leaves too little of it
} NavStand;

// On the real floor at a point of an area, which may be well above or below the area.
NavStand nav_space_stand(const NavSpace *space, uint32_t area, NavVec point);

typedef struct {
    enum {
        NAV_WAY_STRAIGHT,
        NAV_WAY_ROUND,
        NAV_WAY_NONE,
        NAV_WAY_NO_START, // the body fits nowhere at the start
        NAV_WAY_NO_MEMORY,
    } end;
    NavVec stop;    // the feet, where the body is stopped on the most direct way
    uint32_t part;  // that stops it
    float headroom; // just beyond
} NavWay;

// Straight from feet to feet, over the ground.
NavWay nav_space_walk(const NavSpace *space, NavVec from, NavVec to);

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
