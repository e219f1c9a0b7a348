// Areas on which the world lets nobody stand. Each verdict must hold all over the area, since
// meshes cut corners and run a little into walls.
#include "navref/check/fit.h"
#include "navref/mesh/rectangle.h"

static const float PROP_RANGE = 192; // u from a prop's origin within which it may be the floor

typedef bool Fault(const NavSurvey *survey, NavVec feet, uint32_t *part);

// Tries the centre, and half-way from there to each corner.
static bool holds_all_over(const NavSurvey *survey, uint32_t index, Fault *fault, uint32_t *part)
{
    const NavArea *area = &survey->mesh->areas[index];
    for (uint32_t i = 0; i <= area->corner_count; i++) {
        NavVec feet = area->center;
        if (i < area->corner_count)
            feet = nav_between(feet, survey->mesh->corners[area->first_corner + i], 0.5f);
        if (survey->mesh->kind->has_sides)
            feet = nav_rectangle_closest(survey->mesh, index, feet);
        if (!fault(survey, feet, part))
            return false;
    }
    return true;
}

// Breakables and movers get out of the way. On stairs an area may lie well under the treads.
static bool is_in_solid(const NavSurvey *survey, NavVec feet, uint32_t *part)
{
    NavVec waist = nav_raised(feet, survey->agent->height / 2);
    NavBox speck = nav_box_grown((NavBox){0}, 1);
    NavTrace trace = nav_world_trace(survey->world, speck, waist, waist, NAV_WALLS & ~NAV_TERRAIN);
    *part = trace.part;
    return trace.start_solid;
}

static bool is_over_nothing(const NavSurvey *survey, NavVec feet, uint32_t *part)
{
    const NavAgent *agent = survey->agent;
    NavTrace trace = nav_world_trace(survey->world, nav_agent_hull(agent, false), feet,
                                     nav_raised(feet, -agent->crouch_height),
                                     NAV_BLOCKS_BODY | NAV_DOOR | NAV_WATER);
    *part = NAV_NO_PART;
    return trace.fraction == 1 && !trace.start_solid;
}

static bool is_in_hurt(const NavSurvey *survey, NavVec feet, uint32_t *part)
{
    NavTrace trace =
        nav_world_trace(survey->world, nav_agent_hull(survey->agent, true), feet, feet, NAV_HURT);
    *part = trace.part;
    return trace.start_solid;
}

static void find_areas_in_solid(NavSurvey *survey)
{
    uint32_t part;
    for (uint32_t i = 0; i < survey->mesh->area_count; i++) {
        if (!holds_all_over(survey, i, is_in_solid, &part))
            continue;
        survey->explained[i] = true;
        nav_survey_report(survey, NAV_ERROR, nav_site_of_area(survey, i), "%s is inside %.80s.",
                          nav_survey_area(survey, i).text, nav_survey_part(survey, part));
    }
}

static void find_no_floor(NavSurvey *survey)
{
    uint32_t part;
    for (uint32_t i = 0; i < survey->mesh->area_count; i++) {
        if (!holds_all_over(survey, i, is_over_nothing, &part))
            continue;
        survey->explained[i] = true;
        NavSite site = nav_site_of_area(survey, i);
        part =
            nav_world_nearest_part(survey->world, site.position, PROP_RANGE, NAV_PROP | NAV_MOVER);
        if (part == NAV_NO_PART)
            nav_survey_report(survey, NAV_ERROR, site, "%s has no floor under it.",
                              nav_survey_area(survey, i).text);
    }
}

static void find_areas_in_hurt(NavSurvey *survey)
{
    uint32_t part;
    for (uint32_t i = 0; i < survey->mesh->area_count; i++)
        if (holds_all_over(survey, i, is_in_hurt, &part))
            nav_survey_report(survey, NAV_WARNING, nav_site_of_area(survey, i),
                              "%s is in %.80s, which hurts.", nav_survey_area(survey, i).text,
                              nav_survey_part(survey, part));
}

const NavCheck NAV_CHECK_AREA_IN_SOLID = {
    .kind = "area_in_solid",
    .hint = "Delete the area. If there are many, the mesh is for another version of the map.",
    .meshes = NAV_FOR_SURFACES,
    .needs_world = true,
    .fills_areas = true,
    .group_radius = 384,
    .run = find_areas_in_solid,
};

const NavCheck NAV_CHECK_NO_FLOOR = {
    .kind = "no_floor",
    .hint = "Delete the area or lower it. If there are many, the mesh is for another version of "
            "the map.",
    .meshes = NAV_FOR_SURFACES,
    .needs_world = true,
    .fills_areas = true,
    .group_radius = 384,
    .run = find_no_floor,
};

const NavCheck NAV_CHECK_IN_HURT = {
    .kind = "in_hurt",
    .hint = "Delete the area, or mark it to be avoided.",
    .meshes = NAV_FOR_SURFACES,
    .needs_world = true,
    .fills_areas = true,
    .group_radius = 512,
    .run = find_areas_in_hurt,
};
