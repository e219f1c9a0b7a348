// A follower for any polygon mesh, as Godot's NavigationAgent3D drives a CharacterBody3D.
#pragma once

#include "navref/follower.h"
#include "navref/trial/follower.h"

// Lengths are in u. The hull is the largest box within its capsule, so it is never held where the
// capsule would pass.
typedef struct {
    NavAgent base;
    float speed, gravity;
    float floor_angle, least_slide_angle; // degrees
    float waypoint_distance, target_distance, stray_distance, path_height_offset;
    float layers;        // Godot's, as bits
    float most_searched; // polygons; 0 for no limit
    char excluded[NAV_SETTING_TEXT_BYTES], costs[NAV_SETTING_TEXT_BYTES]; // see filter.h
} NavWalkerAgent;

extern const NavFollower NAV_WALKER;

// steering.c: all that it decides, written as a plug-in.
extern const NavrefFollower NAV_WALKER_STEERING;

// plan.c
bool nav_walker_plan(const NavLevel *level, const NavAgent *agent, NavVec from, NavVec to,
                     NavRoute *route);
