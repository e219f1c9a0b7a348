// Questions to a Detour mesh, as it stands when a scene begins: with the obstacles and switches of
// time 0, and a filter. Positions are in the inner frame.
#pragma once

#include "ingest/maps/scene/scene.h"
#include "navref/detour/follower.h"

typedef struct {
    const char *excluded, *costs; // as --exclude and --cost take them; either may be NULL
    uint16_t excluded_flags;
    const NavAgent *agent; // whose own filter they add to; may be NULL
} DetourQueryOptions;

typedef struct {
    const MeshFile *file;
    NavSurface *surface;
    NavQuery *query;
    NavFilter filter;
} DetourQuery;

// Borrows `file`. `scene` may be a zeroed one. Close the query whether this succeeds or not.
bool detour_query_open(DetourQuery *query, const MeshFile *file, const Scene *scene,
                       const DetourQueryOptions *options, Error *error);
void detour_query_close(DetourQuery *query);

// The caller frees the route's points.
NavRoute detour_query_path(const DetourQuery *query, NavVec from, NavVec to, Warnings *warnings);

// The area is the file's, which knows no holes.
bool detour_query_nearest(const DetourQuery *query, NavVec point, NavNearest *nearest,
                          Error *error);

// A ray toward `to`, or without it the closest edge. A start that is off the mesh is an error.
bool detour_query_edge(const DetourQuery *query, NavVec from, const NavVec *to, NavEdgeHit *hit,
                       Error *error);

// Each triangle as an area, without links. The caller frees it.
NavMesh *detour_query_triangles(const DetourQuery *query);
