// From a search's areas to the waypoints that a bot follows. Paths are never smoothed.
#pragma once

#include "navref/nextbot/search.h"

enum { NEXTBOT_MOST_WAYPOINTS = 256 };

typedef enum {
    WAYPOINT_WALK,
    WAYPOINT_DROP, // hangs in the air; the next one is the landing, straight below
    WAYPOINT_CLIMB,
    WAYPOINT_GAP,
    WAYPOINT_LADDER_UP,
    WAYPOINT_LADDER_DOWN,
} WaypointKind;

typedef struct {
    WaypointKind kind;
    NavVec position;
    uint32_t area;         // the one being entered
    uint32_t link, ladder; // that it belongs to, or NAV_NONE
    NavVec forward;        // the unit direction to the next, `length` away
    float length;
} Waypoint;

typedef struct {
    NavRouteStatus status;
    uint32_t count;   // 0 for no path, else 2 or more
    bool truncated;   // there was no room for its beginning
    bool goal_unseen; // the goal has no area of its own
    Waypoint points[NEXTBOT_MOST_WAYPOINTS];
} Path;

typedef struct {
    uint32_t area; // the last known one, or NAV_NONE
    NavVec feet, goal;
} PathRequest;

void nav_nextbot_path_plan(Path *path, Search *search, Senses *senses, PathRequest request);

// Whether it ends with a plain walk to more than a jump above the floor that the walk starts on.
bool nav_nextbot_path_ends_overhead(const Path *path, const Senses *senses);

const char *nav_nextbot_waypoint_name(WaypointKind kind);
