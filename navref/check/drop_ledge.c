// A bot that lands part-way down a drop, on a ledge with no area, plans the same drop for ever.
#include "navref/check/survey.h"
#include "navref/nextbot/senses.h"

#include <stdlib.h>
#include <string.h>

static const float STRIDE = 4; // u between the columns that are tried

typedef struct {
    NavVec top, landing;
} Drop;

// Asks the planner, since it moves a drop out from the edge until the way down looks clear.
static bool plan_drop(NavSurvey *survey, Senses *senses, const NavLink *link, Drop *drop)
{
    NavVec from = nav_along(link->start, nav_side_direction(link->side), -1);
    NavVec to = nav_along(link->end, nav_side_direction(link->side), 1);
    NavRoute route;
    if (!survey->subject->follower->plan(senses->level, survey->agent, from, to, &route)) {
        survey->failed = true;
        return false;
    }
    bool found = false;
    for (uint32_t i = 0; !found && i + 1 < route.count; i++) {
        found = route.points[i].area == link->to && strcmp(route.points[i].kind, "drop") == 0;
        *drop = (Drop){route.points[i].position, route.points[i + 1].position};
    }
    free(route.points);
    return found;
}

// Where a body that falls from `above` comes to rest, if it would loop there.
static bool loops_below(Senses *senses, const NavLink *link, Drop drop, NavVec above,
                        NavTrace *fall)
{
    const NavAgent *body = &senses->agent->base;
    *fall = nextbot_sweep(senses, nav_agent_hull(body, true), above,
                          nav_at_height(above, drop.landing.z + body->step_height));
    return !fall->start_solid && fall->normal.z >= NAV_GROUND_NORMAL_Z &&
           drop.top.z - fall->end.z > senses->agent->max_jump &&
           !nav_nextbot_is_passable(senses, fall->end, drop.landing) &&
           nav_nextbot_refresh_area(senses, link->from, fall->end) == link->from;
}

// Tries the columns along the line of the fall, nearest the planned one first.
static bool find_ledge(Senses *senses, const NavLink *link, Drop drop, NavTrace *fall)
{
    NavVec top = nav_raised(drop.top, senses->agent->base.step_height);
    for (int i = 0; (float)i * STRIDE < NEXTBOT_UNDER_GOAL; i++) {
        NavVec offset = nav_scale(nav_side_direction(link->side), (float)i * STRIDE);
        if (loops_below(senses, link, drop, nav_sub(top, offset), fall) ||
            loops_below(senses, link, drop, nav_add(top, offset), fall))
            return true;
    }
    return false;
}

static void find_drop_ledges(NavSurvey *survey)
{
    Senses senses = {&(NavLevel){.mesh = survey->mesh, .world = survey->world},
                     .agent = nav_nextbot_agent(survey->subject->follower, survey->agent)};
    for (uint32_t i = 0; senses.agent && i < survey->mesh->link_count; i++) {
        const NavLink *link = &survey->mesh->links[i];
        Drop drop;
        NavTrace fall;
        if (link->start.z - link->end.z <= senses.agent->max_jump ||
            !nav_subject_plans(survey->subject, link) || !plan_drop(survey, &senses, link, &drop) ||
            !find_ledge(&senses, link, drop, &fall))
            continue;
        NavSite site = nav_site_of_link(survey, i);
        site.position = fall.end;
        site.extent = nav_box_union(site.extent, (NavBox){fall.end, fall.end});
        nav_survey_report(survey, NAV_WARNING, site,
                          "the drop from %s to %s passes a ledge with no area, %s down (%.80s). A "
                          "bot that lands on it stays there.",
                          nav_survey_area(survey, link->from).text,
                          nav_survey_area(survey, link->to).text,
                          nav_survey_length(survey, drop.top.z - fall.end.z).text,
                          nav_survey_part(survey, fall.part));
    }
}

const NavCheck NAV_CHECK_DROP_LEDGE = {
    .kind = "drop_ledge",
    .hint = "Delete the drop, give the ledge an area, or steer off it as the steer-on fix does.",
    .meshes = NAV_FOR_RECTANGLES,
    .needs_world = true,
    .group_radius = 192,
    .stops_bots = true,
    .run = find_drop_ledges,
};
