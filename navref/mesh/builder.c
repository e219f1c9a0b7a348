#include "navref/mesh/builder.h"

#include "navref/grow.h"
#include "navref/mesh/index.h"
#include "navref/mesh/rectangle.h"
#include "navref/mesh/tile_set.h"

uint32_t nav_mesh_add_area(NavMeshBuilder *builder, uint32_t id, const NavVec *corners,
                           uint32_t corner_count, uint32_t attributes)
{
    NavMesh *mesh = &builder->mesh;
    NavArea area = {.id = id,
                    .first_corner = mesh->corner_count,
                    .corner_count = corner_count,
                    .attributes = attributes,
                    .bounds = nav_box_around(corners, corner_count)};
    for (uint32_t i = 0; i < corner_count; i++) {
        area.center = nav_along(area.center, corners[i], 1 / (float)corner_count);
        NAV_APPEND(mesh->corners, mesh->corner_count, builder->failed, corners[i]);
    }
    uint32_t index = mesh->area_count;
    NAV_APPEND(mesh->areas, mesh->area_count, builder->failed, area);
    return index;
}

uint32_t nav_mesh_add_rectangle(NavMeshBuilder *builder, uint32_t id, NavBox span,
                                const float heights[4], uint32_t attributes)
{
    const NavVec corners[] = {
        {span.min.x, span.min.y, heights[NAV_NORTH_WEST]},
        {span.max.x, span.min.y, heights[NAV_NORTH_EAST]},
        {span.max.x, span.max.y, heights[NAV_SOUTH_EAST]},
        {span.min.x, span.max.y, heights[NAV_SOUTH_WEST]},
    };
    uint32_t index = nav_mesh_add_area(builder, id, corners, NAV_RECTANGLE_CORNERS, attributes);
    if (builder->failed)
        return index;
    // The game's centre, which ignores the other two heights.
    builder->mesh.areas[index].center =
        nav_scale(nav_add(corners[NAV_NORTH_WEST], corners[NAV_SOUTH_EAST]), 0.5f);
    builder->rectangle_count++;
    return index;
}

void nav_mesh_add_link(NavMeshBuilder *builder, NavLink link)
{
    NAV_APPEND(builder->mesh.links, builder->mesh.link_count, builder->failed, link);
}

void nav_mesh_join(NavMeshBuilder *builder, uint32_t from, uint32_t to, NavSide side)
{
    if (builder->failed)
        return;
    if (side == NAV_NO_SIDE)
        side = nav_rectangle_side_toward(&builder->mesh, from, to);
    nav_mesh_add_link(builder, nav_rectangle_link(&builder->mesh, from, to, side));
}

uint32_t nav_mesh_add_ladder(NavMeshBuilder *builder, NavLadder ladder)
{
    uint32_t index = builder->mesh.ladder_count;
    NAV_APPEND(builder->mesh.ladders, builder->mesh.ladder_count, builder->failed, ladder);
    return index;
}

void nav_mesh_list_ladder(NavMeshBuilder *builder, NavLadderListing listing)
{
    NAV_APPEND(builder->listings, builder->listing_count, builder->failed, listing);
}

static bool group_links(NavMesh *mesh)
{
    NavLink *grouped = calloc(mesh->link_count + 1, sizeof *grouped);
    if (!grouped)
        return false;
    for (uint32_t i = 0; i < mesh->link_count; i++)
        mesh->areas[mesh->links[i].from].link_count++;
    for (uint32_t i = 0, end = 0; i < mesh->area_count; i++) {
        end += mesh->areas[i].link_count;
        mesh->areas[i].first_link = end;
    }
    for (uint32_t i = mesh->link_count; i--;)
        grouped[--mesh->areas[mesh->links[i].from].first_link] = mesh->links[i];
    free(mesh->links);
    mesh->links = grouped;
    return true;
}

static bool group_listings(NavMesh *mesh, const NavLadderListing *listings, uint32_t count)
{
    mesh->ladder_lists = calloc(count + 1, sizeof *mesh->ladder_lists);
    if (!mesh->ladder_lists)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        NavArea *area = &mesh->areas[listings[i].area];
        area->ladders_up += listings[i].up;
        area->ladders_down += !listings[i].up;
    }
    for (uint32_t i = 0, end = 0; i < mesh->area_count; i++) {
        end += mesh->areas[i].ladders_up + mesh->areas[i].ladders_down;
        mesh->areas[i].first_ladder = end;
    }
    for (int up = 0; up <= 1; up++) {
        for (uint32_t i = count; i--;) {
            if (listings[i].up == up)
                mesh->ladder_lists[--mesh->areas[listings[i].area].first_ladder] =
                    listings[i].ladder;
        }
    }
    return true;
}

static NavBox link_box(const void *mesh, uint32_t index)
{
    const NavLink *link = &((const NavMesh *)mesh)->links[index];
    return nav_box_around((NavVec[]){link->start, link->end}, 2);
}

static bool build_index(NavMesh *mesh)
{
    mesh->index = calloc(1, sizeof *mesh->index);
    if (!mesh->index ||
        !nav_box_tree_build(&mesh->index->areas, mesh->area_count, nav_mesh_area_box, mesh))
        return false;
    if (mesh->area_count)
        mesh->bounds = mesh->index->areas.nodes[0].box;
    return nav_box_tree_build(&mesh->index->links, mesh->link_count, link_box, mesh);
}

NavMesh *nav_mesh_finish(NavMeshBuilder *builder)
{
    NavMesh *draft = &builder->mesh;
    draft->kind = !draft->area_count                              ? &NAV_POLYGONS
                  : draft->corner_count == draft->area_count      ? &NAV_WAYPOINTS
                  : builder->rectangle_count == draft->area_count ? &NAV_RECTANGLES
                                                                  : &NAV_POLYGONS;
    bool whole = !builder->failed && group_links(draft) &&
                 group_listings(draft, builder->listings, builder->listing_count) &&
                 build_index(draft);
    NavMesh *mesh = whole ? malloc(sizeof *mesh) : NULL;
    if (mesh) {
        *mesh = *draft;
        *draft = (NavMesh){0};
    }
    nav_mesh_abandon(builder);
    return mesh;
}

static void free_members(NavMesh *mesh)
{
    if (mesh->index) {
        nav_box_tree_free(&mesh->index->areas);
        nav_box_tree_free(&mesh->index->links);
    }
    nav_tile_set_free(mesh->tiles);
    free(mesh->index);
    free(mesh->areas);
    free(mesh->corners);
    free(mesh->links);
    free(mesh->ladders);
    free(mesh->ladder_lists);
}

void nav_mesh_abandon(NavMeshBuilder *builder)
{
    free_members(&builder->mesh);
    free(builder->listings);
    *builder = (NavMeshBuilder){0};
}

void nav_mesh_free(NavMesh *mesh)
{
    if (mesh)
        free_members(mesh);
    free(mesh);
}
