// Areas on which the world lets nobody stand. Each verdict must hold all over the area, or well
// inside it, since meshes cut corners and run a little into walls.
#include "navref/check/passage.h"
#include "navref/mesh/rectangle.h"

static const float PROP_RANGE = 192;   // u from a prop's origin within which it may be the floor
static const float PATCH_SPACING = 24; // u between the places at which part of an area is tried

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

// Narrows the site to the places inside the area's rim that have the fault. False for none.
static bool holds_in_part(const NavSurvey *survey, Fault *fault, NavSite *site)
{
    const NavMesh *mesh = survey->mesh;
    uint32_t area = site->areas[0], part;
    NavBox bounds = mesh->areas[area].bounds;
    NavVec size = nav_sub(bounds.max, bounds.min);
    int columns = (int)nav_min(size.x / PATCH_SPACING + 1, NAV_MOST_ROWS);
    int rows = (int)nav_min(size.y / PATCH_SPACING + 1, NAV_MOST_ROWS);
    float rim = nav_area_rim(mesh, area);
    bool found = false;
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        NavVec feet = {bounds.min.x + size.x * ((float)column + 0.5f) / (float)columns,
                       bounds.min.y + size.y * ((float)row + 0.5f) / (float)rows, bounds.min.z};
        if (nav_area_gap(mesh, area, feet, 0) > -rim)
            continue;
        feet = nav_area_surface(mesh, area, feet);
        if (!fault(survey, feet, &part))
            continue;
        site->extent =
            nav_box_union(found ? site->extent : (NavBox){feet, feet}, (NavBox){feet, feet});
        site->position = found ? site->position : feet;
        site->part = found ? site->part : part;
        found = true;
    }
    return found;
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

static bool has_floor_within(const NavSurvey *survey, NavVec feet, float depth)
{
    NavTrace trace =
        nav_world_trace(survey->world, nav_agent_hull(survey->agent, false), feet,
                        nav_raised(feet, -depth), NAV_BLOCKS_BODY | NAV_DOOR | NAV_WATER);
    return trace.fraction < 1 || trace.start_solid;
}

static bool is_over_nothing(const NavSurvey *survey, NavVec feet, uint32_t *part)
{
    *part = NAV_NO_PART;
    return !has_floor_within(survey, feet, survey->agent->crouch_height);
}

// An area may cut through uneven ground, so terrain is sought as far above it as below.
static bool is_over_hole(const NavSurvey *survey, NavVec feet, uint32_t *part)
{
    float reach = nav_max(survey->mesh->kind->on_height, survey->agent->height);
    *part = NAV_NO_PART;
    return !has_floor_within(survey, feet, reach) &&
           nav_world_trace(survey->world, (NavBox){0}, feet, nav_raised(feet, reach), NAV_TERRAIN)
                   .fraction == 1;
}

static bool is_on_steep_floor(const NavSurvey *survey, NavVec feet, uint32_t *part)
{
    float reach = survey->agent->crouch_height;
    NavTrace trace = nav_world_trace(survey->world, (NavBox){0}, nav_raised(feet, reach),
                                     nav_raised(feet, -reach), NAV_WALLS);
    *part = trace.part;
    return trace.fraction < 1 && !trace.start_solid && trace.normal.z < NAV_GROUND_NORMAL_Z;
}

static bool is_in_hurt(const NavSurvey *survey, NavVec feet, uint32_t *part)
{
    NavTrace trace =
        nav_world_trace(survey->world, nav_agent_hull(survey->agent, true), feet, feet, NAV_HURT);
    *part = trace.part;
    return trace.start_solid;
}

// For a patch it is not enough that the body's side touches the volume.
static bool is_well_in_hurt(const NavSurvey *survey, NavVec feet, uint32_t *part)
{
    NavBox column = {.max.z = survey->agent->crouch_height};
    NavTrace trace = nav_world_trace(survey->world, column, feet, feet, NAV_HURT);
    *part = trace.part;
    return trace.start_solid;
}

static bool may_have_unknown_floor(const NavSurvey *survey, NavVec feet)
{
    return nav_world_nearest_part(survey->world, feet, PROP_RANGE, NAV_PROP | NAV_MOVER) !=
           NAV_NO_PART;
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
        if (!may_have_unknown_floor(survey, site.position))
            nav_survey_report(survey, NAV_ERROR, site, "%s has no floor under it.",
                              nav_survey_area(survey, i).text);
    }
}

static void find_holes(NavSurvey *survey)
{
    for (uint32_t i = 0; i < survey->mesh->area_count; i++) {
        NavSite site = nav_site_of_area(survey, i);
        // A baked polygon has heights only at its corners, so only a level one says where the floor
        // is.
        bool is_rough = !survey->mesh->kind->has_sides &&
                        site.extent.max.z - site.extent.min.z > survey->agent->step_height;
        if (!survey->explained[i] && !is_rough && holds_in_part(survey, is_over_hole, &site) &&
            !may_have_unknown_floor(survey, site.position))
            nav_survey_report(survey, NAV_WARNING, site,
                              "%s spans a hole that %.40s can fall through.",
                              nav_survey_area(survey, i).text, survey->agent->name);
    }
}

static void find_areas_in_hurt(NavSurvey *survey)
{
    for (uint32_t i = 0; i < survey->mesh->area_count; i++) {
        NavSite site = nav_site_of_area(survey, i);
        bool all_over = holds_all_over(survey, i, is_in_hurt, &site.part);
        if (all_over || holds_in_part(survey, is_well_in_hurt, &site))
            nav_survey_report(survey, NAV_WARNING, site, "%s is %sin %.80s, which hurts.",
                              nav_survey_area(survey, i).text, all_over ? "" : "partly ",
                              nav_survey_part(survey, site.part));
    }
}

// From `low` to the highest link that leads on.
static float climb_across(const NavSurvey *survey, uint32_t area, float low)
{
    const NavArea *it = &survey->mesh->areas[area];
    float high = low;
    for (uint32_t i = it->first_link; i < it->first_link + it->link_count; i++)
        if (nav_subject_plans(survey->subject, &survey->mesh->links[i]))
            high = nav_max(high, survey->mesh->links[i].start.z);
    return high - low;
}

// A slope that is only gone down is sound, and so is one that a jump clears.
static void find_steep_slopes(NavSurvey *survey)
{
    const NavMesh *mesh = survey->mesh;
    float jump = nav_survey_space(survey).jump;
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        const NavLink *link = &mesh->links[i];
        if (!nav_subject_plans(survey->subject, link) || survey->explained[link->to] ||
            survey->explained[link->from] ||
            climb_across(survey, link->to, link->end.z) <= survey->agent->step_height)
            continue;
        NavSite site = nav_site_of_link(survey, i);
        bool goes_on = holds_all_over(survey, link->from, is_on_steep_floor, &site.part);
        float foot = goes_on ? mesh->areas[link->from].bounds.min.z : link->end.z;
        if (climb_across(survey, link->to, foot) <= jump ||
            !holds_all_over(survey, link->to, is_on_steep_floor, &site.part))
            continue;
        survey->explained[link->to] = true;
        nav_survey_report(
            survey, NAV_WARNING, site,
            "%s leads up %.80s, which is too steep to walk and too high for %.40s to jump.",
            nav_survey_area(survey, link->to).text, nav_survey_part(survey, site.part),
            survey->agent->name);
    }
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

const NavCheck NAV_CHECK_FLOOR_HOLE = {
    .kind = "floor_hole",
    .hint = "Cut the hole out of the mesh. If it is new, generate the mesh again.",
    .meshes = NAV_FOR_SURFACES,
    .needs_world = true,
    .group_radius = 384,
    .run = find_holes,
};

const NavCheck NAV_CHECK_TOO_STEEP = {
    .kind = "too_steep",
    .hint = "Delete the links that lead up the slope.",
    .meshes = NAV_FOR_RECTANGLES,
    .needs_world = true,
    .stops_bots = true,
    .group_radius = 192,
    .run = find_steep_slopes,
};
