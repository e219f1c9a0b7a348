// Which nodes of a waypoint graph a body can walk between. Positions are in the inner frame.
#pragma once

#include "core/array.h"
#include "navref/trial/follower.h"

enum { MOST_WALKS = 3 };

typedef struct {
    uint32_t nodes[MOST_WALKS]; // nearest first
    size_t count;
} Walks;

// Straight there, on firm floor or down a drop, and near enough for one link.
bool can_walk(const NavWorld *world, NavVec from, NavVec to);

// The nearest nodes that a body can walk to from `place`, or with `inward`, from. Only those count
// for which `allowed` is true, unless it is NULL.
Walks walks_find(const NavLevel *level, NavVec place, bool inward, const bool *allowed);

// Where a body ends that walks from `from` toward `to` on firm floor. False if it is stopped.
bool walk_ends_at(const NavWorld *world, NavVec from, NavVec *to);

typedef struct {
    uint32_t from, to;
    float saving; // u
} Shortcut;

typedef ARRAY(Shortcut) Shortcuts;

// Safe walks that cut out a node between two others, among the `allowed` nodes. Best first.
Shortcuts shortcuts_find(const NavLevel *level, const bool *allowed);
