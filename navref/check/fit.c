// Holds every area, link and ladder against the space in which the body fits.
#include "navref/check/fit.h"

#include "navref/check/limits.h"
#include "navref/mesh/tile_set.h"

#include <stdlib.h>

static const float BAKED_HEADROOM =
    0.85f; // of its agent's height, which a bake rounds to whole cells

NavSpace nav_survey_space(const NavSurvey *survey)
{
    const NavSubject *subject = survey->subject;
    const NavAgent *agent = survey->agent;
    NavSpace space = {survey->world, survey->mesh, .solids = NAV_WALLS};
    if (subject->eroded.radius > 0) {
        space.width = NAV_SPACE_STRIDE;
        space.height = nav_max(subject->eroded.height * BAKED_HEADROOM, NAV_SPACE_STRIDE);
        space.jumping_height = space.height / 2;
        space.step = space.height / 4;
        // Another engine's polygons state no climb, so it is the agent's, with no bake to allow
        // for.
        space.jump = survey->mesh->tiles && survey->mesh->tiles->foreign
                         ? nav_max(agent->step_height, 2 * space.step)
                         : subject->eroded.climb + space.step;
        return space;
    }
    // The search would miss an opening that is less than a stride wider than the body.
    space.width = nav_max(agent->width - NAV_SPACE_STRIDE, NAV_SPACE_STRIDE);
    space.height = agent->height;
    space.jumping_height = agent->crouch_height;
    space.step = nav_clamp(agent->step_height, NAV_SPACE_STRIDE, agent->crouch_height / 2);
    space.jump = nav_subject_nextbot(subject) ? nav_subject_nextbot(subject)->max_jump : space.step;
    return space;
}

static void find_misfits(NavSurvey *survey)
{
    const NavMesh *mesh = survey->mesh;
    NavWay *obstacles = calloc((size_t)mesh->area_count + 1, sizeof *obstacles);
    survey->failed |= !obstacles;
    if (!obstacles)
        return;
    for (uint32_t i = 0; i < mesh->area_count && !survey->failed; i++)
        if (!survey->explained[i])
            nav_fit_area(survey, i, &obstacles[i]);
    nav_fit_links(survey, obstacles);
    for (uint32_t i = 0; i < mesh->ladder_count; i++)
        nav_fit_ladder(survey, i);
    for (uint32_t i = 0; i < mesh->area_count; i++)
        if (obstacles[i].end == NAV_WAY_ROUND && !survey->explained[i])
            nav_report_obstacle(survey, i, &obstacles[i]);
    free(obstacles);
}

#define FIT_CHECK(name, shapes, advice) \
    .kind = (name), .hint = (advice), .meshes = (shapes), .needs_world = true, .stops_bots = true

const NavCheck NAV_CHECK_AREA_CUT = {
    FIT_CHECK("area_cut", NAV_FOR_SURFACES,
              "Split the area at the wall. If the wall is new, generate the mesh again."),
    .group_radius = 192, .run = find_misfits};

const NavCheck NAV_CHECK_THROUGH_WALL = {
    FIT_CHECK("through_wall", NAV_FOR_SURFACES,
              "Delete the link, or split the areas so that they meet only at the opening."),
    .group_radius = 192};

const NavCheck NAV_CHECK_OBSTACLE = {
    FIT_CHECK("obstacle", NAV_FOR_SURFACES,
              "Cut a hole in the mesh for it. If it is new, generate the mesh again."),
    .group_radius = 192};

const NavCheck NAV_CHECK_LOW_CEILING = {
    FIT_CHECK("low_ceiling", NAV_FOR_SURFACES,
              "Mark the area for crouching if a crouched body fits; otherwise delete it."),
    .group_radius = 192};

const NavCheck NAV_CHECK_TOO_NARROW = {
    FIT_CHECK("too_narrow", NAV_FOR_RECTANGLES,
              "Take the mesh out of the gap, or widen it in the map."),
    .group_radius = 192};

const NavCheck NAV_CHECK_TOO_HIGH = {FIT_CHECK("too_high", NAV_FOR_RECTANGLES,
                                               "Delete the sloping area and link the floors "
                                               "directly, so that the planner sees the height."),
                                     .group_radius = 192};

const NavCheck NAV_CHECK_BLOCKED_EXIT = {
    FIT_CHECK("blocked_exit", NAV_FOR_RECTANGLES,
              "Connect that end of the ladder to an area that a climber can step onto."),
    .of_ladders = true, .group_radius = 96};

const NavCheck NAV_CHECK_BLOCKED_LADDER = {
    FIT_CHECK("blocked_ladder", NAV_FOR_RECTANGLES,
              "Delete the ladder from the mesh, or clear the way up it in the map."),
    .of_ladders = true};
