// One way over a link or a ladder, and how to make a bot take it. Positions are in the inner frame.
#pragma once

#include "navref/trial/trial.h"
#include "study/check/check_filter.h"

typedef struct {
    uint32_t link, ladder; // indices; one of them is NAV_NONE
    bool up;               // for a ladder
    uint32_t from, to;     // areas; NAV_NONE where the mesh joins nothing
    NavVec start, end;     // of the link or ladder itself
} Crossing;

typedef ARRAY(Crossing) Crossings;

// Each ladder up and then down, then each link, as far as the filter takes them.
Crossings crossings_list(const NavMesh *mesh, const CheckFilter *filter);

// Why a crossing has no result.
typedef enum {
    SKIP_NONE,
    SKIP_UNJOINED,
    SKIP_NO_ROOM,
    SKIP_TOO_SHORT,
    SKIP_UNPLANNED,
    SKIP_NOT_SIMULATED,
    SKIP_NO_FLOOR,
    SKIP_COUNT
} Skip;

typedef struct {
    Skip skip;
    NavVec start, goal;
    ARRAY(uint32_t) cut_links; // the other ways out of the first area, if the planner prefers one
} Course;

// Safe on any thread. Free the course's links.
Course course_lay(const Crossing *crossing, const NavFollower *follower, const NavLevel *level,
                  const NavAgent *agent);
