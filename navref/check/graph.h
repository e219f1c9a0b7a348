// The hops that an agent plans between areas, by link or ladder, and where they can take it.
#pragma once

#include "navref/check/check.h"

// Of the floor. Generators leave dozens of smaller pieces on crates, sills and roofs.
#define NAV_LARGE_SHARE 0.02f

typedef struct {
    uint32_t from, to;     // areas
    uint32_t link, ladder; // one of them is NAV_NONE
} NavHop;

// Hops sorted by one of their ends: area i has those from `first[i]` up to `first[i + 1]`.
typedef struct {
    NavHop *hops;
    uint32_t *first;
} NavHops;

// Bits that say how an area stands to the core: the floor on which the game is played, within which
// every area can be reached from every other.
enum {
    NAV_ISOLATED = 0,
    NAV_FROM_CORE = 1,
    NAV_TO_CORE = 2,
};

typedef struct {
    const NavMesh *mesh;
    NavHops leaving, entering;
    float *shares;        // by area: its part of the whole floor; waypoints have equal parts
    uint8_t *standing;    // by area
    uint8_t *reached;     // by area: from the core or a spawn, or with no spawns known, perhaps
    uint32_t home;        // an area of the core: a spawn's, or else a large one
    uint32_t *components; // by area: the number of its strongly connected one
    uint32_t component_count;
} NavGraph;

// False means that memory ran out. Free the graph either way.
bool nav_graph_build(NavGraph *graph, const NavSubject *subject);
void nav_graph_free(NavGraph *graph);

typedef struct {
    uint32_t areas;
    float share; // of the floor
} NavReach;

// What can be reached from an area, itself included. False means that memory ran out.
bool nav_graph_reach(const NavGraph *graph, uint32_t from, NavReach *reach);

// Sets `reached` for those areas, but passes no hop that is `closed`, by its index in `leaving`.
bool nav_graph_reach_without(const NavGraph *graph, uint32_t from, const bool *closed,
                             uint8_t *reached);

// As seen from above, in square u.
float nav_area_size(const NavMesh *mesh, uint32_t area);
