// One trip from a match, run again by a lone bot. Tuning needs some hundred thousand laps, most of
// them too short for the stuck detectors, so a simpler rule says when the bot is going nowhere.
// Positions are in the inner frame, and nodes go by the ids that edits use.
#pragma once

#include "study/fix/patch.h"
#include "study/simulate/roaming.h"

enum { LAP_SUSPECTS = 3, NODE_SET_WORDS = 16 };

// Ids far apart share a bit, which at worst has a lap run again for nothing.
typedef struct {
    uint64_t words[NODE_SET_WORDS];
} NodeSet;

void node_set_add(NodeSet *set, uint32_t id);
bool node_set_has(const NodeSet *set, uint32_t id);
bool node_sets_meet(const NodeSet *a, const NodeSet *b);

typedef struct {
    NavOutcome outcome;
    float seconds; // to its goal; if it did not get there, with what the rest of the route suggests
    float ran;     // s that were simulated
    float stuck;   // s
    // Of its first trouble, or else of its end. A failed route is at the goal if no way leads
    // there.
    float trouble_began; // s
    NavVec trouble_at;
    uint32_t suspects[LAP_SUSPECTS]; // two nodes that it had passed and the next; or NAV_NONE
    bool had_route, at_dead_end;
    // Of its first route.
    NodeSet planned;
    float planned_seconds;
    uint64_t route; // a hash
    NodeSet used;   // those nodes, and all that it passed
} Lap;

// `trip->seconds` is the time that it has. Safe on any thread.
Lap lap_run(const Patch *patch, const RoamingTrip *trip, uint64_t seed);

// The hash that its route would have.
uint64_t lap_route(const Patch *patch, const RoamingTrip *trip);
