#include "navref/public/level.h"

#include "navref/mesh/builder.h"
#include "navref/world/builder.h"
#include "navref/world/from_mesh.h"

#include <stdlib.h>

static bool is_span(NavrefPoint least, NavrefPoint most)
{
    return nav_public_is_in_range(least) && nav_public_is_in_range(most) && least.x < most.x &&
           least.y < most.y;
}

static NavrefStatus check_mesh(const NavrefShapes *shapes)
{
    for (size_t i = 0; i < shapes->area_count; i++) {
        const NavrefArea *area = &shapes->areas[i];
        if (!is_span(area->north_west, area->south_east) ||
            !nav_public_is_in_range((NavrefPoint){0, area->north_east_z, area->south_west_z}))
            return NAVREF_BAD_AREA;
    }
    for (size_t i = 0; i < shapes->link_count; i++) {
        NavrefLink link = shapes->links[i];
        if (link.from >= shapes->area_count || link.to >= shapes->area_count ||
            link.from == link.to)
            return NAVREF_BAD_LINK;
    }
    return shapes->area_count ? NAVREF_OK : NAVREF_BAD_AREA;
}

static NavrefStatus check_solids(const NavrefShapes *shapes)
{
    for (size_t i = 0; i < shapes->box_count; i++) {
        const NavrefBox *box = &shapes->boxes[i];
        if (!is_span(box->min, box->max) || box->min.z >= box->max.z)
            return NAVREF_BAD_SOLID;
    }
    for (size_t i = 0; i < shapes->triangle_count; i++) {
        for (size_t corner = 0; corner < 3; corner++) {
            if (!nav_public_is_in_range(shapes->triangles[i].corners[corner]))
                return NAVREF_BAD_SOLID;
        }
    }
    return NAVREF_OK;
}

static NavMesh *build_mesh(const NavrefShapes *shapes)
{
    NavMeshBuilder builder = {0};
    for (size_t i = 0; i < shapes->area_count; i++) {
        const NavrefArea *area = &shapes->areas[i];
        NavBox span = {nav_from_public(area->north_west), nav_from_public(area->south_east)};
        const float heights[] = {span.min.z, area->north_east_z, span.max.z, area->south_west_z};
        nav_mesh_add_rectangle(&builder, (uint32_t)i + 1, span, heights, area->attributes);
    }
    for (size_t i = 0; i < shapes->link_count; i++)
        nav_mesh_join(&builder, (uint32_t)shapes->links[i].from, (uint32_t)shapes->links[i].to,
                      NAV_NO_SIDE);
    return nav_mesh_finish(&builder);
}

static NavWorld *build_world(const NavrefShapes *shapes, const NavMesh *mesh)
{
    if (!shapes->box_count && !shapes->triangle_count)
        return nav_world_from_mesh(mesh);
    NavWorldBuilder builder = {0};
    nav_world_begin_part(&builder, "boxes", NAV_SOLID);
    for (size_t i = 0; i < shapes->box_count; i++)
        nav_world_add_box(&builder, (NavBox){nav_from_public(shapes->boxes[i].min),
                                             nav_from_public(shapes->boxes[i].max)});
    nav_world_begin_part(&builder, "triangles", NAV_TERRAIN);
    for (size_t i = 0; i < shapes->triangle_count; i++) {
        const NavrefPoint *corners = shapes->triangles[i].corners;
        nav_world_add_triangle(&builder, nav_from_public(corners[0]), nav_from_public(corners[1]),
                               nav_from_public(corners[2]));
    }
    return nav_world_finish(&builder);
}

NavrefStatus navref_level_new(const NavrefShapes *shapes, NavrefLevel **level)
{
    *level = NULL;
    NavrefStatus status = check_mesh(shapes);
    if (status == NAVREF_OK)
        status = check_solids(shapes);
    if (status != NAVREF_OK)
        return status;
    NavrefLevel *made = calloc(1, sizeof *made);
    if (made)
        made->mesh = build_mesh(shapes);
    if (made && made->mesh)
        made->world = build_world(shapes, made->mesh);
    if (!made || !made->world) {
        navref_level_free(made);
        return NAVREF_NO_MEMORY;
    }
    *level = made;
    return NAVREF_OK;
}

void navref_level_free(NavrefLevel *level)
{
    if (!level)
        return;
    nav_world_free(level->world);
    nav_mesh_free(level->mesh);
    free(level);
}
