// A waypoint graph in the making, shared by the files of the generator. Running out of memory
// sticks in `failed`.
#pragma once

#include "navref/argus/crossing.h"
#include "navref/build/samples.h"

typedef struct {
    uint32_t to;
    NavLinkKind kind;
} DraftLink;

typedef struct {
    uint32_t sample;
    DraftLink links[NAV_MOST_WAYPOINT_LINKS];
    uint32_t link_count;
    uint32_t search, next; // the last search that came here, and the seat after it in that queue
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

// draft.c. Makes the sample a seat unless it is one. NAV_NONE for NAV_NONE, or without memory.
uint32_t nav_draft_seat(Draft *draft, uint32_t sample);
// False when a seat is NAV_NONE, or `from` is full.
bool nav_draft_link(Draft *draft, uint32_t from, uint32_t to, NavLinkKind kind);
bool nav_draft_leads(Draft *draft, uint32_t from, uint32_t to, int most_hops);
bool nav_draft_crosses(const NavQuakeSpace *space, NavVec from, NavVec to, NavGait gait);

// seats.c: seats at the spawns and items, and then wherever a sample has no owner.
void nav_draft_spread_seats(Draft *draft);

// machines.c: which doors open, and the seats and links of lifts and teleporters.
void nav_draft_open_doors(Draft *draft);
void nav_draft_add_machines(Draft *draft);

// ways.c: walk, door, drop and jump links.
void nav_draft_add_ways(Draft *draft);
