// Links that the mesh alone shows to be faulty.
#include "navref/argus/argus.h"
#include "navref/box_tree.h"
#include "navref/check/survey.h"

#include <stdlib.h>

static void find_missing_areas(NavSurvey *survey)
{
    for (uint32_t i = 0; i < survey->mesh->link_count; i++) {
        const NavLink *link = &survey->mesh->links[i];
        if (link->to != NAV_NONE)
            continue;
        NavSite site = nav_site_of_link(survey, i);
        site.traffic = survey->traffic.areas[link->from];
        nav_survey_report(survey, NAV_ERROR, site, "%s links to an area that is not in the file.",
                          nav_survey_area(survey, link->from).text);
    }
}

// Whether bots can get to the link's end by the links that the game keeps.
static bool has_other_way(NavSurvey *survey, const NavLink *link)
{
    const NavMesh *mesh = survey->mesh;
    const NavHops *leaving = &survey->graph.leaving;
    uint32_t hop_count = leaving->first[mesh->area_count];
    bool *closed = calloc((size_t)hop_count + 1, sizeof *closed);
    uint8_t *reached = calloc(mesh->area_count, sizeof *reached);
    for (uint32_t i = 0; closed && i < hop_count; i++) {
        const NavHop *hop = &leaving->hops[i];
        closed[i] = hop->link - mesh->areas[hop->from].first_link >= NAV_ARGUS_MOST_LINKS;
    }
    bool ok =
        closed && reached && nav_graph_reach_without(&survey->graph, link->from, closed, reached);
    bool found = ok && reached[link->to];
    survey->failed |= !ok;
    free(closed);
    free(reached);
    return found;
}

// A node is reported once, for the first link that it loses.
static void find_link_overflows(NavSurvey *survey)
{
    const NavMesh *mesh = survey->mesh;
    for (const NavArea *node = mesh->areas; node < mesh->areas + mesh->area_count; node++) {
        uint32_t index = node->first_link + NAV_ARGUS_MOST_LINKS;
        if (node->link_count <= NAV_ARGUS_MOST_LINKS || mesh->links[index].to == NAV_NONE)
            continue;
        const NavLink *link = &mesh->links[index];
        bool only_way = !has_other_way(survey, link);
        NavSite site = nav_site_of_link(survey, index);
        site.traffic = survey->traffic.areas[link->from];
        nav_survey_report(
            survey, only_way ? NAV_ERROR : NAV_WARNING, site,
            "%s has %lu links and the game keeps %d, so it drops the %s link to %s%s.",
            nav_survey_area(survey, link->from).text, (unsigned long)node->link_count,
            NAV_ARGUS_MOST_LINKS, nav_link_kind_name(link->kind),
            nav_survey_area(survey, link->to).text,
            only_way ? ", which is the only way there" : "");
    }
}

// Whether there is floor in the middle of the gap, so that a bot that falls short walks on.
static bool is_floored(const NavSurvey *survey, const NavLink *link)
{
    NavVec middle = nav_between(link->start, link->end, 0.5f);
    const NavAgent *agent = survey->agent;
    if (nav_mesh_nearest_area(survey->mesh, middle, agent->width).index != NAV_NONE)
        return true;
    return survey->world &&
           nav_world_trace(survey->world, (NavBox){0}, nav_raised(middle, agent->height),
                           nav_raised(middle, -agent->step_height), NAV_BLOCKS_BODY)
                   .fraction < 1;
}

// Between the areas, as the follower measures it. A link's own ends can be far apart when the
// areas overlap, since it must leave by a side.
static float gap_of(const NavMesh *mesh, const NavLink *link)
{
    return nav_distance_across(link->end,
                               nav_box_closest(&mesh->areas[link->from].bounds, link->end));
}

static void find_wide_gaps(NavSurvey *survey)
{
    const NavFollower *follower = survey->subject->follower;
    for (uint32_t i = 0; follower && follower->widest_gap && i < survey->mesh->link_count; i++) {
        const NavLink *link = &survey->mesh->links[i];
        float gap = gap_of(survey->mesh, link);
        float widest = follower->widest_gap(survey->agent, link->end.z - link->start.z);
        if (gap > widest && nav_subject_plans(survey->subject, link) && !is_floored(survey, link))
            nav_survey_report(survey, NAV_WARNING, nav_site_of_link(survey, i),
                              "the link from %s to %s spans %s, and %.40s jumps %s at best.",
                              nav_survey_area(survey, link->from).text,
                              nav_survey_area(survey, link->to).text,
                              nav_survey_length(survey, gap).text, survey->agent->name,
                              nav_survey_length(survey, widest).text);
    }
}

static void find_unplanned_links(NavSurvey *survey)
{
    for (uint32_t i = 0; i < survey->mesh->link_count; i++) {
        const NavLink *link = &survey->mesh->links[i];
        if (link->to == NAV_NONE || nav_subject_plans(survey->subject, link))
            continue;
        NavSite site = nav_site_of_link(survey, i);
        site.traffic = survey->traffic.areas[link->from];
        float rise = link->end.z - link->start.z;
        nav_survey_report(survey, NAV_NOTE, site,
                          "the link from %s to %s %s %s, so %.40s never plans it.",
                          nav_survey_area(survey, link->from).text,
                          nav_survey_area(survey, link->to).text, rise > 0 ? "rises" : "falls",
                          nav_survey_length(survey, fabsf(rise)).text, survey->agent->name);
    }
}

const NavCheck NAV_CHECK_MISSING_AREA = {
    .kind = "missing_area",
    .hint = "Load the mesh in its editor and save it again, or generate it afresh.",
    .meshes = NAV_FOR_ANY_MESH,
    .group_radius = 256,
    .of_reach = true,
    .of_file = true,
    .run = find_missing_areas,
};

const NavCheck NAV_CHECK_LINK_OVERFLOW = {
    .kind = "link_overflow",
    .hint = "Delete the links of that node that matter least, or add a node beside it.",
    .meshes = NAV_FOR_WAYPOINTS,
    .of_reach = true,
    .of_file = true,
    .run = find_link_overflows,
};

const NavCheck NAV_CHECK_WIDE_GAP = {
    .kind = "wide_gap",
    .hint = "Fill the gap with areas if it has a floor; otherwise delete the link.",
    .meshes = NAV_FOR_RECTANGLES,
    .group_radius = 384,
    .run = find_wide_gaps,
};

const NavCheck NAV_CHECK_UNPLANNED_LINK = {
    .kind = "unplanned_link",
    .hint = "Nothing, unless bots should go that way: then give them a step or a ladder.",
    .meshes = NAV_FOR_RECTANGLES,
    .run = find_unplanned_links,
};
