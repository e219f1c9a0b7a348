#include "stats/filter/region.h"

#include <strings.h>

const char *const SHAPE_NAMES[] = {"box", "sphere", "areas", "near_ladder"};

enum { AXES = 3 };

static void cube_to_corners(Shape *shape)
{
    double half = shape->numbers.items[AXES] / 2;
    shape->numbers.count = AXES;
    for (size_t axis = 0; axis < AXES; axis++) {
        double center = shape->numbers.items[axis];
        shape->numbers.items[axis] = center - half;
        ARRAY_PUSH(shape->numbers, center + half);
    }
}

const char *shape_finish(Shape *shape)
{
    size_t count = shape->numbers.count;
    const double *numbers = shape->numbers.items;
    bool centered = count == AXES + 1 && numbers[AXES] > 0;
    switch (shape->kind) {
    case SHAPE_BOX:
        if (centered)
            cube_to_corners(shape);
        return centered || count == AXES + AXES
                   ? NULL
                   : "a box is a centre and a side (x, y, z, side) or two corners (six numbers)";
    case SHAPE_SPHERE:
        return centered ? NULL : "a sphere is a centre and a radius above 0 (x, y, z, radius)";
    case SHAPE_AREAS:
        return count ? NULL : "list the areas' ids, as the mesh numbers them";
    default:
        return count && numbers[0] > 0 ? NULL : "give a distance above 0, then any ladder ids";
    }
}

bool region_is_on(const Region *region, const char *map)
{
    return !region->map || strcasecmp(region->map, map) == 0;
}

bool region_needs_mesh(const Region *region)
{
    ARRAY_EACH(const Shape, shape, region->shapes) {
        if (shape->kind == SHAPE_AREAS || shape->kind == SHAPE_NEAR_LADDER)
            return true;
    }
    return false;
}

static bool between(float value, double a, double b)
{
    return value >= (float)fmin(a, b) && value <= (float)fmax(a, b);
}

static bool listed(const Shape *shape, size_t first, uint32_t id)
{
    for (size_t i = first; i < shape->numbers.count; i++) {
        if (shape->numbers.items[i] == id)
            return true;
    }
    return false;
}

static bool near_ladder(const Shape *shape, const NavMesh *mesh, NavVec point, float range)
{
    if (shape->numbers.count == 1)
        return nav_mesh_nearest_ladder(mesh, point, range).index != NAV_NONE;
    for (const NavLadder *ladder = mesh->ladders; ladder < mesh->ladders + mesh->ladder_count;
         ladder++) {
        NavVec along = nav_sub(ladder->top, ladder->bottom);
        float share = nav_dot(nav_sub(point, ladder->bottom), along) / nav_dot(along, along);
        NavVec nearest = nav_add(ladder->bottom, nav_scale(along, fminf(fmaxf(share, 0), 1)));
        if (listed(shape, 1, ladder->id) && nav_distance(point, nearest) <= range)
            return true;
    }
    return false;
}

static bool shape_contains(const Shape *shape, NavVec point, const Frame *frame,
                           const NavMesh *mesh)
{
    const double *n = shape->numbers.items;
    if (shape->kind == SHAPE_BOX)
        return between(point.x, n[0], n[3]) && between(point.y, n[1], n[4]) &&
               between(point.z, n[2], n[5]);
    if (shape->kind == SHAPE_SPHERE)
        return nav_distance(point, (NavVec){(float)n[0], (float)n[1], (float)n[2]}) <= n[AXES];
    NavVec inner = frame_in(frame, point);
    if (shape->kind == SHAPE_NEAR_LADDER)
        return near_ladder(shape, mesh, inner, frame_length_in(frame, n[0]));
    NavNearest area = nav_mesh_area_at(mesh, inner);
    return area.index != NAV_NONE && listed(shape, 0, mesh->areas[area.index].id);
}

bool region_contains(const Region *region, NavVec game_point, const Frame *frame,
                     const NavMesh *mesh)
{
    ARRAY_EACH(const Shape, shape, region->shapes) {
        if (shape_contains(shape, game_point, frame, mesh))
            return true;
    }
    return false;
}

void region_free(Region *region)
{
    ARRAY_EACH(Shape, shape, region->shapes)
        ARRAY_FREE(shape->numbers);
    ARRAY_FREE(region->shapes);
    free(region->name);
    free(region->map);
}
