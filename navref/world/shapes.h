// The collider of convex solids and triangles.
#pragma once

#include "navref/box_tree.h"
#include "navref/world/convex.h"
#include "navref/world/grid.h"
#include "navref/world/world.h"

typedef struct {
    NavVec corners[3], normal;
} NavTriangle;

// The part of `bounds` that is behind some planes: those of a NavConvex, or of a triangle.
typedef struct {
    NavBox bounds;
    uint32_t contents, part;
    uint32_t first, plane_count; // in `planes`
    uint32_t triangle;           // if it is one
    uint16_t face_count;
    bool is_triangle;
} NavShape;

typedef struct {
    NavShape *items;
    NavPlane *planes;
    NavTriangle *triangles;
    NavVec *floor_corners;
    uint32_t *floor_sizes;
    uint32_t count, plane_count, triangle_count, floor_corner_count, floor_count;
    NavBoxTree tree;
    NavGrid grid;
    struct NavQuakeMap *quake; // hulls besides the shapes, for nav_quake_collider; or NULL
} NavShapes;

extern const NavCollider nav_shapes_collider;

// NULL when the world has another collider.
static inline const NavShapes *nav_world_shapes(const NavWorld *world)
{
    return world->collider == &nav_shapes_collider ? world->shapes : NULL;
}

// Every face of a shape that is no triangle, those of its bounds first. Returns their count.
uint32_t nav_shape_faces(const NavShapes *shapes, const NavShape *solid,
                         NavPlane planes[NAV_BOX_FACES + NAV_MOST_FACES]);

NavTrace nav_shapes_trace(const NavWorld *world, const NavBox *hull, NavVec from, NavVec to,
                          uint32_t mask);

// One of the shapes alone.
NavTrace nav_shape_trace(const NavShapes *shapes, const NavShape *shape, NavBox hull, NavVec from,
                         NavVec to);

// Frees what `shapes` holds but its Quake map, and not `shapes`.
void nav_shapes_release(NavShapes *shapes);
