// Bots' bodies block each other.
#include "navref/trial/running.h"

NavTrace nav_trial_trace(const NavTrial *trial, const NavBot *bot, NavBox hull, NavVec from,
                         NavVec to)
{
    NavTrace trace = nav_level_trace(trial->level, hull, from, to);
    if (trial->bot_count == 1)
        return trace;
    NavBox swept = nav_box_union(nav_box_moved(hull, from), nav_box_moved(hull, to));
    for (const NavBot *other = trial->bots; other < trial->bots + trial->bot_count; other++) {
        if (other == bot || !other->present || !nav_boxes_overlap(swept, nav_bot_bounds(other)))
            continue;
        NavTrace bump = nav_trace_box(nav_bot_bounds(other), hull, from, to);
        bool start_solid = trace.start_solid || bump.start_solid;
        if (bump.fraction < trace.fraction) {
            trace = bump;
            trace.contents = NAV_SOLID;
        }
        trace.start_solid = start_solid;
    }
    return trace;
}
