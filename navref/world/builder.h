// Makes a world of convex solids and triangles. Begin a part, then add its shapes. Running out of
// memory sticks, and is reported once, by nav_world_finish.
#pragma once

#include "navref/world/quake.h"
#include "navref/world/shapes.h"

// A zeroed builder is empty and ready to use.
typedef struct {
    NavWorld world; // so far
    NavShapes shapes;
    bool part_is_empty; // the last one
    uint32_t device;    // of the parts that are begun now
    bool failed;
} NavWorldBuilder;

// Copies `name`. A part that gets no shape is left out of the world.
void nav_world_begin_part(NavWorldBuilder *builder, const char *name, uint32_t contents);

// The parts that are begun until the next call share a copy of `device`, or have none for NULL.
// A breakable always gets one.
void nav_world_use_device(NavWorldBuilder *builder, const NavDevice *device);

void nav_world_add_box(NavWorldBuilder *builder, NavBox box);

// The space behind all of `faces`, whose normals have length 1. Adds nothing and returns false
// when that is empty or open, or the faces are too many.
bool nav_world_add_convex(NavWorldBuilder *builder, const NavPlane *faces, uint32_t face_count);

// It stops bodies from both sides. Adds nothing and returns false when it has no area.
bool nav_world_add_triangle(NavWorldBuilder *builder, NavVec a, NavVec b, NavVec c);

// A whole part that no trace hits, such as a prop.
void nav_world_add_marker(NavWorldBuilder *builder, const char *name, uint32_t contents,
                          NavBox bounds);

// A drawn floor, anticlockwise from above. A world with any shows them in place of its solids'
// tops, which include the roof over the whole map.
void nav_world_add_floor(NavWorldBuilder *builder, const NavVec *corners, uint32_t corner_count);

void nav_world_add_spawn(NavWorldBuilder *builder, const char *name, NavVec position);

// Takes over `map`, once at most. Its entities' parts are added as markers.
void nav_world_add_quake(NavWorldBuilder *builder, NavQuakeMap *map);

// Both leave the builder empty. NULL means that memory ran out.
NavWorld *nav_world_finish(NavWorldBuilder *builder);
void nav_world_abandon(NavWorldBuilder *builder);
