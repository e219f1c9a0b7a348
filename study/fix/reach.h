// Whether an edited mesh still leads from every spawn to all that the original did, and back.
#pragma once

#include "study/trials/edited_level.h"

// What one agent can do from one spawn. The arrays are by place: each original area, and then each
// landmark.
typedef struct {
    const NavAgent *agent;
    NavVec spawn;
    bool *there, *back;
} SpawnReach;

typedef ARRAY(uint32_t) LinkList; // indices

typedef struct {
    const Experiment *experiment; // borrowed
    NavLevel original;            // without the links that give no reach
    ARRAY(NavVec) landmarks;      // the spawns, and then any goals that the bots choose among
    size_t spawn_count;
    uint32_t *homes;        // by place: its original area
    ARRAY(SpawnReach) from; // spawns that lead to one another share one
} Reach;

// As if the original lacked the links in `useless`, which it borrows. That may be NULL.
Reach reach_measure(const Experiment *experiment, const LinkList *useless);
void reach_free(Reach *reach);

typedef struct {
    bool any;
    // Original areas: the ends of a hop that led from where bots still get to where they no longer
    // do, or the other way about. With no hop to blame, the spawn's area and one that is lost.
    uint32_t from, to;
    uint32_t stand_in; // the edited area that now stands for a lost place, or NAV_NONE
} ReachLoss;

// A deleted area counts as reached when a bot at its centre is on one that is. Safe on any thread.
ReachLoss reach_lost(const Reach *reach, const EditedLevel *edited);
