#include "navref/mesh/rectangle.h"

#include "navref/box_tree.h"

static const float STEP_HEIGHT = 18;       // u
static const float WIDEST_WALKED_GAP = 38; // u

static float blend(float from, float to, float fraction)
{
    return from + (to - from) * fraction;
}

float nav_rectangle_height(const NavMesh *mesh, uint32_t area, NavVec point)
{
    const NavVec *corners = mesh->corners + mesh->areas[area].first_corner;
    NavVec size = nav_sub(corners[NAV_SOUTH_EAST], corners[NAV_NORTH_WEST]);
    if (size.x == 0 || size.y == 0)
        return corners[NAV_NORTH_EAST].z;
    float east = nav_clamp((point.x - corners[NAV_NORTH_WEST].x) / size.x, 0, 1);
    float south = nav_clamp((point.y - corners[NAV_NORTH_WEST].y) / size.y, 0, 1);
    return blend(blend(corners[NAV_NORTH_WEST].z, corners[NAV_NORTH_EAST].z, east),
                 blend(corners[NAV_SOUTH_WEST].z, corners[NAV_SOUTH_EAST].z, east), south);
}

NavVec nav_rectangle_closest(const NavMesh *mesh, uint32_t area, NavVec point)
{
    NavVec inside = nav_box_closest(&mesh->areas[area].bounds, point);
    return nav_at_height(inside, nav_rectangle_height(mesh, area, inside));
}

NavSide nav_rectangle_side_toward(const NavMesh *mesh, uint32_t from, uint32_t to)
{
    const NavBox *near = &mesh->areas[from].bounds, *far = &mesh->areas[to].bounds;
    const float clearance[] = {
        [NAV_NORTH] = near->min.y - far->max.y,
        [NAV_EAST] = far->min.x - near->max.x,
        [NAV_SOUTH] = far->min.y - near->max.y,
        [NAV_WEST] = near->min.x - far->max.x,
    };
    NavSide best = NAV_NORTH;
    for (NavSide side = NAV_EAST; side < NAV_NO_SIDE; side++) {
        if (clearance[side] > clearance[best])
            best = side;
    }
    return best;
}

static NavLinkKind kind_by_shape(NavVec start, NavVec end)
{
    float gap = nav_distance_across(start, end), rise = end.z - start.z;
    if (gap > WIDEST_WALKED_GAP && gap > fabsf(rise) / 2)
        return NAV_LINK_JUMP;
    if (fabsf(rise) <= STEP_HEIGHT)
        return NAV_LINK_WALK;
    return rise > 0 ? NAV_LINK_CLIMB : NAV_LINK_DROP;
}

NavLink nav_rectangle_link(const NavMesh *mesh, uint32_t from, uint32_t to, NavSide side)
{
    const NavBox *near = &mesh->areas[from].bounds;
    const NavBox *far = to == NAV_NONE ? near : &mesh->areas[to].bounds;
    NavVec start =
        nav_between(nav_box_closest(near, far->min), nav_box_closest(near, far->max), 0.5f);
    if (side == NAV_NORTH || side == NAV_SOUTH)
        start.y = side == NAV_NORTH ? near->min.y : near->max.y;
    else
        start.x = side == NAV_WEST ? near->min.x : near->max.x;
    start.z = nav_rectangle_height(mesh, from, start);
    NavVec end = to == NAV_NONE ? start : nav_rectangle_closest(mesh, to, start);
    return (NavLink){from, to, kind_by_shape(start, end), start, end, side};
}
