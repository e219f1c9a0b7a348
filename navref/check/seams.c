// Areas that lie side by side with no link, where the path from one to the other is long.
#include "navref/check/fit.h"
#include "navref/queue.h"

#include <stdlib.h>

static const float LONG_WAY = 800;    // u; about 20 m
static const float TOUCHING = 4;      // u between areas that leave no room for a wall
static const float PROP_REACH = 1024; // u from its origin to which a fence may run
static const float WIDEST_SEAM = 32;  // u, where the world shows that nothing stands in it
static const float END_INSET = NAV_METRES(1);

typedef struct {
    float length;
    NavVec arrival;
    uint32_t search; // that set these
} Node;

typedef struct {
    NavSurvey *survey;
    float gap; // u; the widest that counts
    Node *nodes;
    NavQueue open;
    uint32_t searches;

    NavVec probe;
    uint32_t found;             // the area under the probe
    NavBorderPoint first, last; // of the stretch that faces `other`
    uint32_t other;
} Seams;

// Enters each area at its nearest point, which is never much longer than the real path.
static float path_length(Seams *seams, uint32_t from, NavVec start, uint32_t to, NavVec end)
{
    const NavMesh *mesh = seams->survey->mesh;
    const NavHops *leaving = &seams->survey->graph.leaving;
    seams->nodes[from] = (Node){0, start, ++seams->searches};
    seams->open.count = 0;
    nav_queue_push(&seams->open, 0, from);
    while (seams->open.count) {
        NavOpen open = nav_queue_pop(&seams->open);
        Node here = seams->nodes[open.index];
        if (open.index == to)
            return here.length + nav_distance(here.arrival, end);
        for (uint32_t i = leaving->first[open.index];
             open.cost <= here.length && i < leaving->first[open.index + 1]; i++) {
            uint32_t area = leaving->hops[i].to;
            NavVec arrival = nav_mesh_closest_on_area(mesh, area, here.arrival);
            Node next = {here.length + nav_distance(here.arrival, arrival), arrival, here.search};
            if (seams->nodes[area].search == here.search &&
                seams->nodes[area].length <= next.length)
                continue;
            seams->nodes[area] = next;
            nav_queue_push(&seams->open, next.length, area);
        }
    }
    return 0; // an island or a trap, which is reported as that
}

static bool is_open(const Seams *seams, NavVec near, NavVec far)
{
    const NavSurvey *survey = seams->survey;
    if (!survey->world)
        return true;
    NavSpace space = nav_survey_space(survey);
    space.solids = NAV_BLOCKS_BODY | NAV_DOOR;
    space.jump = 0;
    NavStand from = nav_space_stand(&space, seams->first.area, near);
    NavStand to = nav_space_stand(&space, seams->other, far);
    return from.fits && to.fits &&
           nav_space_walk(&space, from.feet, to.feet).end == NAV_WAY_STRAIGHT;
}

static void judge_stretch(Seams *seams)
{
    NavSurvey *survey = seams->survey;
    float width = nav_distance(seams->first.point, seams->last.point), longest = LONG_WAY;
    if (seams->other == NAV_NONE || width < NAV_BORDER_STRIDE)
        return;
    NavSite site = nav_site_of_area(survey, seams->first.area);
    float inset = nav_min(END_INSET / width, 0.5f), apart = 0;
    for (int end = 0; end < (inset < 0.5f ? 2 : 1); end++) {
        NavVec at = nav_between(seams->first.point, seams->last.point, end ? 1 - inset : inset);
        NavVec out = seams->first.outward;
        NavVec near = nav_area_surface(survey->mesh, site.areas[0], nav_along(at, out, -END_INSET));
        NavVec far = nav_area_surface(survey->mesh, seams->other, nav_along(at, out, END_INSET));
        float length = is_open(seams, near, far)
                           ? path_length(seams, site.areas[0], near, seams->other, far)
                           : 0;
        if (length > longest) {
            longest = length;
            apart = nav_distance(near, far);
            site.position = at;
        }
    }
    site.areas[1] = seams->other;
    site.extent = (NavBox){site.position, site.position};
    site.traffic = nav_min(site.traffic, survey->traffic.areas[seams->other]);
    if (longest == LONG_WAY)
        return;
    // Source's areas run right up to a fence from both sides.
    bool sure = survey->world ? nav_world_nearest_part(survey->world, site.position, PROP_REACH,
                                                       NAV_PROP) == NAV_NO_PART
                              : !survey->mesh->kind->has_sides;
    nav_survey_report(
        survey, sure ? NAV_WARNING : NAV_NOTE, site,
        "%s lies beside %s with no link, so points %s apart are %s apart by path.%s",
        nav_survey_area(survey, site.areas[0]).text, nav_survey_area(survey, seams->other).text,
        nav_survey_length(survey, apart).text, nav_survey_length(survey, longest).text,
        sure ? "" : " A fence that snag cannot see may stand there.");
}

static void try_neighbour(void *context, uint32_t area)
{
    Seams *seams = context;
    const NavMesh *mesh = seams->survey->mesh;
    if (area < seams->found && nav_area_gap(mesh, area, seams->probe, 0) <= 0 &&
        fabsf(nav_area_surface(mesh, area, seams->probe).z - seams->probe.z) <=
            nav_survey_space(seams->survey).step)
        seams->found = area;
}

static void look_across(void *context, const NavBorderPoint *at)
{
    Seams *seams = context;
    seams->probe = nav_along(at->point, at->outward, seams->gap);
    seams->found = NAV_NONE;
    float step = nav_survey_space(seams->survey).step;
    nav_mesh_visit_areas(seams->survey->mesh,
                         (NavBox){nav_raised(seams->probe, -step), nav_raised(seams->probe, step)},
                         try_neighbour, seams);
    // The lower of the two areas reports their seam.
    uint32_t other = seams->found > at->area ? seams->found : NAV_NONE;
    if (other != seams->other || at->area != seams->last.area ||
        at->index != seams->last.index + 1) {
        judge_stretch(seams);
        seams->first = *at;
    }
    seams->other = other;
    seams->last = *at;
}

static void find_seams(NavSurvey *survey)
{
    // Beside a wall, eroded areas are two radii apart.
    float gap =
        nav_max(survey->world ? WIDEST_SEAM : TOUCHING, survey->subject->eroded.baked_radius);
    Seams seams = {survey, gap, calloc((size_t)survey->mesh->area_count + 1, sizeof(Node)),
                   .other = NAV_NONE};
    for (uint32_t area = 0; seams.nodes && area < survey->mesh->area_count; area++)
        nav_area_visit_border(survey->mesh, area, look_across, &seams);
    if (seams.nodes)
        judge_stretch(&seams);
    survey->failed |= !seams.nodes || seams.open.failed;
    free(seams.nodes);
    free(seams.open.items);
}

const NavCheck NAV_CHECK_LONG_WAY_ROUND = {
    .kind = "long_way_round",
    .hint = "Link the two areas, or move their corners together, unless a wall stands there.",
    .meshes = NAV_FOR_SURFACES,
    .group_radius = 512,
    .run = find_seams,
};
