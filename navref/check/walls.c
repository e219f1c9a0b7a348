// Links that pass through a wall: no line across them is clear, at any place along the shared edge
// or at any height that a body could pass.
#include "navref/box_tree.h"
#include "navref/check/limits.h"
#include "navref/check/survey.h"
#include "navref/mesh/rectangle.h"

enum { WALLS = NAV_SOLID | NAV_TERRAIN | NAV_CLIP | NAV_FIXTURE };

static const float PLACES[] = {0, -0.4f, 0.4f, -0.2f, 0.2f}; // of the edge's width, from its middle
static const float HEIGHTS[] = {0.5f, 1, 1.5f};              // of the body's, above the higher end

// From one end of the shared edge to the other; zero when the mesh does not say.
static NavVec edge_of(const NavMesh *mesh, const NavLink *link)
{
    if (!mesh->kind->has_sides)
        return (NavVec){0};
    const NavBox *near = &mesh->areas[link->from].bounds, *far = &mesh->areas[link->to].bounds;
    NavVec shared = nav_sub(nav_box_closest(near, far->max), nav_box_closest(near, far->min));
    bool along_x = link->side == NAV_NORTH || link->side == NAV_SOUTH;
    return (NavVec){along_x ? shared.x : 0, along_x ? 0 : shared.y, 0};
}

// Up to half a body inside the area, so that a wall on the very edge is crossed.
static NavVec step_inside(const NavSurvey *survey, uint32_t area, NavVec point, NavVec inward)
{
    const NavMesh *mesh = survey->mesh;
    NavVec to_center = nav_at_height(nav_sub(mesh->areas[area].center, point), 0);
    if (!mesh->kind->has_sides)
        inward = nav_unit(to_center);
    float depth = nav_clamp(nav_dot(to_center, inward), 0, survey->agent->width / 2);
    return nav_along(point, inward, depth);
}

// The part in the way, or NAV_NO_PART. A link with an end in solid is area_in_solid's to report.
static uint32_t wall_across(const NavSurvey *survey, const NavLink *link)
{
    NavVec edge = edge_of(survey->mesh, link), outward = nav_side_direction(link->side);
    NavVec from = step_inside(survey, link->from, link->start, nav_scale(outward, -1));
    NavVec to = step_inside(survey, link->to, link->end, outward);
    uint32_t wall = NAV_NO_PART;
    for (size_t i = 0; i < sizeof PLACES / sizeof *PLACES; i++) {
        for (size_t j = 0; j < sizeof HEIGHTS / sizeof *HEIGHTS; j++) {
            float z = nav_max(from.z, to.z) + HEIGHTS[j] * survey->agent->crouch_height;
            NavVec a = nav_at_height(nav_along(from, edge, PLACES[i]), z);
            NavVec b = nav_at_height(nav_along(to, edge, PLACES[i]), z);
            NavTrace trace = nav_world_trace(survey->world, (NavBox){0}, a, b, WALLS);
            if (trace.start_solid || nav_world_contents(survey->world, b) & WALLS)
                continue;
            if (trace.fraction == 1)
                return NAV_NO_PART;
            wall = wall == NAV_NO_PART ? trace.part : wall;
        }
    }
    return wall;
}

static void find_links_through_walls(NavSurvey *survey)
{
    for (uint32_t i = 0; i < survey->mesh->link_count; i++) {
        const NavLink *link = &survey->mesh->links[i];
        // In other meshes, any link but a walk is one that the game has its own way to cross.
        bool on_foot = survey->mesh->kind->has_sides || link->kind == NAV_LINK_WALK;
        if (!on_foot || !nav_subject_plans(survey->subject, link))
            continue;
        uint32_t wall = wall_across(survey, link);
        if (wall != NAV_NO_PART)
            nav_survey_report(
                survey, survey->graph.standing[link->from] & NAV_FROM_CORE ? NAV_ERROR : NAV_NOTE,
                nav_site_of_link(survey, i), "the link from %s to %s passes through %.80s.",
                nav_survey_area(survey, link->from).text, nav_survey_area(survey, link->to).text,
                nav_survey_part(survey, wall));
    }
}

const NavCheck NAV_CHECK_THROUGH_WALL = {
    .kind = "through_wall",
    .hint = "Delete the link, or split the areas so that they meet only at the opening.",
    .meshes = NAV_FOR_SURFACES,
    .needs_world = true,
    .group_radius = 192,
    .run = find_links_through_walls,
};
