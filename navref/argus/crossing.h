// Whether a body that heads straight from one place at another gets there, by the engine's moves
// at Argus's speed. It turns at once and has no brink guard, so this is about the place, not the
// bot.
#pragma once

#include "navref/argus/engine.h"

#define NAV_QUAKE_DEEPEST_DROP 200.0f // u

// Each allows what those before it do.
typedef enum {
    NAV_GAIT_FIRM,     // every step passes the bottom check
    NAV_GAIT_OVERHANG, // it may hang over a ledge
    NAV_GAIT_DROP,     // and fall off it
    NAV_GAIT_JUMP,     // it jumps once, at a gap or to a ledge
} NavGait;

typedef enum {
    NAV_CROSSED,
    NAV_CROSSING_BLOCKED,
    NAV_CROSSING_MISSED, // it ended above or below the place
    NAV_CROSSING_FELL,   // farther than NAV_QUAKE_DEEPEST_DROP
    NAV_CROSSING_HURT,   // by lava, slime or a volume
    NAV_CROSSING_TAKEN,  // by a teleporter or a push that is not at the place
} NavCrossingEnd;

typedef struct {
    NavGait gait;
    bool slides;    // along a wall that it meets, as Argus does; else the wall ends the crossing
    float reach;    // u across, within which it has arrived
    bool eases_off; // a ledge, and so drops straight down instead of flying on
} NavCrossingRules;

typedef struct {
    NavCrossingEnd end;
    NavVec position; // where it ended
} NavCrossing;

NavCrossing nav_quake_cross(const NavQuakeSpace *space, NavVec from, NavVec to,
                            NavCrossingRules rules);

// The teleporter or push that a body there touches, or NULL.
const NavQuakeEntity *nav_quake_portal_at(const NavWorld *world, NavVec feet);

// Whether a body there stands in lava, slime or a volume that hurts.
bool nav_quake_hurts_at(const NavWorld *world, NavVec feet);
