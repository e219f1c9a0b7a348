// What bots cannot reach while a door is shut or a breakable is whole.
#include "navref/check/shut.h"

#include "navref/grow.h"
#include "navref/world/quake.h"

#include <string.h>

static const float ONE_OPENING = 128; // u; it may have two leaves, and several links

void nav_survey_add_shut(NavSurvey *survey, NavShut shut)
{
    if (shut.part != NAV_NO_PART && survey->world->parts[shut.part].contents & NAV_SHUT)
        NAV_APPEND(survey->shut, survey->shut_count, survey->failed, shut);
}

static bool opens_for_all(const NavWorld *world, uint32_t part)
{
    const NavQuakeMap *map = nav_world_quake(world);
    for (uint32_t i = 0; map && i < map->solid_count; i++) {
        const NavQuakeEntity *leader = &map->entities[map->entities[i].leader];
        if (map->entities[i].part == part)
            return leader->senses && !leader->locked;
    }
    return false;
}

// A waypoint graph has no floor to search, and bots walk its links in a straight line.
static void add_shut_links(NavSurvey *survey)
{
    float waist = survey->agent->height / 2;
    for (uint32_t i = 0; i < survey->mesh->link_count; i++) {
        const NavLink *link = &survey->mesh->links[i];
        if (link->to == NAV_NONE || link->kind == NAV_LINK_TELEPORT)
            continue;
        NavTrace trace = nav_world_trace(survey->world, (NavBox){0}, nav_raised(link->start, waist),
                                         nav_raised(link->end, waist), NAV_SHUT);
        if (trace.part != NAV_NO_PART && !opens_for_all(survey->world, trace.part))
            nav_survey_add_shut(
                survey, (NavShut){nav_raised(trace.end, -waist), trace.part, link->from, link->to});
    }
}

static bool is_one_opening(const NavWorld *world, const NavShut *a, const NavShut *b)
{
    return a->part == b->part || (nav_distance(a->position, b->position) < ONE_OPENING &&
                                  world->parts[a->part].contents == world->parts[b->part].contents);
}

// Marks the hops that the opening shuts, and takes its other entries out of the list.
static void close_opening(NavSurvey *survey, const NavShut *first, bool *closed)
{
    const NavHops *leaving = &survey->graph.leaving;
    memset(closed, 0, leaving->first[survey->mesh->area_count] * sizeof *closed);
    for (NavShut *shut = survey->shut; shut < survey->shut + survey->shut_count; shut++) {
        if (shut->part == NAV_NO_PART || !is_one_opening(survey->world, first, shut))
            continue;
        for (uint32_t i = leaving->first[shut->from]; i < leaving->first[shut->from + 1]; i++)
            closed[i] |= shut->from == shut->to || leaving->hops[i].to == shut->to;
        shut->part = NAV_NO_PART;
    }
}

// Bots plan through it all the same, so it holds them up even where there is another way.
static bool is_locked_for_good(const NavPart *part)
{
    return (part->contents & (NAV_LOCKED | NAV_SCRIPTED)) == NAV_LOCKED;
}

static void judge_opening(NavSurvey *survey, const NavShut *shut, const uint8_t *reached)
{
    const NavGraph *graph = &survey->graph;
    uint32_t largest = NAV_NONE, lost = 0;
    for (uint32_t area = 0; area < survey->mesh->area_count; area++) {
        if (reached[area] || !(graph->standing[area] & NAV_FROM_CORE))
            continue;
        lost++;
        if (largest == NAV_NONE || graph->shares[area] > graph->shares[largest])
            largest = area;
    }
    const NavPart *part = &survey->world->parts[shut->part];
    bool breaks = part->contents & NAV_BREAKABLE;
    NavSite site = nav_site_of_area(survey, shut->from);
    site.position = shut->position;
    site.extent = part->bounds;
    site.traffic = nav_min(site.traffic, survey->traffic.areas[shut->to]);
    survey->check = is_locked_for_good(part) ? &NAV_CHECK_LOCKED_DOOR : &NAV_CHECK_SHUT_OFF;
    if (is_locked_for_good(part))
        nav_survey_report(survey, lost ? NAV_ERROR : NAV_WARNING, site,
                          "the mesh leads from %s through a door that bots cannot open (%.80s)%s.",
                          nav_survey_area(survey, shut->from).text, part->name,
                          lost ? ", and there is no other way" : "");
    else if (lost)
        nav_survey_report(
            survey, NAV_NOTE, site,
            "every route from %s to %s passes the %s %.80s: while it is %s, %lu %s %s cut "
            "off.",
            nav_survey_area(survey, graph->home).text, nav_survey_area(survey, largest).text,
            breaks ? "breakable" : "door", part->name, breaks ? "whole" : "shut",
            (unsigned long)lost, lost == 1 ? survey->mesh->kind->noun : survey->mesh->kind->nouns,
            lost == 1 ? "is" : "are");
}

static void find_shut_off(NavSurvey *survey)
{
    const NavGraph *graph = &survey->graph;
    size_t areas = survey->mesh->area_count;
    if (!survey->mesh->kind->has_surface)
        add_shut_links(survey);
    bool *closed = calloc((size_t)graph->leaving.first[areas] + 1, sizeof *closed);
    uint8_t *reached = calloc(areas + 1, sizeof *reached);
    survey->failed |= !closed || !reached;
    for (uint32_t i = 0; closed && reached && i < survey->shut_count; i++) {
        NavShut shut = survey->shut[i];
        if (shut.part == NAV_NO_PART)
            continue;
        close_opening(survey, &shut, closed);
        memset(reached, 0, areas);
        survey->failed |= !nav_graph_reach_without(graph, graph->home, closed, reached);
        judge_opening(survey, &shut, reached);
    }
    free(closed);
    free(reached);
}

const NavCheck NAV_CHECK_SHUT_OFF = {
    .kind = "shut_off",
    .hint = "Nothing, if bots can open or break it. Otherwise give them another way.",
    .meshes = NAV_FOR_ANY_MESH,
    .needs_world = true,
    .run = find_shut_off,
};

const NavCheck NAV_CHECK_LOCKED_DOOR = {
    .kind = "locked_door",
    .hint = "Let a touch open the door, or delete the links through it.",
    .meshes = NAV_FOR_SURFACES,
    .needs_world = true,
    .stops_bots = true,
};
