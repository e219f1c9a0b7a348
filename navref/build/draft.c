#include "navref/build/draft.h"

#include "navref/grow.h"

static const float ON_THE_SPOT = 1; // u

uint32_t nav_draft_seat(Draft *draft, uint32_t sample)
{
    if (sample == NAV_NONE)
        return NAV_NONE;
    if (draft->seat_of[sample] == NAV_NONE) {
        NAV_APPEND(draft->seats, draft->seat_count, draft->failed, (Seat){.sample = sample});
        if (!draft->failed)
            draft->seat_of[sample] = draft->seat_count - 1;
    }
    return draft->seat_of[sample];
}

bool nav_draft_link(Draft *draft, uint32_t from, uint32_t to, NavLinkKind kind)
{
    if (from == NAV_NONE || to == NAV_NONE)
        return false;
    if (nav_draft_leads(draft, from, to, 1))
        return true;
    Seat *seat = &draft->seats[from];
    if (seat->link_count == NAV_ARGUS_MOST_LINKS)
        return false;
    seat->links[seat->link_count++] = (DraftLink){to, kind};
    return true;
}

void nav_draft_unlink(Draft *draft, uint32_t from, uint32_t to)
{
    Seat *seat = &draft->seats[from];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < seat->link_count; i++)
        if (seat->links[i].to != to)
            seat->links[kept++] = seat->links[i];
    seat->link_count = kept;
}

// Marks the seats within `most_hops`, and counts them. It stops once it has `to`, unless NAV_NONE.
static uint32_t spread(Draft *draft, uint32_t from, uint32_t to, int most_hops)
{
    uint32_t count = 1;
    Seat *seats = draft->seats;
    uint32_t search = seats[from].search = ++draft->searches, tail = from, ring_end = from;
    for (uint32_t at = from; most_hops > 0 && (to == NAV_NONE || seats[to].search != search);
         at = seats[at].next) {
        for (uint32_t i = 0; i < seats[at].link_count; i++) {
            uint32_t next = seats[at].links[i].to;
            if (seats[next].search == search)
                continue;
            seats[next].search = search;
            tail = seats[tail].next = next;
            count++;
        }
        if (at == tail)
            break;
        if (at == ring_end) {
            ring_end = tail;
            most_hops--;
        }
    }
    return count;
}

uint32_t nav_draft_reach(Draft *draft, uint32_t from)
{
    return spread(draft, from, NAV_NONE, INT32_MAX);
}

bool nav_draft_leads(Draft *draft, uint32_t from, uint32_t to, int most_hops)
{
    spread(draft, from, to, most_hops);
    return draft->seats[to].search == draft->searches;
}

bool nav_draft_crosses(const NavQuakeSpace *space, NavVec from, NavVec to, NavGait gait)
{
    return nav_quake_cross(space, from, to, (NavCrossingRules){gait, .reach = ON_THE_SPOT}).end ==
           NAV_CROSSED;
}
