// Generates a waypoint graph for a Quake map. Every link is one that a body has crossed in a
// straight line, or that a lift or a teleporter makes.
#pragma once

#include "navref/mesh/mesh.h"
#include "navref/world/world.h"

typedef struct {
    bool bottom_check;   // seat nodes only where the engine lets a bot step; usually true
    uint32_t most_nodes; // usually NAV_ARGUS_MOST_NODES; 0 for no limit
} NavWaypointOptions;

typedef enum {
    NAV_WAYPOINTS_MADE,
    NAV_WAYPOINTS_NOT_QUAKE,
    NAV_WAYPOINTS_NO_FLOOR,
    NAV_WAYPOINTS_TOO_LARGE,
    NAV_WAYPOINTS_NO_MEMORY,
} NavWaypointStatus;

typedef struct {
    NavWaypointStatus status;
    NavMesh *mesh;      // the caller frees it; NULL unless it was made
    uint32_t samples;   // places where a node could sit
    uint32_t overhangs; // more that the bottom check dropped
    uint32_t thinned;   // nodes taken out to keep within the limit
} NavWaypoints;

NavWaypoints nav_waypoints_generate(const NavWorld *world, NavWaypointOptions options);
