// Argus hops at a node that is a little above it, and in a fight it hops any way at all. So beside
// lava, a node on a flight of stairs moves to a landing.
#include "navref/build/draft.h"

static const float FARTHEST_MOVE = 192; // u
static const float HOP_LENGTH = 200;    // u across

static bool hops_by_lava(const Draft *draft, NavVec from, NavVec to)
{
    if (to.z - from.z <= NAV_ARGUS_CLIMB_RISE)
        return false;
    NavCrossingRules rules = {NAV_GAIT_DROP, .slides = true, .reach = NAV_ARGUS_CLIMB_RANGE};
    NavVec near = nav_quake_cross(&draft->open, from, to, rules).position;
    NavVec beyond = nav_between(near, nav_at_height(to, near.z),
                                HOP_LENGTH / nav_max(nav_distance_across(near, to), 1));
    return to.z - near.z > NAV_ARGUS_CLIMB_RISE &&
           nav_draft_risks_lava(draft, near, beyond, NAV_GAIT_JUMP);
}

typedef struct {
    const Draft *draft;
    uint32_t seat;
} Mover;

// Whether `fits` holds for each link to or from the seat, were it at `feet`.
static bool all_links(const Mover *mover, NavVec feet,
                      bool (*fits)(const Draft *, NavVec from, NavVec to, NavLinkKind))
{
    const Draft *draft = mover->draft;
    for (uint32_t from = 0; from < draft->seat_count; from++) {
        const Seat *seat = &draft->seats[from];
        for (const DraftLink *link = seat->links; link < seat->links + seat->link_count; link++) {
            bool leaves = from == mover->seat;
            if ((leaves || link->to == mover->seat) &&
                !fits(draft, leaves ? feet : draft_feet(draft, from),
                      leaves ? draft_feet(draft, link->to) : feet, link->kind))
                return false;
        }
    }
    return true;
}

static bool is_safe(const Draft *draft, NavVec from, NavVec to, NavLinkKind kind)
{
    return kind != NAV_LINK_WALK || !hops_by_lava(draft, from, to);
}

static bool is_safe_walk(const Draft *draft, NavVec from, NavVec to, NavLinkKind kind)
{
    return kind == NAV_LINK_WALK && nav_distance_across(from, to) > NAV_ARGUS_ARRIVAL &&
           nav_draft_walks(draft, from, to) && !hops_by_lava(draft, from, to);
}

static bool is_landing(void *mover, NavVec feet)
{
    return all_links(mover, feet, is_safe_walk);
}

void nav_draft_leave_stairs(Draft *draft)
{
    for (uint32_t i = 0; i < draft->seat_count; i++) {
        Seat *seat = &draft->seats[i];
        Mover mover = {draft, i};
        if (seat->removed || seat->landmark || all_links(&mover, draft_feet(draft, i), is_safe))
            continue;
        uint32_t landing = nav_sample_nearest(&draft->samples, draft_feet(draft, i), FARTHEST_MOVE,
                                              is_landing, &mover);
        if (landing != NAV_NONE)
            seat->sample = landing;
    }
}
