#include "navref/world/from_mesh.h"

#include "navref/mesh/rectangle.h"
#include "navref/world/builder.h"

#include <stdio.h>

static const float LADDER_DEPTH = 2; // u

static void begin_numbered(NavWorldBuilder *builder, const char *kind, uint32_t id,
                           uint32_t contents)
{
    char name[32];
    snprintf(name, sizeof name, "%s %u", kind, id);
    nav_world_begin_part(builder, name, contents);
}

// An area's heights are those of feet at rest, which keep a gap from the floor.
static void add_sheet(NavWorldBuilder *builder, const NavVec *corners, uint32_t count)
{
    for (uint32_t i = 2; i < count; i++)
        nav_world_add_triangle(builder, nav_raised(corners[0], -NAV_TRACE_GAP),
                               nav_raised(corners[i - 1], -NAV_TRACE_GAP),
                               nav_raised(corners[i], -NAV_TRACE_GAP));
}

static void add_bridge(NavWorldBuilder *builder, const NavMesh *mesh, const NavLink *link)
{
    if (link->kind != NAV_LINK_WALK || nav_distance_across(link->start, link->end) == 0)
        return;
    const NavBox *far = &mesh->areas[link->to].bounds;
    NavVec first = nav_rectangle_closest(mesh, link->from, far->min);
    NavVec last = nav_rectangle_closest(mesh, link->from, far->max);
    const NavVec corners[] = {first, last, nav_rectangle_closest(mesh, link->to, last),
                              nav_rectangle_closest(mesh, link->to, first)};
    add_sheet(builder, corners, 4);
}

static void add_ladder(NavWorldBuilder *builder, const NavLadder *ladder)
{
    NavVec out = ladder->normal, side = {-out.y, out.x, 0};
    float front = nav_dot(out, ladder->bottom), middle = nav_dot(side, ladder->bottom);
    const NavPlane faces[] = {
        {out, front},
        {nav_scale(out, -1), LADDER_DEPTH - front},
        {side, ladder->width / 2 + middle},
        {nav_scale(side, -1), ladder->width / 2 - middle},
        {{0, 0, 1}, ladder->top.z - NAV_TRACE_GAP},
        {{0, 0, -1}, -ladder->bottom.z},
    };
    begin_numbered(builder, "ladder", ladder->id, NAV_SOLID | NAV_LADDER);
    nav_world_add_convex(builder, faces, NAV_BOX_FACES);
}

NavWorld *nav_world_from_mesh(const NavMesh *mesh)
{
    NavWorldBuilder builder = {.world.approximated = true};
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        const NavArea *area = &mesh->areas[i];
        begin_numbered(&builder, "area", area->id, NAV_TERRAIN);
        add_sheet(&builder, mesh->corners + area->first_corner, area->corner_count);
        for (uint32_t link = 0; mesh->kind->has_sides && link < area->link_count; link++)
            add_bridge(&builder, mesh, &mesh->links[area->first_link + link]);
    }
    for (uint32_t i = 0; i < mesh->ladder_count; i++)
        add_ladder(&builder, &mesh->ladders[i]);
    return nav_world_finish(&builder);
}
