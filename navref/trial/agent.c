#include "navref/trial/agent.h"

static const float SIDE_STRIDE = 4; // u between the rings of places that are tried

static const NavVec COMPASS[] = {
    {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0},
};

// A mesh or a log can put the feet a little under the floor, so come down on it from above.
static NavFit fit_in_column(const NavAgent *agent, const NavWorld *world, NavVec position)
{
    NavFit fit = {.position = position};
    bool can_crouch = agent->crouch_height > 0;
    for (int crouched = 0; crouched <= can_crouch && !fit.found; crouched++) {
        NavBox hull = nav_agent_hull(agent, crouched);
        NavTrace trace = nav_world_trace(world, hull, position, position, NAV_BLOCKS_BODY);
        fit.part = trace.part;
        if (trace.start_solid) {
            NavVec above = nav_raised(position, agent->step_height);
            trace = nav_world_trace(world, hull, above, position, NAV_BLOCKS_BODY);
        }
        if (!trace.start_solid)
            fit = (NavFit){true, crouched, trace.end, NAV_NO_PART};
    }
    return fit;
}

NavFit nav_agent_fit(const NavAgent *agent, const NavWorld *world, NavVec position, float reach)
{
    NavFit here = fit_in_column(agent, world, position);
    for (int ring = 1; !here.found && (float)ring * SIDE_STRIDE <= reach; ring++) {
        for (size_t i = 0; i < sizeof COMPASS / sizeof *COMPASS; i++) {
            NavVec aside = nav_along(position, COMPASS[i], (float)ring * SIDE_STRIDE);
            NavFit fit = fit_in_column(agent, world, aside);
            if (fit.found)
                return fit;
        }
    }
    return here;
}
