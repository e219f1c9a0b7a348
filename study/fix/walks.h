// Which nodes of a waypoint graph a body can walk between. Positions are in the inner frame.
#pragma once

#include "core/array.h"
#include "ingest/frame.h"
#include "navref/argus/argus.h"

#define LONGEST_WALK (NAV_ARGUS_LEASH - NAV_ARGUS_ARRIVAL) // u

enum { MOST_WALKS = 3 };

typedef struct {
    uint32_t nodes[MOST_WALKS]; // nearest first
    size_t count;
} Walks;

// Straight there, on firm floor or down a drop, and near enough for one link.
bool can_walk(const NavWorld *world, NavVec from, NavVec to);
bool can_jump(const NavWorld *world, NavVec from, NavVec to);

// Even with every door open, and whether it walks or jumps.
bool is_stopped_by_a_wall(const NavWorld *world, NavVec from, NavVec to);

bool is_a_jump_from_lava(const NavWorld *world, NavVec place); // or slime, on any heading

// A link that needs no door, lift, train or rocket. It may be NULL.
bool is_on_foot(const NavLink *link); // the same, with one jump

// The nearest nodes that a body can walk to from `place`, or with `inward`, from. Only those count
// for which `allowed` is true, unless it is NULL.
Walks walks_find(const NavLevel *level, NavVec place, bool inward, const bool *allowed);

// The place as the game has a node there.
NavVec whole_units(const Frame *frame, NavVec place);

// Where a body ends that walks from `from` toward `to` on firm floor. False if it is stopped.
bool walk_ends_at(const NavWorld *world, NavVec from, NavVec *to);

typedef struct {
    uint32_t from, to;
    float saving; // u
} Shortcut;

typedef ARRAY(Shortcut) Shortcuts;

// Safe walks that cut out a node between two others, among the `allowed` nodes. Best first.
Shortcuts shortcuts_find(const NavLevel *level, const bool *allowed);
