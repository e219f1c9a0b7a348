// navref/detour.h: baking and changes.
#include "navref/box_tree.h"
#include "navref/detour/public.h"
#include "navref/mesh/off_link.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ITEMS = 1 << 26 }; // triangles, volumes or links

const NavProblem NAV_BAD_POINT = {"a position is NaN, or over 25,400 m from the origin",
                                  "give positions in metres"};
static const NavProblem BAD_TYPE = {
    "an area type is over 31, and is not a floor's NAVREF_AREA_HOLE",
    "number area types from 0 to 31"};
static const NavProblem TOO_MANY = {"there are over 67,108,864 triangles, volumes or links",
                                    "bake a simpler model, such as the level's colliders"};

NavrefBakeSettings navref_bake_defaults(void)
{
    NavBake bake = nav_bake_defaults();
    return (NavrefBakeSettings){.agent_radius = bake.voxels.agent_radius,
                                .agent_height = bake.voxels.agent_height,
                                .agent_climb = bake.voxels.agent_climb,
                                .agent_slope = bake.slope_degrees,
                                .cell_size = bake.voxels.cell_size,
                                .cell_height = bake.voxels.cell_height,
                                .tile_cells = bake.voxels.tile_cells,
                                .edge_error = bake.voxels.edge_error};
}

static bool is_floor_type(uint8_t type)
{
    return type < NAVREF_AREA_TYPES || type == NAVREF_AREA_HOLE;
}

static const NavProblem *copy_triangle(const NavrefGeometry *geometry, size_t index,
                                       NavBakeTriangle *triangle)
{
    static const NavProblem BAD_INDEX = {"a triangle names a vertex that is not there",
                                         "count indices from 0, and keep them below vertex_count"};
    for (size_t corner = 0; corner < 3; corner++) {
        uint32_t vertex = geometry->indices[3 * index + corner];
        if (vertex >= geometry->vertex_count)
            return &BAD_INDEX;
        if (!nav_public_fits(geometry->vertices[vertex]))
            return &NAV_BAD_POINT;
        triangle->corners[corner] = nav_from_public(geometry->vertices[vertex]);
    }
    uint8_t type = geometry->area_types ? geometry->area_types[index] : 0;
    triangle->area_type = nav_area_type_from_public(type);
    return is_floor_type(type) ? NULL : &BAD_TYPE;
}

static const NavProblem *copy_volume(const NavrefVolume *given, NavBakeVolume *volume)
{
    static const NavProblem BAD_VOLUME = {
        "a volume has under 3 or over 12 corners, or its low is above its high",
        "split it into convex parts of up to 12 corners"};
    if (given->corner_count < 3 || given->corner_count > NAV_MOST_VOLUME_CORNERS ||
        given->low > given->high)
        return &BAD_VOLUME;
    *volume = (NavBakeVolume){.corner_count = (uint32_t)given->corner_count,
                              .low = given->low,
                              .high = given->high,
                              .area_type = nav_area_type_from_public(given->area_type)};
    for (size_t i = 0; i < given->corner_count; i++) {
        NavrefPoint corner = {given->corners[i].x, given->low, given->corners[i].z};
        if (!nav_public_fits(corner) || !nav_public_fits((NavrefPoint){0, given->high, 0}))
            return &NAV_BAD_POINT;
        volume->corners[i] = nav_from_public(corner);
    }
    return is_floor_type(given->area_type) ? NULL : &BAD_TYPE;
}

// Gives the box around the triangles too. Call drop_geometry in either case.
static const NavProblem *take_geometry(NavBake *bake, const NavrefGeometry *geometry,
                                       NavBox *around)
{
    if (geometry->triangle_count > MOST_ITEMS || geometry->volume_count > MOST_ITEMS)
        return &TOO_MANY;
    NavBakeTriangle *triangles = calloc(geometry->triangle_count + 1, sizeof *triangles);
    NavBakeVolume *volumes = calloc(geometry->volume_count + 1, sizeof *volumes);
    bake->triangles = triangles;
    bake->volumes = volumes;
    bake->triangle_count = (uint32_t)geometry->triangle_count;
    bake->volume_count = (uint32_t)geometry->volume_count;
    const NavProblem *problem = triangles && volumes ? NULL : &NAV_NO_MEMORY;
    for (size_t i = 0; !problem && i < geometry->triangle_count; i++) {
        problem = copy_triangle(geometry, i, &triangles[i]);
        NavBox box = nav_box_around(triangles[i].corners, 3);
        *around = i ? nav_box_union(*around, box) : box;
    }
    for (size_t i = 0; !problem && i < geometry->volume_count; i++)
        problem = copy_volume(&geometry->volumes[i], &volumes[i]);
    return problem;
}

static void drop_geometry(NavBake *bake)
{
    free((void *)bake->triangles);
    free((void *)bake->volumes);
    bake->triangles = NULL;
    bake->volumes = NULL;
}

static void name_link(char name[NAV_NAME_BYTES], size_t index)
{
    snprintf(name, NAV_NAME_BYTES, "%zu", index);
}

static const NavProblem *take_links(NavrefMesh *mesh, const NavrefOffMeshLink *links, size_t count)
{
    NavTileSet *set = mesh->set;
    if (count > MOST_ITEMS)
        return &TOO_MANY;
    set->links = calloc(count + 1, sizeof *set->links);
    if (!set->links)
        return &NAV_NO_MEMORY;
    for (const NavrefOffMeshLink *link = links; set->link_count < count; link++) {
        if (!nav_public_fits(link->from) || !nav_public_fits(link->to))
            return &NAV_BAD_POINT;
        if (link->area_type >= NAVREF_AREA_TYPES)
            return &BAD_TYPE;
        set->links[set->link_count] = (NavOffLink){
            .start = nav_from_public(link->from),
            .end = nav_from_public(link->to),
            .radius = nav_max(mesh->bake.voxels.agent_radius, mesh->bake.voxels.cell_size),
            .area_type = nav_area_type_from_public(link->area_type),
            .two_way = !link->one_way};
        name_link(set->links[set->link_count].name, set->link_count);
        set->link_count++;
    }
    return NULL;
}

static const NavProblem *bake_set(NavrefMesh *mesh, const NavrefGeometry *geometry)
{
    static const NavProblem NO_FLOOR = {
        "no floor is left for the agent",
        "check that y is up, and that floors wind anticlockwise and are wider than the agent"};
    static const NavProblem LONG_LINK = {
        "a link ends beyond the next tile, where Detour does not look",
        "shorten the link, or raise tile_cells"};
    NavBake *bake = &mesh->bake;
    NavBox around = {0};
    const NavProblem *problem = take_geometry(bake, geometry, &around);
    mesh->crops = nav_distance(bake->bounds.min, bake->bounds.max) != 0;
    if (!mesh->crops)
        bake->bounds = around;
    if (!problem)
        problem = nav_bake(bake, mesh->set);
    drop_geometry(bake);
    for (uint32_t i = 0; !problem && i < mesh->set->link_count; i++)
        if (nav_off_link_is_too_long(mesh->set, &mesh->set->links[i]))
            problem = &LONG_LINK;
    return problem || mesh->set->tile_count ? problem : &NO_FLOOR;
}

const NavrefError *navref_mesh_bake(const NavrefBakeSettings *settings,
                                    const NavrefGeometry *geometry, const NavrefOffMeshLink *links,
                                    size_t link_count, NavrefMesh **mesh)
{
    NavrefMesh *made = *mesh = calloc(1, sizeof *made);
    if (!made)
        return &NAV_NO_MEMORY;
    made->bake = (NavBake){
        .voxels = {settings->cell_size, settings->cell_height, settings->tile_cells,
                   settings->agent_height, settings->agent_radius, settings->agent_climb,
                   settings->edge_error},
        .slope_degrees = settings->agent_slope,
        .least_region = settings->least_island,
        .bounds = {nav_from_public(settings->bounds.min), nav_from_public(settings->bounds.max)}};
    made->set = calloc(1, sizeof *made->set);
    const NavProblem *problem = made->set ? take_links(made, links, link_count) : &NAV_NO_MEMORY;
    if (!problem)
        problem = bake_set(made, geometry);
    if (!problem)
        problem = nav_surface_new(made->set, &made->surface);
    if (problem) {
        navref_mesh_free(made);
        *mesh = NULL;
    }
    return problem;
}

void navref_mesh_free(NavrefMesh *mesh)
{
    if (!mesh)
        return;
    nav_surface_free(mesh->surface);
    nav_tile_set_free(mesh->set);
    free(mesh);
}

// Floor that the grid cannot hold would vanish without a word. A wall may sink below it, and a
// crate may hang over its edge.
static bool has_floor_off_grid(const NavrefMesh *mesh, const NavBake *bake, NavBox changed)
{
    NavBox grid = nav_box_grown(bake->bounds, mesh->set->tile_width);
    grid.min.y = bake->bounds.min.y - bake->voxels.cell_height;
    changed.min.y = -INFINITY;
    changed.max.y = INFINITY;
    float least_up = nav_cos(bake->slope_degrees * NAV_RADIANS_PER_DEGREE);
    for (uint32_t i = 0; i < bake->triangle_count; i++) {
        const NavVec *corners = bake->triangles[i].corners;
        NavVec normal = nav_cross(nav_sub(corners[1], corners[0]), nav_sub(corners[2], corners[0]));
        if (normal.y <= least_up * nav_length(normal) ||
            !nav_boxes_overlap(changed, nav_box_around(corners, 3)))
            continue;
        for (const NavVec *corner = corners; corner < corners + 3; corner++)
            if (!nav_boxes_overlap(grid, (NavBox){*corner, *corner}))
                return true;
    }
    return false;
}

const NavrefError *navref_mesh_rebuild(NavrefMesh *mesh, const NavrefGeometry *geometry,
                                       NavrefBox changed, size_t *tile_count)
{
    static const NavProblem BAD_BOX = {"the changed box is inside out, or holds a NaN",
                                       "keep min at or below max on each axis"};
    static const NavProblem OFF_GRID = {
        "there is now floor below or far beside the level that was baked",
        "bake with bounds that hold all that the level may grow to"};
    NavBake bake = mesh->bake;
    NavBox around = bake.bounds, box = {nav_from_public(changed.min), nav_from_public(changed.max)};
    uint32_t count = 0;
    const NavProblem *problem = box.min.x <= box.max.x && box.min.z <= box.max.z
                                    ? take_geometry(&bake, geometry, &around)
                                    : &BAD_BOX;
    // The grid stays, but what is built on it may be taller. A wall just outside a tile wears that
    // tile's floor back too.
    bake.bounds.max.y = nav_max(bake.bounds.max.y, around.max.y);
    if (!problem && !mesh->crops && has_floor_off_grid(mesh, &bake, box))
        problem = &OFF_GRID;
    if (!problem)
        problem = nav_surface_rebuild(
            mesh->surface, &bake,
            nav_box_grown(box, bake.voxels.agent_radius + bake.voxels.cell_size), &count);
    drop_geometry(&bake);
    if (tile_count)
        *tile_count = count;
    return problem;
}

const NavrefError *navref_mesh_carve(NavrefMesh *mesh, uint32_t id, const NavrefObstacle *obstacle)
{
    static const NavProblem BAD_SHAPE = {"the obstacle has a size below 0, or a NaN",
                                         "give its whole width, height and depth, in metres"};
    if (!obstacle)
        return nav_surface_carve(mesh->surface, id, NULL);
    NavrefPoint size = obstacle->size;
    if (!nav_public_fits(obstacle->base))
        return &NAV_BAD_POINT;
    if (!nav_public_fits(size) || size.x < 0 || size.y < 0 || size.z < 0 ||
        !isfinite(obstacle->yaw))
        return &BAD_SHAPE;
    NavCarve shape = {nav_from_public(obstacle->base),
                      size.x / 2,
                      (obstacle->cylinder ? size.x : size.z) / 2,
                      size.y,
                      obstacle->yaw * NAV_RADIANS_PER_DEGREE,
                      obstacle->cylinder};
    return nav_surface_carve(mesh->surface, id, &shape);
}

const NavrefError *navref_mesh_switch_link(NavrefMesh *mesh, size_t link, int on)
{
    static const NavProblem NO_LINK = {"the mesh has no link of that index",
                                       "count from 0 among the links that were baked"};
    char name[NAV_NAME_BYTES];
    name_link(name, link);
    return link < mesh->set->link_count ? nav_surface_switch_link(mesh->surface, name, on)
                                        : &NO_LINK;
}
