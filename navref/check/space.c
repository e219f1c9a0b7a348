#include "navref/check/space.h"

static const float SOLE = 1; // u: the thickness of the plate that feels for floor and ceiling
static const float LONG_STRIDE = 8; // u, of a straight walk
static const float MOST_STRIDES = 1 << 16;
static const float MOST_JUMPS = 16; // heights that are tried

static NavTrace sweep(const NavSpace *space, float bottom, float top, NavVec from, NavVec to)
{
    float half = space->width / 2;
    return nav_world_trace(space->world, (NavBox){{-half, -half, bottom}, {half, half, top}}, from,
                           to, space->solids);
}

// Comes down from `above` on a floor no lower than `lowest`. Without one, the feet are at `hover`.
static NavStand settle(const NavSpace *space, NavVec above, float lowest, float hover)
{
    NavTrace down = sweep(space, 0, SOLE, above, nav_at_height(above, lowest));
    if (down.start_solid)
        return (NavStand){.feet = above, .part = down.part};
    NavStand stand = {.has_floor = down.fraction < 1, .feet = down.end};
    if (!stand.has_floor)
        stand.feet.z = nav_clamp(hover, lowest, above.z);
    NavTrace up = sweep(space, 0, SOLE, stand.feet, nav_raised(stand.feet, space->height - SOLE));
    stand.headroom = up.end.z + SOLE - stand.feet.z;
    stand.fits = stand.headroom > space->height - NAV_SPACE_HAIR;
    stand.part = up.part;
    return stand;
}

// Areas cut through stairs and rolling ground, the more so the less level they are.
static float height_error(const NavSpace *space, uint32_t area)
{
    const NavBox *bounds = &space->mesh->areas[area].bounds;
    return nav_min(space->step + bounds->max.z - bounds->min.z, space->mesh->kind->on_height);
}

NavVec nav_space_floor(const NavSpace *space, uint32_t area, NavVec point)
{
    return nav_raised(nav_area_surface(space->mesh, area, point), -space->mesh_rise);
}

NavStand nav_space_stand(const NavSpace *space, uint32_t area, NavVec point)
{
    point.z = nav_space_floor(space, area, point).z;
    // Near the area first, so that a thin body does not drop between the planks of a bridge.
    float reach = space->mesh->kind->on_height, lowest = point.z - reach;
    NavVec above = nav_raised(point, space->step);
    NavStand near = settle(space, above, point.z - height_error(space, area), point.z);
    NavStand first = near.has_floor ? near : settle(space, above, lowest, point.z), stand = first;
    if (near.fits && first.has_floor)
        return near;
    // Triangles have no inside, so with no floor below, the ground may be above.
    float highest = first.has_floor || first.headroom == 0 ? height_error(space, area) : reach;
    for (int steps = 2; !(stand.fits && stand.has_floor); steps++) {
        if ((float)(steps - 1) * space->step > highest)
            return first;
        stand = settle(space, nav_raised(point, (float)steps * space->step), lowest, point.z);
    }
    return stand;
}

NavStand nav_space_move(const NavSpace *space, NavVec from, NavVec to, float lowest)
{
    to.z = from.z;
    NavTrace ahead = sweep(space, space->step, space->height - NAV_SPACE_HAIR, from, to);
    NavStand stand = settle(space, nav_raised(to, space->step), lowest, from.z);
    if (nav_trace_is_clear(ahead) && stand.fits)
        return stand;
    // A thin beam may be all that is in the way.
    NavVec beyond = nav_along(ahead.end, nav_heading(from, to), SOLE);
    NavStand stopped =
        stand.fits ? settle(space, nav_raised(beyond, space->step), lowest, from.z) : stand;
    stopped.fits = false;
    stopped.part = nav_trace_is_clear(ahead) ? stand.part : ahead.part;
    float step = nav_max(space->step, space->jump / MOST_JUMPS);
    for (int steps = 2; (float)(steps - 1) * step < space->jump; steps++) {
        float rise = nav_min((float)steps * step, space->jump);
        NavTrace up = sweep(space, 0, space->jumping_height, from, nav_raised(from, rise));
        NavVec over = nav_at_height(to, up.end.z);
        if (nav_trace_is_clear(sweep(space, 0, space->jumping_height, up.end, over))) {
            stand = settle(space, over, lowest, from.z);
            if (stand.fits)
                return stand;
        }
        if (!nav_trace_is_clear(up))
            break;
    }
    return stopped;
}

NavWay nav_space_sweep(const NavSpace *space, NavVec from, NavVec to)
{
    NavTrace trace = sweep(space, 0, space->height - NAV_SPACE_HAIR, from, to);
    return (NavWay){nav_trace_is_clear(trace) ? NAV_WAY_STRAIGHT : NAV_WAY_NONE,
                    trace.start_solid ? from : trace.end, trace.part, 0};
}

NavWay nav_space_walk(const NavSpace *space, NavVec from, NavVec to)
{
    NavWay way = {NAV_WAY_STRAIGHT, from, NAV_NO_PART, 0};
    if (nav_trace_is_clear(sweep(space, space->step, space->height - NAV_SPACE_HAIR, from, to)))
        return way;
    float strides = ceilf(nav_min(nav_distance_across(from, to) / LONG_STRIDE, MOST_STRIDES));
    float lowest = nav_min(from.z, to.z) - space->step;
    for (int i = 1; (float)i <= strides; i++) {
        NavStand next =
            nav_space_move(space, way.stop, nav_between(from, to, (float)i / strides), lowest);
        if (!next.fits)
            return (NavWay){NAV_WAY_NONE, way.stop, next.part, next.headroom};
        way.stop = next.feet;
    }
    // It may have ended under the place, or over it.
    NavTrace rest = sweep(space, space->step, space->step + SOLE, way.stop, to);
    if (!nav_trace_is_clear(rest))
        way = (NavWay){NAV_WAY_NONE, way.stop, rest.part, 0};
    return way;
}

NavStand nav_space_stand_at(const NavSpace *space, NavVec feet, float lowest)
{
    return settle(space, nav_raised(feet, SOLE), lowest, feet.z);
}

bool nav_space_is_level_with(const NavSpace *space, uint32_t area, NavVec feet)
{
    // The area may lie on something that the world lacks.
    NavVec level = nav_at_height(feet, nav_space_floor(space, area, feet).z);
    return fabsf(level.z - feet.z) <= height_error(space, area) + space->step ||
           nav_trace_is_clear(sweep(space, space->step, space->step + SOLE, feet, level));
}
