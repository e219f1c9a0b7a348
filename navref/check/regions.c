// Floor that is cut off from the core of the mesh, one way or both.
#include "navref/check/ladders.h"

#include <stdio.h>
#include <stdlib.h>

// Areas of one standing that hops join, whichever way.
typedef struct {
    uint32_t *areas;
    uint32_t count;
    uint32_t largest;
    float share;
    bool explained;      // each of its areas is
    bool has_spawn;      // of an island
    const NavHop *entry; // the busiest way in from outside, or NULL
} Region;

static void take_neighbours(const NavSurvey *survey, uint32_t area, bool *seen, Region *region)
{
    const NavGraph *graph = &survey->graph;
    for (int inward = 0; inward < 2; inward++) {
        const NavHops *hops = inward ? &graph->entering : &graph->leaving;
        for (uint32_t i = hops->first[area]; i < hops->first[area + 1]; i++) {
            const NavHop *hop = &hops->hops[i];
            uint32_t other = inward ? hop->from : hop->to;
            bool alike = graph->standing[other] == graph->standing[area];
            if (alike && !seen[other])
                seen[region->areas[region->count++] = other] = true;
            if (!alike && inward &&
                (!region->entry ||
                 survey->traffic.areas[other] > survey->traffic.areas[region->entry->from]))
                region->entry = hop;
        }
    }
}

static void each_region(NavSurvey *survey, uint8_t standing,
                        void (*judge)(NavSurvey *survey, const Region *region))
{
    const NavGraph *graph = &survey->graph;
    size_t count = survey->mesh->area_count;
    bool *seen = calloc(count + 1, sizeof *seen);
    uint32_t *areas = calloc(count + 1, sizeof *areas);
    survey->failed |= !seen || !areas;
    for (uint32_t start = 0; seen && areas && start < count; start++) {
        if (seen[start] || graph->standing[start] != standing)
            continue;
        Region region = {areas, 1, .largest = start, .explained = true};
        seen[areas[0] = start] = true;
        for (uint32_t i = 0; i < region.count; i++) {
            take_neighbours(survey, areas[i], seen, &region);
            region.explained &= survey->explained[areas[i]];
            region.has_spawn |=
                survey->world && survey->world->spawn_count && graph->reached[areas[i]];
            region.share += graph->shares[areas[i]];
            if (graph->shares[areas[i]] > graph->shares[region.largest])
                region.largest = areas[i];
        }
        if (!region.explained)
            judge(survey, &region);
    }
    free(seen);
    free(areas);
}

static void report(NavSurvey *survey, NavSeverity severity, NavSite site, const Region *region,
                   const char *fault)
{
    NavWords name = nav_survey_area(survey, site.areas[0]);
    if (region->count == 1)
        nav_survey_report(survey, severity, site, "%s %s.", name.text, fault);
    else if (region->share < NAV_LARGE_SHARE)
        nav_survey_report(survey, severity, site, "a patch of %lu %s around %s %s.",
                          (unsigned long)region->count, survey->mesh->kind->nouns, name.text,
                          fault);
    else
        nav_survey_report(survey, severity, site, "%.0f %% of the mesh, around %s, %s.",
                          100.0 * region->share, name.text, fault);
    for (uint32_t i = 0; i < region->count; i++)
        if (region->areas[i] != site.areas[0])
            nav_survey_add_area(survey, region->areas[i]);
}

// The lowest link out of the region that is stored, though the agent will not plan it.
static float lowest_way_out(const NavSurvey *survey, const Region *region)
{
    const NavMesh *mesh = survey->mesh;
    float lowest = INFINITY;
    for (uint32_t i = 0; i < region->count; i++) {
        const NavArea *area = &mesh->areas[region->areas[i]];
        for (uint32_t j = area->first_link; j < area->first_link + area->link_count; j++) {
            const NavLink *link = &mesh->links[j];
            if (link->to != NAV_NONE && survey->graph.standing[link->to] & NAV_TO_CORE &&
                link->end.z > link->start.z)
                lowest = nav_min(lowest, link->end.z - link->start.z);
        }
    }
    return lowest;
}

static void report_no_way_back(NavSurvey *survey, const Region *region)
{
    const NavHop *entry = region->entry;
    NavSite site = nav_site_of_area(survey, entry->to);
    site.traffic = survey->traffic.areas[entry->from];
    if (entry->link != NAV_NONE)
        site.position = survey->mesh->links[entry->link].end;
    const char *way_in = entry->link == NAV_NONE
                             ? "ladder"
                             : nav_link_kind_name(survey->mesh->links[entry->link].kind);
    float way_out = lowest_way_out(survey, region);
    char fault[NAV_FINDING_TEXT_BYTES];
    NavWords from = nav_survey_area(survey, entry->from);
    if (way_out < INFINITY)
        snprintf(fault, sizeof fault,
                 "is entered by a %s from %s, and the way back is %s up, too high for %.40s",
                 way_in, from.text, nav_survey_length(survey, way_out).text, survey->agent->name);
    else
        snprintf(fault, sizeof fault, "is entered by a %s from %s, and has no way back", way_in,
                 from.text);
    report(survey, NAV_ERROR, site, region, fault);
}

static void judge_trap(NavSurvey *survey, const Region *region)
{
    if (region->count > 1)
        report_no_way_back(survey, region);
}

// An area at the end of a ladder is reported with the ladder.
static void judge_dead_end(NavSurvey *survey, const Region *region)
{
    if (region->count == 1 && !nav_ladder_hop_ends_dead(survey, region->entry))
        report_no_way_back(survey, region);
}

static NavSite site_of_unreached(const NavSurvey *survey, const Region *region)
{
    NavSite site = nav_site_of_area(survey, region->largest);
    site.traffic = region->share; // the routes that would end here
    return site;
}

// One with a spawn has its error from spawn_cut_off.
static void judge_island(NavSurvey *survey, const Region *region)
{
    report(survey, region->share < NAV_LARGE_SHARE || region->has_spawn ? NAV_NOTE : NAV_WARNING,
           site_of_unreached(survey, region), region, "is cut off from the rest both ways");
}

// However large: spawn rooms and roofs are made so on purpose, and hold up nobody.
static void judge_no_way_in(NavSurvey *survey, const Region *region)
{
    report(survey, NAV_NOTE, site_of_unreached(survey, region), region,
           "can be left but not entered");
}

static void find_dead_ends(NavSurvey *survey)
{
    each_region(survey, NAV_FROM_CORE, judge_dead_end);
    nav_find_dead_end_ladders(survey);
}

static void find_traps(NavSurvey *survey)
{
    each_region(survey, NAV_FROM_CORE, judge_trap);
}

static void find_islands(NavSurvey *survey)
{
    each_region(survey, NAV_ISOLATED, judge_island);
}

static void find_no_way_in(NavSurvey *survey)
{
    each_region(survey, NAV_TO_CORE, judge_no_way_in);
}

const NavCheck NAV_CHECK_TRAP = {
    .kind = "trap",
    .hint = "Link a way out. If there is none in the map, delete the link in.",
    .meshes = NAV_FOR_ANY_MESH,
    .of_reach = true,
    .fills_areas = true,
    .run = find_traps,
};

const NavCheck NAV_CHECK_DEAD_END = {
    .kind = "dead_end",
    .hint = "Link it to the floor beside it, with a new area if there is a gap; or delete it.",
    .meshes = NAV_FOR_ANY_MESH,
    .of_reach = true,
    .stops_bots = true,
    .run = find_dead_ends,
};

const NavCheck NAV_CHECK_ISLAND = {
    .kind = "island",
    .hint = "Link it if players go there; otherwise delete it, so that no goal is picked on it.",
    .meshes = NAV_FOR_ANY_MESH,
    .of_reach = true,
    .fills_areas = true,
    .run = find_islands,
};

const NavCheck NAV_CHECK_NO_WAY_IN = {
    .kind = "no_way_in",
    .hint = "Link a way in if bots should go there. A spawn room or a perch needs none.",
    .meshes = NAV_FOR_ANY_MESH,
    .of_reach = true,
    .run = find_no_way_in,
};
