#include "navref/world/builder.h"

#include "navref/grow.h"

#include <string.h>

static const float SMALLEST_TRIANGLE = 1e-4f; // square u

static char *copy_name(NavWorldBuilder *builder, const char *name)
{
    size_t size = strlen(name) + 1;
    char *copy = malloc(size);
    builder->failed |= !copy;
    return copy ? memcpy(copy, name, size) : NULL;
}

static void drop_empty_part(NavWorldBuilder *builder)
{
    if (builder->part_is_empty)
        free(builder->world.parts[--builder->world.part_count].name);
    builder->part_is_empty = false;
}

static uint32_t add_device(NavWorldBuilder *builder, NavDevice device)
{
    NAV_APPEND(builder->world.devices, builder->world.device_count, builder->failed, device);
    return builder->world.device_count;
}

void nav_world_use_device(NavWorldBuilder *builder, const NavDevice *device)
{
    builder->device = device ? add_device(builder, *device) : 0;
}

void nav_world_begin_part(NavWorldBuilder *builder, const char *name, uint32_t contents)
{
    drop_empty_part(builder);
    NavPart part = {.name = copy_name(builder, name),
                    .contents = contents,
                    .device = builder->device,
                    .first_shape = builder->shapes.count};
    if (contents & NAV_BREAKABLE && !part.device)
        part.device = add_device(builder, (NavDevice){.health = NAV_USUAL_HEALTH});
    NAV_APPEND(builder->world.parts, builder->world.part_count, builder->failed, part);
    if (builder->failed)
        free(part.name);
    builder->part_is_empty = !builder->failed;
}

static NavPart *extend_part(NavWorldBuilder *builder, NavBox bounds)
{
    NavPart *part = &builder->world.parts[builder->world.part_count - 1];
    part->bounds = builder->part_is_empty ? bounds : nav_box_union(part->bounds, bounds);
    builder->part_is_empty = false;
    return part;
}

static void add_shape(NavWorldBuilder *builder, NavShape shape, const NavPlane *planes)
{
    if (builder->failed)
        return;
    NavPart *part = extend_part(builder, shape.bounds);
    part->shape_count++;
    shape.contents = part->contents;
    shape.part = builder->world.part_count - 1;
    NavShapes *shapes = &builder->shapes;
    shape.first = shapes->plane_count;
    NAV_APPEND(shapes->items, shapes->count, builder->failed, shape);
    for (uint32_t i = 0; i < shape.plane_count; i++)
        NAV_APPEND(shapes->planes, shapes->plane_count, builder->failed, planes[i]);
}

void nav_world_add_box(NavWorldBuilder *builder, NavBox box)
{
    add_shape(builder, (NavShape){.bounds = box}, NULL);
}

bool nav_world_add_convex(NavWorldBuilder *builder, const NavPlane *faces, uint32_t face_count)
{
    NavConvex convex;
    if (face_count > NAV_MOST_FACES ||
        !nav_convex_make(faces, face_count, &convex, &builder->failed))
        return builder->failed;
    add_shape(builder,
              (NavShape){.bounds = convex.bounds,
                         .plane_count = convex.plane_count,
                         .face_count = (uint16_t)convex.face_count},
              convex.planes);
    free(convex.planes);
    return true;
}

bool nav_world_add_triangle(NavWorldBuilder *builder, NavVec a, NavVec b, NavVec c)
{
    NavShapes *shapes = &builder->shapes;
    NavVec normal = nav_cross(nav_sub(b, a), nav_sub(c, a));
    if (nav_length(normal) / 2 < SMALLEST_TRIANGLE)
        return false;
    NavTriangle triangle = {{a, b, c}, nav_unit(normal)};
    NavPlane planes[NAV_MOST_TRIANGLE_PLANES];
    NavShape shape = {.bounds = nav_box_around(triangle.corners, 3),
                      .plane_count = nav_triangle_planes(triangle.corners, triangle.normal, planes),
                      .triangle = shapes->triangle_count,
                      .is_triangle = true};
    add_shape(builder, shape, planes);
    NAV_APPEND(shapes->triangles, shapes->triangle_count, builder->failed, triangle);
    return true;
}

void nav_world_add_marker(NavWorldBuilder *builder, const char *name, uint32_t contents,
                          NavBox bounds)
{
    nav_world_begin_part(builder, name, contents);
    if (!builder->failed)
        extend_part(builder, bounds);
}

void nav_world_add_floor(NavWorldBuilder *builder, const NavVec *corners, uint32_t corner_count)
{
    NavShapes *shapes = &builder->shapes;
    for (uint32_t i = 0; i < corner_count; i++)
        NAV_APPEND(shapes->floor_corners, shapes->floor_corner_count, builder->failed, corners[i]);
    NAV_APPEND(shapes->floor_sizes, shapes->floor_count, builder->failed, corner_count);
}

void nav_world_add_spawn(NavWorldBuilder *builder, const char *name, NavVec position)
{
    NavSpawn spawn = {copy_name(builder, name), position};
    NAV_APPEND(builder->world.spawns, builder->world.spawn_count, builder->failed, spawn);
    if (builder->failed)
        free(spawn.name);
}

void nav_world_add_quake(NavWorldBuilder *builder, NavQuakeMap *map)
{
    builder->shapes.quake = map;
}

static NavBox shape_box(const void *shapes, uint32_t index)
{
    return ((const NavShapes *)shapes)->items[index].bounds;
}

static void list_special_parts(NavWorldBuilder *builder)
{
    NavWorld *world = &builder->world;
    for (uint32_t i = 0; i < world->part_count; i++)
        if (world->parts[i].device || world->parts[i].contents & (NAV_LADDER | NAV_WATER))
            NAV_APPEND(world->special_parts, world->special_count, builder->failed, i);
}

NavWorld *nav_world_finish(NavWorldBuilder *builder)
{
    drop_empty_part(builder);
    list_special_parts(builder);
    NavShapes *draft = &builder->shapes, *shapes = malloc(sizeof *shapes);
    NavWorld *world = malloc(sizeof *world);
    if (builder->failed || !shapes || !world ||
        !nav_box_tree_build(&draft->tree, draft->count, shape_box, draft) ||
        !nav_grid_build(&draft->grid, &draft->tree, shape_box, draft)) {
        free(shapes);
        free(world);
        nav_world_abandon(builder);
        return NULL;
    }
    *shapes = *draft;
    *world = builder->world;
    *builder = (NavWorldBuilder){0};
    world->collider = shapes->quake ? &nav_quake_collider : &nav_shapes_collider;
    world->shapes = shapes;
    for (uint32_t i = 0; i < world->part_count; i++) {
        NavBox bounds = world->parts[i].bounds;
        world->bounds = i ? nav_box_union(world->bounds, bounds) : bounds;
    }
    return world;
}

void nav_world_abandon(NavWorldBuilder *builder)
{
    nav_world_release(&builder->world);
    nav_quake_map_free(builder->shapes.quake);
    nav_shapes_release(&builder->shapes);
    *builder = (NavWorldBuilder){0};
}
