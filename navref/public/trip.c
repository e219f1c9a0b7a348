#include "navref/nextbot/nextbot.h"
#include "navref/public/level.h"
#include "navref/trial/trial.h"

#include <stdlib.h>

// A trip in the library's own terms, with its route.
typedef struct {
    NavLevel level;
    const NavAgent *agent;
    NavRoute route;
} Planned;

// On success the caller frees the route's points.
static NavrefStatus plan(const NavrefLevel *level, const NavrefTrip *trip, Planned *planned)
{
    *planned = (Planned){{.mesh = level->mesh, .world = level->world},
                         .agent = trip->agent ? nav_preset_named(&NAV_NEXTBOT, trip->agent) : NULL};
    if (!planned->agent)
        return NAVREF_UNKNOWN_AGENT;
    for (const char *const *name = trip->fixes; name && *name; name++) {
        if (!nav_fixes_add_named(&NAV_NEXTBOT, *name, &planned->level.fixes))
            return NAVREF_UNKNOWN_FIX;
    }
    if (!nav_public_is_in_range(trip->from) || !nav_public_is_in_range(trip->to))
        return NAVREF_BAD_POSITION;
    bool had_memory = NAV_NEXTBOT.plan(&planned->level, planned->agent, nav_from_public(trip->from),
                                       nav_from_public(trip->to), &planned->route);
    return had_memory ? NAVREF_OK : NAVREF_NO_MEMORY;
}

NavrefStatus navref_plan(const NavrefLevel *level, const NavrefTrip *trip, NavrefPoint *points,
                         size_t capacity, NavrefPath *path)
{
    Planned planned;
    NavrefStatus status = plan(level, trip, &planned);
    if (status != NAVREF_OK)
        return status;
    const NavRoute *route = &planned.route;
    *path =
        (NavrefPath){route->status == NAV_ROUTE_COMPLETE, route->count, nav_route_length(route)};
    for (size_t i = 0; i < route->count && i < capacity; i++)
        points[i] = nav_to_public(route->points[i].position);
    free(route->points);
    return NAVREF_OK;
}

NavrefStatus navref_walk(const NavrefLevel *level, const NavrefTrip *trip, NavrefWalk *walk)
{
    Planned planned;
    NavrefStatus status = plan(level, trip, &planned);
    if (status != NAVREF_OK)
        return status;
    float seconds = nav_seconds_allowed(nav_route_length(&planned.route));
    free(planned.route.points);
    NavFit fit = nav_agent_fit(planned.agent, level->world, nav_from_public(trip->from), 0);
    if (!fit.found)
        return NAVREF_NO_ROOM;

    NavGoal goal = {.position = nav_from_public(trip->to)};
    NavBotSetup bot = {.agent = planned.agent,
                       .position = fit.position,
                       .crouched = fit.crouched,
                       .last_area = NAV_NONE,
                       .goals = &goal,
                       .goal_count = 1,
                       .limit_seconds = seconds};
    NavTrialSetup setup = {.follower = &NAV_NEXTBOT,
                           .level = planned.level,
                           .bots = &bot,
                           .bot_count = 1,
                           .seed = trip->seed};
    NavResult result;
    if (!nav_trial_run(&setup, &result))
        return NAVREF_NO_MEMORY;
    *walk = (NavrefWalk){result.outcome == NAV_REACHED, nav_outcome_name(result.outcome),
                         result.seconds, nav_to_public(result.end)};
    return NAVREF_OK;
}
