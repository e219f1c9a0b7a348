// Questions to a Detour mesh, as it stands when a scene begins: with the obstacles and switches of
// time 0, and a filter. Positions are in the inner frame.
#pragma once

#include "ingest/maps/scene/scene.h"
#include "navref/detour/follower.h"

typedef struct {
    const char *excluded, *costs; // as --exclude and --cost take them; either may be NULL
    uint16_t excluded_flags;
    const NavAgent *agent; // whose own filter they add to; may be NULL
} InquiryOptions;

typedef struct {
    const MeshFile *file;
    NavSurface *surface;
    NavQuery *query;
    NavFilter filter;
} Inquiry;

// Borrows `file`. `scene` may be a zeroed one. Close the inquiry whether this succeeds or not.
bool inquiry_open(Inquiry *inquiry, const MeshFile *file, const Scene *scene,
                  const InquiryOptions *options, Error *error);
void inquiry_close(Inquiry *inquiry);

// The caller frees the route's points.
NavRoute inquiry_path(const Inquiry *inquiry, NavVec from, NavVec to, Warnings *warnings);

// The area is the file's, which knows no holes.
bool inquiry_nearest(const Inquiry *inquiry, NavVec point, NavNearest *nearest, Error *error);

// A ray toward `to`, or without it the closest edge. A start that is off the mesh is an error.
bool inquiry_edge(const Inquiry *inquiry, NavVec from, const NavVec *to, NavEdgeHit *hit,
                  Error *error);

// Each triangle as an area, without links. The caller frees it.
NavMesh *inquiry_triangles(const Inquiry *inquiry);
