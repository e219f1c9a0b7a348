// Plays a trial's changes on a surface: obstacles come, move and go, and links are switched.
#pragma once

#include "navref/detour/crowd.h"
#include "navref/trial/change.h"

typedef struct {
    const char *name;
    NavObstacle obstacle;
    bool present, carved;
    NavVec rested_at;
    double resting_since; // s
} NavProp;

typedef struct {
    NavSurface *surface;
    const NavChange *changes; // in order of time
    uint32_t change_count, next_change;
    NavProp *props; // one for each obstacle's name
    uint32_t prop_count;

    // What the crowd needs for the obstacles that agents steer around.
    uint32_t post_count;
    float largest_post;  // m of radius
    NavCrowd *crowd;     // set it, unless there is none
    uint32_t first_post; // the crowd's members from this one on are the scenery's
} NavScenery;

// Borrows both. False means that memory ran out.
bool nav_scenery_open(NavScenery *scenery, NavSurface *surface, const NavChange *changes,
                      uint32_t change_count);
void nav_scenery_close(NavScenery *scenery);

// Makes the changes that are due by then.
const NavProblem *nav_scenery_advance(NavScenery *scenery, double seconds);
