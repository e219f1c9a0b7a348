// An agent of the Detour follower, and what a crowd makes of it.
#pragma once

#include "navref/detour/crowd.h"
#include "navref/trial/follower.h"

enum { NAV_USUAL_PRIORITY = 50 };

// Lengths are in u. Where 0 is said to follow from something, nav_detour_params works it out.
typedef struct {
    NavAgent base;
    float radius, height; // 0 for those that the mesh was baked for
    float base_offset;    // from the mesh up to the position that the game reports
    float speed, acceleration, stopping_distance;
    float avoidance;                       // 0 to NAV_BEST_AVOIDANCE
    float priority;                        // 0 to 99; the higher, the more it gives way
    float separation;                      // its weight at priority 50
    float neighbour_range, shortcut_range; // 0 to follow from the radius
    float layers;                          // Godot's, as bits
    bool brakes, repaths;
    char excluded[NAV_SETTING_TEXT_BYTES], costs[NAV_SETTING_TEXT_BYTES]; // see filter.h
} NavDetourAgent;

enum { NAV_FIX_BEST_AVOIDANCE, NAV_FIX_KEEP_APART, NAV_DETOUR_FIX_COUNT };

// The agent as a crowd on this level takes it. False, with a fault, when it names an area type that
// the mesh lacks.
bool nav_detour_params(const NavLevel *level, const NavAgent *agent, NavCrowdParams *params,
                       char fault[NAV_REFUSAL_BYTES]);
