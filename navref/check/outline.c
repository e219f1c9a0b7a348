#include "navref/check/outline.h"

#include "navref/mesh/rectangle.h"

static const float WIDEST_RIM = 12;  // u: half the grid of Source's generator
static const float JUST_OUTSIDE = 1; // u

enum { LEAST_EDGE_POINTS = 3, MOST_EDGE_POINTS = 256 };

// The level unit normal that points out through the edge from this corner to the next.
static NavVec area_outward(const NavMesh *mesh, uint32_t area, uint32_t corner)
{
    NavVec along =
        nav_heading(nav_area_corner(mesh, area, corner), nav_area_corner(mesh, area, corner + 1));
    return (NavVec){along.y, -along.x, 0};
}

float nav_area_gap(const NavMesh *mesh, uint32_t area, NavVec point, float half)
{
    const NavBox *bounds = &mesh->areas[area].bounds;
    float gap = nav_max(nav_max(bounds->min.x - point.x, point.x - bounds->max.x),
                        nav_max(bounds->min.y - point.y, point.y - bounds->max.y)) -
                half;
    for (uint32_t i = 0; !mesh->kind->has_sides && i < mesh->areas[area].corner_count; i++) {
        NavVec outward = area_outward(mesh, area, i);
        float reach = fabsf(outward.x) + fabsf(outward.y);
        if (reach > 0)
            gap = nav_max(gap, nav_dot(outward, nav_sub(point, nav_area_corner(mesh, area, i))) -
                                   half * reach);
    }
    return gap;
}

float nav_area_rim(const NavMesh *mesh, uint32_t area)
{
    return nav_clamp(-nav_area_gap(mesh, area, mesh->areas[area].center, 0), 0, WIDEST_RIM);
}

NavVec nav_area_surface(const NavMesh *mesh, uint32_t area, NavVec point)
{
    if (mesh->kind->has_sides)
        return nav_rectangle_closest(mesh, area, point);
    // On a slope the nearest point is off to one side, by less each time.
    NavVec near = mesh->areas[area].center;
    for (int i = 0; i < 3; i++)
        near = nav_mesh_closest_on_area(mesh, area, nav_at_height(point, near.z));
    return nav_area_gap(mesh, area, point, 0) <= 0 ? nav_at_height(point, near.z) : near;
}

bool nav_area_clip(const NavMesh *mesh, uint32_t area, float inset, NavVec *from, NavVec *to)
{
    float enter = 0, leave = 1;
    for (uint32_t i = 0; i < mesh->areas[area].corner_count; i++) {
        NavVec outward = area_outward(mesh, area, i), corner = nav_area_corner(mesh, area, i);
        float a = nav_dot(outward, nav_sub(*from, corner)) + inset;
        float b = nav_dot(outward, nav_sub(*to, corner)) + inset;
        if (nav_length(outward) == 0 || (a <= 0 && b <= 0))
            continue;
        if (a > 0 && b > 0)
            return false;
        if (a > 0)
            enter = nav_max(enter, a / (a - b));
        else
            leave = nav_min(leave, a / (a - b));
    }
    NavVec start = *from;
    *from = nav_between(start, *to, enter);
    *to = nav_between(start, *to, leave);
    return enter < leave;
}

static bool leads_to_neighbour(const NavMesh *mesh, uint32_t area, NavVec outside)
{
    const NavArea *it = &mesh->areas[area];
    for (uint32_t i = it->first_link; i < it->first_link + it->link_count; i++) {
        uint32_t next = mesh->links[i].to;
        if (next != NAV_NONE && nav_area_gap(mesh, next, outside, 0) < JUST_OUTSIDE / 2)
            return true;
    }
    return false;
}

void nav_area_visit_border(const NavMesh *mesh, uint32_t area,
                           void (*visit)(void *context, const NavBorderPoint *point), void *context)
{
    for (uint32_t i = 0; i < mesh->areas[area].corner_count; i++) {
        NavVec start = nav_area_corner(mesh, area, i), end = nav_area_corner(mesh, area, i + 1);
        float length = nav_distance_across(start, end);
        NavBorderPoint at = {area, .outward = area_outward(mesh, area, i),
                             .count = (uint32_t)nav_clamp(length / NAV_BORDER_STRIDE,
                                                          LEAST_EDGE_POINTS, MOST_EDGE_POINTS)};
        for (; length > JUST_OUTSIDE && at.index < at.count; at.index++) {
            at.point = nav_between(start, end, ((float)at.index + 0.5f) / (float)at.count);
            if (!leads_to_neighbour(mesh, area, nav_along(at.point, at.outward, JUST_OUTSIDE)))
                visit(context, &at);
        }
    }
}
