#include "navref/world/shapes.h"

#include <stdlib.h>

static const float ABOVE_FLOOR = 1;      // u at which a floor is tested for being buried
static const float NEARLY_CORNER = 0.9f; // of the way from its middle, where it is tested too

typedef struct {
    const NavShapes *shapes;
    NavVec point;
    uint32_t contents;
} Probe;

static void probe_shape(void *context, uint32_t index)
{
    Probe *probe = context;
    const NavShape *shape = &probe->shapes->items[index];
    if (shape->is_triangle || probe->point.z >= shape->bounds.max.z)
        return;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const NavPlane *face = &probe->shapes->planes[shape->first + i];
        if (nav_dot(face->normal, probe->point) >= face->distance)
            return;
    }
    probe->contents |= shape->contents;
}

static uint32_t contents_at(const NavWorld *world, NavVec point)
{
    Probe probe = {world->shapes, point, 0};
    NavBox at = {point, point};
    uint32_t near[NAV_GRID_MOST_ITEMS], count = nav_grid_list(&probe.shapes->grid, &at, near);
    if (count == NAV_GRID_CROWDED) {
        nav_box_tree_visit(&probe.shapes->tree, at, probe_shape, &probe);
        return probe.contents;
    }
    for (uint32_t i = 0; i < count; i++)
        if (nav_boxes_overlap(probe.shapes->items[near[i]].bounds, at))
            probe_shape(&probe, near[i]);
    return probe.contents;
}

static bool is_buried(const NavWorld *world, const NavVec *corners, uint32_t count)
{
    NavVec middle = {0};
    for (uint32_t i = 0; i < count; i++)
        middle = nav_along(middle, corners[i], 1 / (float)count);
    for (uint32_t i = 0; i <= count; i++) {
        NavVec sample = i < count ? nav_between(middle, corners[i], NEARLY_CORNER) : middle;
        if (!(contents_at(world, nav_raised(sample, ABOVE_FLOOR)) & NAV_BLOCKS_SIGHT))
            return false;
    }
    return true;
}

uint32_t nav_shape_faces(const NavShapes *shapes, const NavShape *solid,
                         NavPlane planes[NAV_BOX_FACES + NAV_MOST_FACES])
{
    nav_box_planes(solid->bounds, planes);
    for (uint32_t i = 0; i < solid->face_count; i++)
        planes[NAV_BOX_FACES + i] = shapes->planes[solid->first + i];
    return NAV_BOX_FACES + (uint32_t)solid->face_count;
}

static void visit_tops(const NavWorld *world, const NavShape *solid, NavFloorVisit *visit,
                       void *context)
{
    NavPlane planes[NAV_BOX_FACES + NAV_MOST_FACES];
    uint32_t plane_count = nav_shape_faces(world->shapes, solid, planes);
    for (uint32_t face = 0; face < plane_count; face++) {
        if (planes[face].normal.z < NAV_GROUND_NORMAL_Z)
            continue;
        NavVec corners[NAV_MOST_FACE_CORNERS];
        uint32_t count = nav_convex_face(planes, plane_count, face, corners);
        if (count && !is_buried(world, corners, count))
            visit(context, corners, count);
    }
}

static void visit_triangle(const NavWorld *world, const NavTriangle *triangle, NavFloorVisit *visit,
                           void *context)
{
    bool upward = triangle->normal.z > 0;
    const NavVec corners[] = {triangle->corners[0], triangle->corners[upward ? 1 : 2],
                              triangle->corners[upward ? 2 : 1]};
    if (fabsf(triangle->normal.z) >= NAV_GROUND_NORMAL_Z && !is_buried(world, corners, 3))
        visit(context, corners, 3);
}

static void visit_floors(const NavWorld *world, NavFloorVisit *visit, void *context)
{
    const NavShapes *shapes = world->shapes;
    for (uint32_t i = 0, first = 0; i < shapes->floor_count; first += shapes->floor_sizes[i++])
        visit(context, shapes->floor_corners + first, shapes->floor_sizes[i]);
    for (uint32_t i = 0; i < shapes->count; i++) {
        const NavShape *shape = &shapes->items[i];
        if (!(shape->contents & NAV_BLOCKS_SIGHT))
            continue;
        if (shape->is_triangle)
            visit_triangle(world, &shapes->triangles[shape->triangle], visit, context);
        else if (!shapes->floor_count)
            visit_tops(world, shape, visit, context);
    }
}

void nav_shapes_release(NavShapes *shapes)
{
    free(shapes->items);
    free(shapes->planes);
    free(shapes->triangles);
    free(shapes->floor_corners);
    free(shapes->floor_sizes);
    nav_box_tree_free(&shapes->tree);
    nav_grid_free(&shapes->grid);
}

static void free_shapes(void *shapes)
{
    nav_shapes_release(shapes);
    free(shapes);
}

const NavCollider nav_shapes_collider = {nav_shapes_trace, contents_at, visit_floors, NULL,
                                         free_shapes};
