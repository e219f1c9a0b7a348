#include "tests/detour/floors.h"
#include "tests/support/testing.h"

#include <stdio.h>

enum { PLAIN = NAV_AREA_TYPE_WALKABLE, MUD = 40 };

static const NavFilter ANY = {0};

typedef struct {
    Floors floors;
    NavTileSet *set;
    NavSurface *surface;
    NavQuery *query;
} Level;

static void open_level(Level *level, const NavOffLink *links, uint32_t link_count)
{
    level->set = floors_bake(&level->floors, links, link_count);
    require(level->set && !nav_surface_new(level->set, &level->surface));
    level->query = nav_query_new(level->surface);
}

static void open_square(Level *level, float side)
{
    floors_begin(&level->floors, side, side);
    floors_add(&level->floors, 0, side, 0, side, PLAIN);
    open_level(level, NULL, 0);
}

static void close_level(Level *level)
{
    nav_query_free(level->query);
    nav_surface_free(level->surface);
    nav_tile_set_free(level->set);
}

static NavPath path_of(Level *level, const NavFilter *filter, NavVec from, NavVec to)
{
    NavPath path;
    assert_null(nav_query_path(level->query, filter, from, to, &path));
    return path;
}

static bool has_floor(Level *level, NavVec point)
{
    NavSpot spot;
    assert_null(nav_query_nearest(level->query, &ANY, point, (NavVec){0.1f, 1, 0.1f}, &spot));
    return spot.found;
}

TEST(a_carve_lengthens_a_path_and_removing_it_restores_the_length)
{
    Level level;
    open_square(&level, 40);
    NavVec from = {2, 0, 20}, to = {38, 0, 20};
    float before = path_of(&level, &ANY, from, to).length;
    assert_near(before, 36, 0.01);
    assert_null(nav_surface_carve(level.surface, 7, &(NavCarve){{20, 0, 20}, 2, 2, 2, 0, true}));
    // Two tangents and an arc around a circle of 2 + 0.6 m make 36.38 m.
    assert_near(path_of(&level, &ANY, from, to).length, 36.6, 0.3);
    assert_null(nav_surface_carve(level.surface, 7, NULL));
    assert_near(path_of(&level, &ANY, from, to).length, before, 0);
    close_level(&level);
}

TEST(a_hole_is_as_wide_as_the_shape_and_the_agent)
{
    Level level;
    open_square(&level, 14);
    assert_null(nav_surface_carve(level.surface, 0, &(NavCarve){{7, 0, 7}, 3, 1, 1, 0, false}));
    NavEdgeHit hit;
    assert_null(nav_query_raycast(level.query, &ANY, (NavVec){7, 0, 1}, (NavVec){7, 0, 13}, &hit));
    assert_true(hit.hit);
    assert_near(hit.point.z, 7 - 1 - 0.6, 0.3);
    assert_near(hit.normal.z, -1, 0.05);

    // Anticlockwise from above takes +x toward -z.
    assert_null(
        nav_surface_carve(level.surface, 0, &(NavCarve){{7, 0, 7}, 4, 0.3f, 1, 0.785f, false}));
    assert_false(has_floor(&level, (NavVec){9, 0, 5}));
    assert_true(has_floor(&level, (NavVec){9, 0, 9}));

    assert_null(nav_surface_carve(level.surface, 0, &(NavCarve){{7, 3, 7}, 3, 1, 1, 0, false}));
    assert_true(has_floor(&level, (NavVec){7, 0, 7}));
    close_level(&level);
}

static NavVec pillar(uint32_t index)
{
    uint32_t row = index / 6, column = index % 6;
    return (NavVec){14.4f * (float)(column + 1), 0, 14.4f * (float)(row + 1)};
}

TEST(thirty_six_obstacles_on_tile_corners_all_carve)
{
    Level level;
    open_square(&level, 100);
    for (uint32_t i = 0; i < 36; i++) {
        assert_true(has_floor(&level, pillar(i)));
        assert_null(nav_surface_carve(level.surface, i, &(NavCarve){pillar(i), 1, 1, 2, 0, i % 2}));
    }
    for (uint32_t i = 0; i < 4 * 36; i++)
        assert_false(has_floor(&level, nav_add(pillar(i / 4), (NavVec){i & 1 ? 0.5f : -0.5f, 0,
                                                                       i & 2 ? 0.5f : -0.5f})));
    close_level(&level);
}

TEST(an_obstacle_over_sixteen_tiles_carves_them_all)
{
    Level level;
    open_square(&level, 57);
    assert_null(nav_surface_carve(level.surface, 0, &(NavCarve){{28, 0, 28}, 24, 24, 2, 0, false}));
    for (int x = 7; x < 52; x += 14)
        for (int z = 7; z < 52; z += 14)
            assert_false(has_floor(&level, (NavVec){(float)x, 0, (float)z}));
    assert_true(has_floor(&level, (NavVec){2, 0, 2}));
    close_level(&level);
}

// Two floors with a gap on the border of their tiles, and 16 links over it.
static void open_gap(Level *level)
{
    NavOffLink links[16];
    for (uint32_t i = 0; i < COUNT_OF(links); i++) {
        float z = 1.5f + 0.7f * (float)i;
        links[i] = (NavOffLink){"", {12, 0, z}, {17, 0, z}, 0.6f, PLAIN, .two_way = true};
        snprintf(links[i].name, sizeof links[i].name, "%u", i);
    }
    floors_begin(&level->floors, 28, 14);
    floors_add(&level->floors, 0, 13, 0, 14, PLAIN);
    floors_add(&level->floors, 16, 28, 0, 14, PLAIN);
    open_level(level, links, COUNT_OF(links));
}

TEST(sixteen_links_across_one_tile_border_all_connect_and_switch)
{
    Level level;
    open_gap(&level);
    for (uint32_t i = 0; i < 16; i++)
        assert_null(nav_surface_switch_link(level.surface, level.set->links[i].name, false));
    for (uint32_t i = 0; i < 16; i++) {
        const NavOffLink *link = &level.set->links[i];
        assert_int_equal(path_of(&level, &ANY, link->start, link->end).status, NAV_PATH_PARTIAL);
        assert_null(nav_surface_switch_link(level.surface, link->name, true));
        // The links and their switches must outlast the building of their tile.
        assert_null(
            nav_surface_carve(level.surface, 0, &(NavCarve){{4, 0, (float)i}, 1, 1, 1, 0, true}));
        for (int back = 0; back < 2; back++) {
            NavPath path = path_of(&level, &ANY, back ? link->end : link->start,
                                   back ? link->start : link->end);
            assert_int_equal(path.status, NAV_PATH_COMPLETE);
            assert_near(path.length, 5, 0.01);
        }
        assert_null(nav_surface_switch_link(level.surface, link->name, false));
    }
    assert_non_null(nav_surface_switch_link(level.surface, "16", true));
    close_level(&level);
}

static void open_mud(Level *level)
{
    floors_begin(&level->floors, 14, 14);
    floors_add(&level->floors, 0, 14, 0, 14, PLAIN);
    floors_add(&level->floors, 5, 9, 0, 10, MUD);
    open_level(level, NULL, 0);
}

TEST(a_masked_or_costly_area_is_avoided)
{
    Level level;
    open_mud(&level);
    NavVec from = {2, 0, 2}, to = {12, 0, 2};
    double around = 2 * hypot(3, 8) + 4;
    assert_near(path_of(&level, &ANY, from, to).length, 10, 0.01);
    assert_near(path_of(&level, &(NavFilter){.excluded_types = 1ULL << MUD}, from, to).length,
                around, 0.6);
    assert_near(path_of(&level, &(NavFilter){.costs[MUD] = 50}, from, to).length, around, 0.6);
    assert_int_equal(path_of(&level, &(NavFilter){.excluded_flags = 1}, from, to).status,
                     NAV_PATH_START_OFF_MESH);

    // Far more masks than Detour has flags.
    for (uint64_t i = 0; i < 40; i++) {
        NavFilter filter = {.excluded_types = i << 1 | (i % 2) << MUD};
        assert_near(path_of(&level, &filter, from, to).length, i % 2 ? around : 10, 0.6);
    }
    close_level(&level);
}

static void add_area(void *total, const NavBakeTriangle *triangle)
{
    const NavVec *corners = triangle->corners;
    *(float *)total +=
        nav_cross(nav_sub(corners[1], corners[0]), nav_sub(corners[2], corners[0])).y / 2;
}

TEST(edges_and_triangles_follow_the_filter)
{
    Level level;
    open_mud(&level);
    NavFilter dry = {.excluded_types = 1ULL << MUD};
    NavEdgeHit hit;
    assert_null(nav_query_edge(level.query, &ANY, (NavVec){4, 0, 6}, &hit));
    assert_near(hit.point.x, 0.9, 0.31);
    assert_null(nav_query_edge(level.query, &dry, (NavVec){4, 0, 6}, &hit));
    assert_near(hit.point.x, 5, 0.31);
    assert_near(hit.normal.x, -1, 0.05);
    float all = 0, without = 0;
    nav_query_triangles(level.query, &ANY, add_area, &all);
    nav_query_triangles(level.query, &dry, add_area, &without);
    assert_near(all, 12.3 * 12.3, 8);
    assert_near(all - without, 4 * 9.1, 4);
    close_level(&level);
}

typedef struct {
    Text bytes[3][3];
} Tiles;

static void keep_tile(void *tiles, const NavTile *tile)
{
    text_add_slice(&((Tiles *)tiles)->bytes[tile->header->x][tile->header->z],
                   (Slice){(const char *)tile->header, tile->size});
}

// A bit for each tile whose bytes the rebuild changes.
static unsigned changed_by_rebuild(Level *level, NavBox box, uint32_t *tile_count)
{
    Tiles before = {0}, after = {0};
    nav_surface_visit_tiles(level->surface, keep_tile, &before);
    assert_null(nav_surface_rebuild(level->surface, &level->floors.bake, box, tile_count));
    nav_surface_visit_tiles(level->surface, keep_tile, &after);
    unsigned changed = 0;
    for (unsigned i = 0; i < 9; i++) {
        Text *a = &before.bytes[i / 3][i % 3], *b = &after.bytes[i / 3][i % 3];
        changed |=
            (unsigned)!slice_equal((Slice){a->bytes, a->length}, (Slice){b->bytes, b->length}) << i;
        text_free(a);
        text_free(b);
    }
    return changed;
}

TEST(a_rebuild_touches_only_the_tiles_in_its_box_and_in_the_grid)
{
    Level level;
    open_square(&level, 43);
    floors_add(&level.floors, 20, 23, 20, 23, NAV_AREA_TYPE_HOLE);
    floors_add(&level.floors, 5, 8, 5, 8, NAV_AREA_TYPE_HOLE);
    uint32_t count;
    assert_int_equal(changed_by_rebuild(&level, (NavBox){{20, 0, 20}, {23, 0, 23}}, &count),
                     1 << 4);
    assert_int_equal(count, 1);
    assert_false(has_floor(&level, (NavVec){21, 0, 21}));
    assert_true(has_floor(&level, (NavVec){6, 0, 6}));
    assert_int_equal(path_of(&level, &ANY, (NavVec){2, 0, 21}, (NavVec){17, 0, 21}).status,
                     NAV_PATH_COMPLETE);

    assert_int_equal(
        changed_by_rebuild(&level, (NavBox){{-5e4f, 0, -5e4f}, {5e4f, 0, 5e4f}}, &count), 1 << 0);
    assert_int_equal(count, 9);
    assert_int_equal(changed_by_rebuild(&level, (NavBox){{100, 0, 0}, {1e30f, 0, 1e30f}}, &count),
                     0);
    assert_int_equal(count, 0);
    close_level(&level);
}

TEST(a_level_can_grow_within_its_declared_bounds)
{
    Level level;
    floors_begin(&level.floors, 300, 14);
    floors_add(&level.floors, 0, 10, 0, 14, PLAIN);
    open_level(&level, NULL, 0);
    assert_int_equal(level.set->tile_count, 1);
    floors_add(&level.floors, 10, 300, 0, 14, PLAIN);
    uint32_t count;
    assert_null(
        nav_surface_rebuild(level.surface, &level.floors.bake, level.floors.bake.bounds, &count));
    assert_near(path_of(&level, &ANY, (NavVec){2, 0, 7}, (NavVec){298, 0, 7}).length, 296, 0.01);
    close_level(&level);
}

TEST(sizes_that_the_library_would_mishandle_are_refused)
{
    Floors floors;
    floors_begin(&floors, 10, 10);
    floors_add(&floors, 0, 10, 0, 10, PLAIN);
    for (int cells = 255; cells <= 257; cells++) {
        floors.bake.voxels.tile_cells = cells;
        NavTileSet *set = floors_bake(&floors, NULL, 0);
        assert_int_equal(set ? set->tile_count : 0, cells == 255);
        nav_tile_set_free(set);
    }
    floors.bake.voxels.tile_cells = 48;
    floors.bake.bounds.max.y = 8192 * 0.2f + 1;
    assert_null(floors_bake(&floors, NULL, 0));
}

TEST(references_are_sized_from_the_real_counts)
{
    static NavTile tiles[1024];
    NavTileHeader header = {.polygon_count = 4096};
    for (size_t i = 0; i < COUNT_OF(tiles); i++)
        tiles[i].header = &header;
    NavTileSet set = {.tiles = tiles, .tile_count = COUNT_OF(tiles)};
    uint32_t bits;
    assert_true(nav_tile_set_tile_bits(&set, &bits));
    assert_int_equal(bits, 10);
    header.polygon_count++;
    NavSurface *surface;
    assert_contains(nav_surface_new(&set, &surface)->what, "32-bit references");
}

TEST(an_agent_that_is_carved_under_goes_on_when_the_hole_closes)
{
    Level level;
    open_square(&level, 28);
    NavCrowdParams params = {0.6f,          2, 3.5f, 8, .neighbour_range = 7, .shortcut_range = 18,
                             .brakes = true};
    NavCrowd *crowd = nav_crowd_new(level.surface, 1, params.radius);
    assert_contains(nav_crowd_place(crowd, 0, &params, (NavVec){-9, 0, 7}, (NavVec){0})->what,
                    "off the mesh");
    assert_null(nav_crowd_place(crowd, 0, &params, (NavVec){7, 0, 7}, (NavVec){0}));
    nav_crowd_send(crowd, 0, (NavVec){20, 0, 7});
    assert_null(nav_surface_carve(level.surface, 0, &(NavCarve){{7, 0, 7}, 4, 4, 2, 0, false}));
    for (int step = 0; step < 30; step++)
        nav_crowd_step(crowd, 1.0f / 30);
    assert_int_equal(nav_crowd_view(crowd, 0).state, NAV_CROWD_OFF_MESH);
    assert_null(nav_surface_carve(level.surface, 0, NULL));
    for (int step = 0; step < 240; step++)
        nav_crowd_step(crowd, 1.0f / 30);
    assert_int_equal(nav_crowd_view(crowd, 0).state, NAV_CROWD_ARRIVED);
    assert_near(nav_crowd_view(crowd, 0).position.x, 20, 0.2);
    nav_crowd_free(crowd);
    close_level(&level);
}

static float speed_on_arriving(Level *level, bool brakes)
{
    NavCrowdParams params = {
        0.6f, 2, 3.5f, 8, .neighbour_range = 7, .shortcut_range = 18, .brakes = brakes};
    NavCrowd *crowd = nav_crowd_new(level->surface, 1, params.radius);
    assert_null(nav_crowd_place(crowd, 0, &params, (NavVec){2, 0, 7}, (NavVec){0}));
    nav_crowd_send(crowd, 0, (NavVec){11, 0, 7});
    for (int step = 0; step < 300 && nav_crowd_view(crowd, 0).state != NAV_CROWD_ARRIVED; step++)
        nav_crowd_step(crowd, 1.0f / 30);
    NavCrowdView view = nav_crowd_view(crowd, 0);
    assert_int_equal(view.state, NAV_CROWD_ARRIVED);
    nav_crowd_free(crowd);
    return nav_length(view.velocity);
}

TEST(an_agent_brakes_only_when_told_to)
{
    Level level;
    open_square(&level, 14);
    assert_true(speed_on_arriving(&level, true) < 1);
    assert_near(speed_on_arriving(&level, false), 3.5, 0.05);
    close_level(&level);
}

TEST(a_crowd_keeps_its_masks_and_refuses_a_seventeenth)
{
    Level level;
    open_square(&level, 14);
    NavCrowd *crowd = nav_crowd_new(level.surface, 17, 0.6f);
    for (uint32_t i = 0; i < 17; i++) {
        NavCrowdParams params = {0.6f, 2, 3.5f, 8, .filter.excluded_types = 2U << i};
        assert_int_equal(!nav_crowd_place(crowd, i, &params, (NavVec){7, 0, 7}, (NavVec){0}),
                         i < 16);
    }
    nav_crowd_free(crowd);
    assert_true(has_floor(&level, (NavVec){7, 0, 7}));
    close_level(&level);
}

int main(void)
{
    if (nav_recast_missing())
        skip_program("snag was built without Recast");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_carve_lengthens_a_path_and_removing_it_restores_the_length),
        cmocka_unit_test(a_hole_is_as_wide_as_the_shape_and_the_agent),
        cmocka_unit_test(thirty_six_obstacles_on_tile_corners_all_carve),
        cmocka_unit_test(an_obstacle_over_sixteen_tiles_carves_them_all),
        cmocka_unit_test(sixteen_links_across_one_tile_border_all_connect_and_switch),
        cmocka_unit_test(a_masked_or_costly_area_is_avoided),
        cmocka_unit_test(edges_and_triangles_follow_the_filter),
        cmocka_unit_test(a_rebuild_touches_only_the_tiles_in_its_box_and_in_the_grid),
        cmocka_unit_test(a_level_can_grow_within_its_declared_bounds),
        cmocka_unit_test(sizes_that_the_library_would_mishandle_are_refused),
        cmocka_unit_test(references_are_sized_from_the_real_counts),
        cmocka_unit_test(an_agent_that_is_carved_under_goes_on_when_the_hole_closes),
        cmocka_unit_test(an_agent_brakes_only_when_told_to),
        cmocka_unit_test(a_crowd_keeps_its_masks_and_refuses_a_seventeenth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
