// An agent's middle goes right up to the edge of an eroded mesh, so the edge must keep the agent's
// radius from every wall.
#include "navref/check/fit.h"

// Shares of the radius. A bake straightens its edges, which brings parts of them nearer to a wall.
static const float KEPT_IF_BAKED_FOR_IT = 0.5f, KEPT_OTHERWISE = 0.9f;
static const float FEELER = 0.5f; // u: half the width of the box that feels for the wall

typedef struct {
    NavSurvey *survey;
    NavSpace space;
    bool baked_for_it;
    uint32_t run, last_index; // of near points in a row, on one edge
    NavVec position;          // of the nearest in a run that is long enough
    float distance;
    uint32_t part;
} Margin;

static void feel_for_wall(void *context, const NavBorderPoint *at)
{
    Margin *margin = context;
    const NavSpace *space = &margin->space;
    float range = margin->survey->subject->eroded.radius *
                  (margin->baked_for_it ? KEPT_IF_BAKED_FOR_IT : KEPT_OTHERWISE);
    NavStand stand = nav_space_stand(space, at->area, at->point);
    NavVec feet = stand.fits ? stand.feet : at->point;
    NavBox chest = {{-FEELER, -FEELER, nav_min(space->jump, space->height - 1)},
                    {FEELER, FEELER, space->height}};
    NavTrace trace = nav_world_trace(space->world, chest, feet,
                                     nav_along(feet, at->outward, range - FEELER), space->solids);
    bool follows = at->index == margin->last_index + 1;
    margin->run = nav_trace_is_clear(trace) ? 0 : follows ? margin->run + 1 : 1;
    margin->last_index = at->index;
    float distance = trace.start_solid ? 0 : nav_distance(feet, trace.end) + FEELER;
    if (margin->run >= (margin->baked_for_it ? at->count : 2) && distance < margin->distance) {
        margin->position = at->point;
        margin->distance = distance;
        margin->part = trace.part;
    }
}

static void report(NavSurvey *survey, uint32_t area, const Margin *margin)
{
    NavSite site = nav_site_of_area(survey, area);
    site.position = margin->position;
    site.extent = (NavBox){site.position, site.position};
    nav_survey_report(survey, NAV_WARNING, site,
                      "the edge of %s is %s from %.80s, and the radius of %.40s is %s.%s",
                      nav_survey_area(survey, area).text,
                      nav_survey_length(survey, margin->distance).text,
                      nav_survey_part(survey, margin->part), survey->agent->name,
                      nav_survey_length(survey, survey->subject->eroded.radius).text,
                      margin->baked_for_it ? "" : " The whole mesh is baked for a smaller one.");
}

static void find_small_margins(NavSurvey *survey)
{
    const NavErosion *eroded = &survey->subject->eroded;
    bool baked_for_it = eroded->baked_radius >= KEPT_OTHERWISE * eroded->radius, reported = false;
    for (uint32_t area = 0; area < survey->mesh->area_count; area++) {
        Margin margin = {survey, nav_survey_space(survey), baked_for_it, .distance = INFINITY};
        if (!survey->explained[area])
            nav_area_visit_border(survey->mesh, area, feel_for_wall, &margin);
        if (margin.distance == INFINITY)
            continue;
        // A bake for a smaller agent is one fault, however many edges show it.
        if (reported && !baked_for_it)
            nav_survey_add_area(survey, area);
        else
            report(survey, area, &margin);
        reported = true;
    }
}

static bool is_eroded(const NavSubject *subject)
{
    return subject->eroded.radius > 0;
}

const NavCheck NAV_CHECK_SMALL_MARGIN = {
    .kind = "small_margin",
    .hint = "Bake the mesh again from this map, with an agent radius no less than the body's.",
    .meshes = NAV_FOR_POLYGONS,
    .suits = is_eroded,
    .needs_world = true,
    .stops_bots = true,
    .group_radius = 384,
    .run = find_small_margins,
};
