// Brings a graph within a limit on its nodes, by taking out those that it misses least.
#include "navref/build/draft.h"

#include <stdlib.h>
#include <string.h>

static const int DETOURS[] = {3, 6, 12, INT32_MAX}; // hops that may replace the two through a seat

static bool links_to(const Seat *seat, uint32_t to)
{
    for (uint32_t i = 0; i < seat->link_count; i++)
        if (seat->links[i].to == to)
            return true;
    return false;
}

// Takes the seat out if all who came by it can still get where it led, by a detour or a new link.
static bool bypass(Draft *draft, uint32_t gone, int most_hops, Seat *backup)
{
    Seat *seats = draft->seats;
    memcpy(backup, seats, draft->seat_count * sizeof *seats);
    for (uint32_t from = 0; from < draft->seat_count; from++)
        nav_draft_unlink(draft, from, gone);
    bool ok = true;
    for (uint32_t from = 0; ok && most_hops && from < draft->seat_count; from++) {
        if (!links_to(&backup[from], gone))
            continue;
        for (uint32_t i = 0; ok && i < seats[gone].link_count; i++) {
            uint32_t to = seats[gone].links[i].to;
            ok = nav_draft_leads(draft, from, to, DETOURS[0]) || nav_draft_join(draft, from, to) ||
                 nav_draft_leads(draft, from, to, most_hops);
        }
    }
    if (!ok) {
        memcpy(seats, backup, draft->seat_count * sizeof *seats);
        return false;
    }
    seats[gone].link_count = 0;
    seats[gone].removed = true;
    return true;
}

// The seat with the least floor that this pass has not tried, or NAV_NONE.
static uint32_t least_seat(Draft *draft, uint32_t pass, bool spare_landmarks)
{
    uint32_t least = NAV_NONE;
    for (uint32_t i = 0; i < draft->seat_count; i++) {
        const Seat *seat = &draft->seats[i];
        if (!seat->removed && seat->last_pass != pass && !(spare_landmarks && seat->landmark) &&
            (least == NAV_NONE || seat->floor < draft->seats[least].floor))
            least = i;
    }
    if (least != NAV_NONE)
        draft->seats[least].last_pass = pass;
    return least;
}

void nav_draft_thin(Draft *draft, uint32_t most_nodes)
{
    uint32_t count = draft->seat_count, detours = sizeof DETOURS / sizeof *DETOURS;
    Seat *backup = malloc((count + (size_t)1) * sizeof *backup);
    draft->failed |= !backup;
    for (uint32_t i = 0; i < draft->samples.count; i++)
        if (draft->owner_of[i] != NAV_NONE)
            draft->seats[draft->owner_of[i]].floor++;
    // The last two passes give up reach, and the very last gives up spawns and items too.
    for (uint32_t pass = 0; backup && pass < detours + 2; pass++) {
        uint32_t seat;
        while (count > most_nodes &&
               (seat = least_seat(draft, pass + 1, pass <= detours)) != NAV_NONE)
            count -= bypass(draft, seat, pass < detours ? DETOURS[pass] : 0, backup);
    }
    free(backup);
}
