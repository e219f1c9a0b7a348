// A waypoint graph in the making, shared by the files of the generator. Running out of memory
// sticks in `failed`.
#pragma once

#include "navref/argus/argus.h"
#include "navref/argus/crossing.h"
#include "navref/build/samples.h"

typedef struct {
    uint32_t to;
    NavLinkKind kind;
} DraftLink;

typedef struct {
    uint32_t sample;
    DraftLink links[NAV_ARGUS_MOST_LINKS];
    uint32_t link_count;
    uint32_t search, next; // the last search that came here, and the seat after it in that queue
    uint32_t floor, last_pass; // for thinning: the samples that it owns, and when it was tried
    uint32_t node;             // its number in the finished graph
    bool landmark, removed;    // it is at a spawn, an item, a lift or a teleporter
} Seat;

typedef struct {
    const NavQuakeMap *map;
    Samples samples;
    NavGait walk;
    // Both leave out lifts and trains. In the second, the doors that a bot can open are gone.
    NavQuakeSpace shut, open;
    NavVec *shifts; // of `open`

    uint32_t *seat_of;  // by sample: the seat that it is, or NAV_NONE
    uint32_t *owner_of; // by sample: a seat with a straight walk to it and back, or NAV_NONE
    Seat *seats;
    uint32_t seat_count, searches;
    bool failed;
} Draft;

static inline NavVec draft_feet(const Draft *draft, uint32_t seat)
{
    return draft->samples.feet[draft->seats[seat].sample];
}

// Argus floats, so it cannot follow links along the bottom. Items there still get their seats, or
// it would take the nearest on the bank and jump in.
static inline bool draft_is_under_water(const Draft *draft, NavVec feet)
{
    return nav_quake_world_contents(draft->open.world, nav_raised(feet, NAV_ARGUS_EYE_HEIGHT)) &
           NAV_WATER;
}

// draft.c. Makes the sample a seat unless it is one. NAV_NONE for NAV_NONE, or without memory.
uint32_t nav_draft_seat(Draft *draft, uint32_t sample);
// False when a seat is NAV_NONE, or `from` is full.
bool nav_draft_link(Draft *draft, uint32_t from, uint32_t to, NavLinkKind kind);
void nav_draft_unlink(Draft *draft, uint32_t from, uint32_t to);
uint32_t nav_draft_reach(Draft *draft, uint32_t from); // how many seats links lead to, and itself
bool nav_draft_leads(Draft *draft, uint32_t from, uint32_t to, int most_hops);
bool nav_draft_crosses(const NavQuakeSpace *space, NavVec from, NavVec to, NavGait gait);

// seats.c: seats at the spawns and items, and then wherever a sample has no owner.
void nav_draft_spread_seats(Draft *draft);

// machines.c: which doors open, and the seats and links of lifts and teleporters.
void nav_draft_open_doors(Draft *draft);
// False when the way is through a door whose button a bot at `from` cannot work.
bool nav_draft_opens_way(const Draft *draft, NavVec from, NavVec to);
void nav_draft_add_machines(Draft *draft);

// ways.c: walk, door, drop and jump links.
void nav_draft_add_ways(Draft *draft);
// Links two seats on foot or by a drop, if a body can go straight from one to the other.
bool nav_draft_join(Draft *draft, uint32_t from, uint32_t to);
bool nav_draft_walks(const Draft *draft, NavVec from, NavVec to); // as a walk link must
bool nav_draft_risks_lava(const Draft *draft, NavVec from, NavVec to, NavGait gait);

// stairs.c: the last step, since it leaves `seat_of` and `owner_of` stale.
void nav_draft_leave_stairs(Draft *draft);

// thin.c: marks seats as removed until no more than `most_nodes` are left.
void nav_draft_thin(Draft *draft, uint32_t most_nodes);
