// Generates a waypoint graph for a Quake map, and measures how much of it bots can reach.
#pragma once

#include "ingest/maps/world_file.h"
#include "navref/build/waypoints.h"

typedef struct {
    WorldFile world;
    NavWaypoints made;
    const NavSpawn *worst_spawn;     // NULL when the map has none
    uint32_t reached;                // nodes, from there
    ARRAY(const NavPart *) barriers; // doors and movers between those nodes and the rest
} Generated;

// Free the result whether this succeeds or not.
bool waypoints_generate(const char *path, NavWaypointOptions options, Generated *generated,
                        Warnings *warnings, Error *error);
void generated_free(Generated *generated);
