// The space in which a body fits: where it can stand, and how it moves. Every doubt counts for the
// body, so "no way" can be trusted. In particular it crosses thin air, since a floor may be a prop
// of unknown shape, or a mover.
#pragma once

#include "navref/check/outline.h"
#include "navref/world/world.h"

#define NAV_SPACE_STRIDE 4.0f // u between the places that a search tries
#define NAV_SPACE_HAIR 0.25f  // u of slack for rounding

// Lengths are in u.
typedef struct {
    const NavWorld *world;
    const NavMesh *mesh;
    uint32_t solids; // what stops the body
    float width, height;
    float step;                 // that it walks up
    float jump, jumping_height; // that it gets over, and how tall it is meanwhile
    float mesh_rise;            // that the areas float above the floor
} NavSpace;

typedef struct {
    bool fits, has_floor;
    NavVec feet;
    float headroom; // up to the body's height; 0 inside a solid
    uint32_t part;  // that leaves too little of it
} NavStand;

// Where the area says that the floor is.
NavVec nav_space_floor(const NavSpace *space, uint32_t area, NavVec point);

// On the real floor at a point of an area, which may be well above or below the area.
NavStand nav_space_stand(const NavSpace *space, uint32_t area, NavVec point);

// At these feet, or on a floor below them that is no lower than `lowest`.
NavStand nav_space_stand_at(const NavSpace *space, NavVec feet, float lowest);

// One short move to above or below `to`: a step, or failing that a jump.
NavStand nav_space_move(const NavSpace *space, NavVec from, NavVec to, float lowest);

// Whether a body that is over or beside an area is on its storey.
bool nav_space_is_level_with(const NavSpace *space, uint32_t area, NavVec feet);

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

// Straight from feet to feet, through the air.
NavWay nav_space_sweep(const NavSpace *space, NavVec from, NavVec to);

// Straight from feet to feet, over the ground.
NavWay nav_space_walk(const NavSpace *space, NavVec from, NavVec to);
