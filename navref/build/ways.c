// Links between seats: first where their floors meet, then shortcuts through the air.
#include "navref/build/draft.h"

static const float LONGEST_LINK =
    NAV_ARGUS_LEASH - NAV_ARGUS_ARRIVAL;             // u across; a bot sets out early
static const float HIGHEST_JUMP = 64;                // u, with a step up on landing
static const float JUMP_STRAY = 90, DROP_STRAY = 18; // degrees to each side of a link

// A link is added only when the graph has no way of this many hops.
enum { WALK_DETOUR = 2, BEND_DETOUR = 4, LEAP_DETOUR = 5, EDGE_DETOUR = 8 };
enum { STRAY_STEPS = 6 }; // lines tried to each side of a link

static bool ends_in_lava(const NavQuakeSpace *space, NavVec from, NavVec to, NavGait gait)
{
    NavCrossingRules rules = {gait, .slides = true, .reach = 1};
    return nav_quake_cross(space, from, to, rules).end == NAV_CROSSING_HURT;
}

// A floor of doors may open under a bot. And one that is still turning onto a link leaves by
// whichever edge it meets, so it must be safe to be somewhat off the line.
bool nav_draft_risks_lava(const Draft *draft, NavVec from, NavVec to, NavGait gait)
{
    if (ends_in_lava(&draft->open, from, to, gait > NAV_GAIT_DROP ? gait : NAV_GAIT_DROP))
        return true;
    bool jumps = gait == NAV_GAIT_JUMP;
    NavVec way = nav_sub(to, from);
    for (int step = -STRAY_STEPS; gait >= NAV_GAIT_DROP && step <= STRAY_STEPS; step++) {
        float stray = (jumps ? JUMP_STRAY : DROP_STRAY) * (float)step / STRAY_STEPS;
        float angle = nav_atan2(way.y, way.x) + stray * NAV_RADIANS_PER_DEGREE;
        NavVec astray =
            nav_along(nav_at_height(from, to.z), (NavVec){nav_cos(angle), nav_sin(angle), 0},
                      nav_length_across(way));
        if (ends_in_lava(&draft->shut, from, astray, gait))
            return true;
    }
    return false;
}

// False when the way cannot be crossed at that gait.
static bool classify(const Draft *draft, NavVec from, NavVec to, NavGait gait, NavLinkKind *kind)
{
    bool jumps = gait == NAV_GAIT_JUMP;
    *kind = jumps ? NAV_LINK_JUMP : gait == NAV_GAIT_DROP ? NAV_LINK_DROP : NAV_LINK_WALK;
    if (nav_distance_across(from, to) > LONGEST_LINK ||
        nav_quake_portal_at(draft->open.world, from) || draft_is_under_water(draft, from) ||
        draft_is_under_water(draft, to))
        return false;
    if (!nav_draft_crosses(&draft->shut, from, to, gait)) {
        *kind = jumps ? NAV_LINK_DOOR_JUMP : NAV_LINK_DOOR;
        if (!nav_draft_crosses(&draft->open, from, to, gait) ||
            !nav_draft_opens_way(draft, from, to))
            return false;
        // A bot that turns back for the button still jumps at any edge.
        if (jumps && nav_draft_risks_lava(draft, from, nav_between(from, to, -1), gait))
            return false;
    }
    return !nav_draft_risks_lava(draft, from, to, gait);
}

bool nav_draft_walks(const Draft *draft, NavVec from, NavVec to)
{
    NavLinkKind kind;
    return classify(draft, from, to, draft->walk, &kind) && kind == NAV_LINK_WALK;
}

static bool join(Draft *draft, uint32_t from, uint32_t to, NavGait gait)
{
    NavLinkKind kind;
    return from != NAV_NONE && to != NAV_NONE &&
           (from == to ||
            (classify(draft, draft_feet(draft, from), draft_feet(draft, to), gait, &kind) &&
             nav_draft_link(draft, from, to, kind)));
}

bool nav_draft_join(Draft *draft, uint32_t from, uint32_t to)
{
    return join(draft, from, to, draft->walk) || join(draft, from, to, NAV_GAIT_DROP);
}

// Seats the sample, and joins it both ways to its owner.
static uint32_t add_bend(Draft *draft, uint32_t sample)
{
    uint32_t bend = nav_draft_seat(draft, sample), owner = draft->owner_of[sample];
    join(draft, owner, bend, draft->walk);
    join(draft, bend, owner, draft->walk);
    return bend;
}

static bool has_room(const Draft *draft, uint32_t seat)
{
    return draft->seats[seat].link_count < NAV_ARGUS_MOST_LINKS;
}

// Joins the owners of two samples that a body can cross between, through the samples if need be.
static void join_through(Draft *draft, uint32_t near, uint32_t far, NavGait gait)
{
    const NavVec *feet = draft->samples.feet;
    uint32_t from = draft->owner_of[near], to = draft->owner_of[far];
    NavLinkKind kind;
    if (!has_room(draft, from) || !classify(draft, feet[near], feet[far], gait, &kind) ||
        join(draft, from, to, gait))
        return;
    uint32_t bend = add_bend(draft, near);
    if (!join(draft, bend, to, gait))
        join(draft, bend, add_bend(draft, far), gait);
}

static void join_neighbours(Draft *draft, bool may_bend)
{
    for (uint32_t sample = 0; sample < draft->samples.count && !draft->failed; sample++) {
        for (int direction = 0; direction < SAMPLE_DIRECTIONS; direction++) {
            uint32_t other = nav_sample_beside(&draft->samples, sample, direction);
            uint32_t from = draft->owner_of[sample];
            uint32_t to = other == NAV_NONE ? NAV_NONE : draft->owner_of[other];
            if (from == NAV_NONE || to == NAV_NONE ||
                nav_draft_leads(draft, from, to, may_bend ? BEND_DETOUR : WALK_DETOUR))
                continue;
            if (may_bend)
                join_through(draft, sample, other, draft->walk);
            else
                join(draft, from, to, draft->walk);
        }
    }
}

// A ramp or a stair may climb far more than a jump does.
static bool is_in_range(NavVec from, NavVec to)
{
    return fabsf(from.z - to.z) <= NAV_QUAKE_DEEPEST_DROP &&
           nav_distance_across(from, to) <= LONGEST_LINK;
}

// Short links first, so that they make the long ones needless.
static void join_pairs(Draft *draft, NavGait gait)
{
    for (int quarter = 1; quarter <= 4; quarter++) {
        for (uint32_t from = 0; from < draft->seat_count; from++) {
            for (uint32_t to = 0; to < draft->seat_count && has_room(draft, from); to++) {
                NavVec start = draft_feet(draft, from), end = draft_feet(draft, to);
                if (is_in_range(start, end) &&
                    (int)ceilf(4 * nav_distance_across(start, end) / LONGEST_LINK) == quarter &&
                    !nav_draft_leads(draft, from, to, LEAP_DETOUR))
                    join(draft, from, to, gait);
            }
        }
    }
}

// Seats may be too far from the two sides of a gap for a link, so this one sets out from the edge.
static void join_across_edges(Draft *draft, NavGait gait)
{
    const Samples *samples = &draft->samples;
    float down = gait == draft->walk ? NAV_QUAKE_STEP : NAV_QUAKE_DEEPEST_DROP;
    float up = gait == NAV_GAIT_JUMP ? HIGHEST_JUMP : NAV_QUAKE_STEP;
    for (uint32_t near = 0; near < samples->count && !draft->failed; near++) {
        uint32_t from = draft->owner_of[near];
        for (int side = 0; side < SAMPLE_SIDES && from != NAV_NONE; side++) {
            if (nav_sample_beside(samples, near, side) != NAV_NONE)
                continue;
            uint32_t far = nav_sample_beyond(samples, near, side, down, up, LONGEST_LINK);
            if (far != NAV_NONE && draft->owner_of[far] != NAV_NONE &&
                !nav_draft_leads(draft, from, draft->owner_of[far], EDGE_DETOUR))
                join_through(draft, near, far, gait);
        }
    }
}

// A way into a small part with no way out costs a bot its life, which no item there is worth.
static void cut_ways_into_traps(Draft *draft)
{
    for (uint32_t from = 0; from < draft->seat_count; from++) {
        Seat *seat = &draft->seats[from];
        for (uint32_t i = seat->link_count; i--;) {
            DraftLink link = seat->links[i];
            if (link.kind != NAV_LINK_WALK &&
                2 * nav_draft_reach(draft, link.to) < nav_draft_reach(draft, from))
                nav_draft_unlink(draft, from, link.to);
        }
    }
}

void nav_draft_add_ways(Draft *draft)
{
    join_neighbours(draft, false);
    join_neighbours(draft, true);
    const NavGait gaits[] = {draft->walk, NAV_GAIT_DROP, NAV_GAIT_JUMP};
    for (size_t i = 0; i < sizeof gaits / sizeof *gaits; i++) {
        join_pairs(draft, gaits[i]);
        join_across_edges(draft, gaits[i]);
    }
    cut_ways_into_traps(draft);
}
