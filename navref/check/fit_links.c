// Whether the body can take each link.
#include "navref/box_tree.h"
#include "navref/check/passage.h"
#include "navref/check/shut.h"

#include <stdlib.h>

static const float LONGEST_PORTAL = 768; // u of a link's edge that are searched
static const float WIDE_PORTAL = 2;      // widths of the body

// Holds the stretch of edge that a link crosses.
static NavBox portal_of(const NavMesh *mesh, const NavLink *link)
{
    const NavBox *near = &mesh->areas[link->from].bounds, *far = &mesh->areas[link->to].bounds;
    NavBox most = nav_box_grown((NavBox){link->start, link->start}, LONGEST_PORTAL / 2);
    return (NavBox){nav_box_closest(&most, nav_box_closest(near, far->min)),
                    nav_box_closest(&most, nav_box_closest(near, far->max))};
}

static bool was_judged_reversed(const NavSurvey *survey, const NavLink *link, const bool *faulty)
{
    const NavArea *to = &survey->mesh->areas[link->to];
    for (uint32_t i = to->first_link; i < to->first_link + to->link_count; i++)
        if (faulty[i] && survey->mesh->links[i].to == link->from)
            return true;
    return false;
}

// Generators lean a steep area on a crate, and then no link shows how high the crate is.
static bool is_too_high(NavSurvey *survey, NavSpace space, NavWayQuery query)
{
    const NavBox *to = &survey->mesh->areas[query.to.area].bounds;
    if (!survey->mesh->kind->has_sides || to->max.z - to->min.z <= space.step)
        return false;
    space.jump = to->max.z - to->min.z + space.step;
    query.limits.max.z += space.jump;
    return nav_try_passage(survey, space, &query).fit <= NAV_FIT_LOW;
}

// A bot feels its way round a post, but not round a wall that shuts the whole of a wide edge.
static NavPassage within_portal(NavSurvey *survey, NavSpace space, NavWayQuery query, NavBox portal,
                                NavPassage round)
{
    if (nav_distance_across(portal.min, portal.max) < WIDE_PORTAL * space.width)
        return round;
    NavBox ends = nav_box_around((NavVec[]){query.from.point, query.to.point}, 2);
    NavBox limits = nav_box_union(ends, nav_box_grown(portal, -space.width / 2));
    bool along_x = portal.max.x - portal.min.x > portal.max.y - portal.min.y;
    query.limits.min = along_x ? (NavVec){limits.min.x, query.limits.min.y, query.limits.min.z}
                               : (NavVec){query.limits.min.x, limits.min.y, query.limits.min.z};
    query.limits.max = along_x ? (NavVec){limits.max.x, query.limits.max.y, query.limits.max.z}
                               : (NavVec){query.limits.max.x, limits.max.y, query.limits.max.z};
    NavPassage passage = nav_try_passage(survey, space, &query);
    return passage.fit == NAV_FIT_BLOCKED ? passage : round;
}

// Whether it reported a fault.
static bool judge_link(NavSurvey *survey, uint32_t index)
{
    const NavMesh *mesh = survey->mesh;
    const NavLink *link = &mesh->links[index];
    NavSpace space = nav_survey_space(survey);
    // Bots duck whenever they are in the air.
    if (link->kind != NAV_LINK_WALK || nav_area_is_crouched(mesh, link->from) ||
        nav_area_is_crouched(mesh, link->to))
        space.height = space.jumping_height;
    NavPlace from = nav_place_inside(space, link->from, link->start);
    NavPlace to = nav_place_inside(space, link->to, link->end);
    space.jump = nav_max(space.jump, link->end.z - link->start.z + space.step);
    NavWayQuery query = nav_query_between(&space, from, to, portal_of(mesh, link));
    NavPassage passage = nav_try_passage(survey, space, &query);
    if ((passage.fit == NAV_FIT_GOES_ROUND || passage.fit == NAV_FIT_NARROW) &&
        mesh->kind->has_sides)
        passage = within_portal(survey, space, query, portal_of(mesh, link), passage);
    if (passage.fit == NAV_FIT_SHUT)
        nav_survey_add_shut(survey,
                            (NavShut){passage.way.stop, passage.way.part, link->from, link->to});
    if (passage.fit <= NAV_FIT_SHUT)
        return false;
    if (nav_passage_is_low(&space, &passage)) {
        NavVec under = nav_along(passage.way.stop, nav_heading(from.point, to.point), space.width);
        bool in_first = nav_area_gap(mesh, link->from, under, 0) < 0;
        nav_report_low(survey, &space, in_first ? link->from : link->to, &passage.way);
        return true;
    }
    bool high = is_too_high(survey, space, query);
    survey->check = high                             ? &NAV_CHECK_TOO_HIGH
                    : passage.fit == NAV_FIT_BLOCKED ? &NAV_CHECK_THROUGH_WALL
                                                     : &NAV_CHECK_TOO_NARROW;
    NavSite site = nav_site_of_stop(survey, nav_site_of_link(survey, index), &passage.way);
    NavWords first = nav_survey_area(survey, link->from),
             second = nav_survey_area(survey, link->to);
    const char *part = nav_survey_part(survey, passage.way.part);
    if (!high && passage.fit == NAV_FIT_BLOCKED)
        nav_survey_report(survey, NAV_ERROR, site, "the link from %s to %s passes through %.80s.",
                          first.text, second.text, part);
    else if (high)
        nav_survey_report(survey, NAV_WARNING, site,
                          "the way from %s to %s climbs %.80s, which is too high for %.40s.",
                          first.text, second.text, part, survey->agent->name);
    else
        nav_report_narrow(survey, site, first.text, second.text);
    return true;
}

void nav_fit_links(NavSurvey *survey, NavWay *obstacles)
{
    const NavMesh *mesh = survey->mesh;
    bool *faulty = calloc((size_t)mesh->link_count + 1, sizeof *faulty);
    survey->failed |= !faulty;
    for (uint32_t i = 0; faulty && i < mesh->link_count && !survey->failed; i++) {
        const NavLink *link = &mesh->links[i];
        // In other meshes, any link but a walk is one that the game has its own way to cross.
        bool on_foot = mesh->kind->has_sides || link->kind == NAV_LINK_WALK;
        faulty[i] = on_foot && nav_subject_plans(survey->subject, link) &&
                    !survey->explained[link->from] && !survey->explained[link->to] &&
                    !was_judged_reversed(survey, link, faulty) && judge_link(survey, i);
        if (faulty[i])
            obstacles[link->from].end = obstacles[link->to].end = NAV_WAY_NONE;
    }
    free(faulty);
}

const NavCheck NAV_CHECK_THROUGH_WALL = {
    NAV_FIT_CHECK("through_wall", NAV_FOR_SURFACES,
                  "Delete the link, or split the areas so that they meet only at the opening. If "
                  "the mesh is baked, bake it again with that solid included."),
    .group_radius = 192};

const NavCheck NAV_CHECK_TOO_HIGH = {
    NAV_FIT_CHECK("too_high", NAV_FOR_RECTANGLES,
                  "Delete the sloping area and link the floors "
                  "directly, so that the planner sees the height."),
    .group_radius = 192};
