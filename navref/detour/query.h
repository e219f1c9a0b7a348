// Questions to a surface. A query holds one thread's scratch memory. All is y up and in metres.
#pragma once

#include "navref/detour/surface.h"
#include "navref/mesh/filter.h"

typedef NavrefQuery NavQuery;

// NULL means that memory ran out. Free every query before its surface.
NavQuery *nav_query_new(NavSurface *surface);
void nav_query_free(NavQuery *query);

// A point counts as on the mesh when a polygon is this near.
#define NAV_QUERY_REACH ((NavVec){2, 4, 2})

typedef struct {
    bool found;
    NavVec point;
} NavSpot;

typedef enum {
    NAV_PATH_COMPLETE,
    NAV_PATH_PARTIAL, // it ends as near the goal as the mesh leads
    NAV_PATH_START_OFF_MESH,
    NAV_PATH_GOAL_OFF_MESH,
} NavPathStatus;

typedef struct {
    NavVec position;
    bool takes_link; // the way to the next corner is an off-mesh link
} NavPathCorner;

typedef struct {
    NavPathStatus status;
    bool search_cut_short;        // it looked at 65,535 polygons, so a whole path may yet exist
    const NavPathCorner *corners; // the query's, until it is next used
    uint32_t corner_count;
    float length;
} NavPath;

// Where the mesh ends.
typedef struct {
    bool on_mesh; // the starting point was; if not, the rest is zero
    bool hit;
    NavVec point;  // with no hit, where a ray ends
    NavVec normal; // level, into the mesh
    float distance;
} NavEdgeHit;

// These fail only when the filter's exclusions would be the 17th kind in use by crowds.
const NavProblem *nav_query_nearest(NavQuery *query, const NavFilter *filter, NavVec point,
                                    NavVec reach, NavSpot *spot);
const NavProblem *nav_query_path(NavQuery *query, const NavFilter *filter, NavVec from, NavVec to,
                                 NavPath *path);

// Walks straight along the surface toward `to`, whose height plays no part.
const NavProblem *nav_query_raycast(NavQuery *query, const NavFilter *filter, NavVec from,
                                    NavVec to, NavEdgeHit *hit);
const NavProblem *nav_query_edge(NavQuery *query, const NavFilter *filter, NavVec point,
                                 NavEdgeHit *hit);

// Closes the way from the polygon at one point to its neighbour at the other, until either's tile
// is built again. This is a change, for trying a mesh without one of its links.
void nav_query_sever(NavQuery *query, NavVec from, NavVec to);

// Gives the triangles of every polygon that the filter allows, with their height detail, facing
// up. `visit` must not use the surface.
void nav_query_triangles(NavQuery *query, const NavFilter *filter,
                         void (*visit)(void *context, const NavBakeTriangle *triangle),
                         void *context);
