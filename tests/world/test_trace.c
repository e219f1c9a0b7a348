#include "navref/world/builder.h"
#include "tests/support/testing.h"

static const NavBox HULL = {{-16, -16, 0}, {16, 16, 72}}, RAY = {0};
static const float GAP = NAV_TRACE_GAP;

static float random_in(uint32_t *seed, float low, float high)
{
    *seed = *seed * 1664525 + 1013904223;
    return low + (high - low) * (float)(*seed >> 8) / (1 << 24);
}

static NavVec random_near(uint32_t *seed, NavVec middle, float reach)
{
    float x = random_in(seed, -reach, reach), y = random_in(seed, -reach, reach);
    return nav_add(middle, (NavVec){x, y, random_in(seed, -reach, reach)});
}

static NavTrace walk(const NavWorld *world, NavVec from, NavVec to)
{
    return nav_world_trace(world, HULL, from, to, NAV_BLOCKS_BODY);
}

static void add_box(NavWorldBuilder *builder, const char *name, uint32_t contents, NavBox box)
{
    nav_world_begin_part(builder, name, contents);
    nav_world_add_box(builder, box);
}

static NavWorld *make_room(void)
{
    NavWorldBuilder builder = {0};
    add_box(&builder, "west floor", NAV_SOLID, (NavBox){{-400, -400, -16}, {0, 400, 0}});
    add_box(&builder, "east floor", NAV_SOLID, (NavBox){{0, -400, -16}, {400, 400, 0}});
    nav_world_begin_part(&builder, "shapeless", NAV_SOLID);
    add_box(&builder, "wall", NAV_SOLID, (NavBox){{200, -400, 0}, {300, 400, 128}});
    add_box(&builder, "rungs", NAV_SOLID | NAV_LADDER, (NavBox){{200, 100, 0}, {202, 132, 128}});
    add_box(&builder, "clip", NAV_CLIP, (NavBox){{-210, -400, 0}, {-200, 400, 128}});
    add_box(&builder, "pool", NAV_WATER, (NavBox){{-50, -50, 0}, {50, 50, 20}});
    add_box(&builder, "buried", NAV_SOLID, (NavBox){{220, 0, 0}, {240, 20, 20}});
    nav_world_add_marker(&builder, "crate", NAV_PROP, (NavBox){{90, -10, 0}, {110, 10, 20}});
    return nav_world_finish(&builder);
}

TEST(a_sweep_stops_short_and_names_what_it_hit)
{
    const struct {
        const char *name;
        NavVec from, to, end, normal;
        const char *part;
        bool start_solid, all_solid;
    } cases[] = {
        {"fall", {-99, 0, 50}, {-99, 0, -50}, {-99, 0, GAP}, {0, 0, 1}, "west floor", 0, 0},
        {"over a seam", {-20, 0, 0}, {20, 0, 0}, {20, 0, 0}, {0, 0, 0}, NULL, 0, 0},
        {"far wall", {-99, 0, 0}, {900, 0, 0}, {184 - GAP, 0, 0}, {-1, 0, 0}, "wall", 0, 0},
        {"touching", {184, 0, 0}, {186, 0, 0}, {184, 0, 0}, {-1, 0, 0}, "wall", 0, 0},
        {"along it", {184, 0, 0}, {184, 300, 0}, {184, 300, 0}, {0, 0, 0}, NULL, 0, 0},
        {"flush ladder", {184, 99, 0}, {186, 99, 0}, {184, 99, 0}, {-1, 0, 0}, "rungs", 0, 0},
        {"clip", {0, 0, 0}, {-300, 0, 0}, {-184 + GAP, 0, 0}, {1, 0, 0}, "clip", 0, 0},
        {"gets out", {190, 0, 0}, {100, 0, 0}, {100, 0, 0}, {0, 0, 0}, "wall", 1, 0},
        {"stays in", {190, 0, 0}, {188, 0, 0}, {190, 0, 0}, {0, 0, 0}, "wall", 1, 1},
        {"does not fit", {190, 0, 0}, {190, 0, 0}, {190, 0, 0}, {0, 0, 0}, "wall", 1, 1},
        {"off the map", {900, 0, 0}, {900, 0, -9}, {900, 0, -9}, {0, 0, 0}, NULL, 0, 0},
    };
    NavWorld *world = make_room();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        NavTrace trace = walk(world, cases[i].from, cases[i].to);
        const char *part = trace.part == NAV_NO_PART ? "" : world->parts[trace.part].name;
        if (nav_distance(trace.end, cases[i].end) > 1e-4 ||
            nav_distance(trace.normal, cases[i].normal) > 0 ||
            strcmp(part, cases[i].part ? cases[i].part : "") != 0 ||
            trace.start_solid != cases[i].start_solid || trace.all_solid != cases[i].all_solid)
            fail_test("%s: ended at %g %g %g on '%s'", cases[i].name, trace.end.x, trace.end.y,
                      trace.end.z, part);
    }
    nav_world_free(world);
}

TEST(rays_pass_clips_and_floors_but_not_seams)
{
    NavWorld *world = make_room();
    NavVec feet = {100, 0, 0};
    assert_near(nav_world_trace(world, RAY, feet, (NavVec){-300, 0, 0}, NAV_BLOCKS_SIGHT).fraction,
                1, 0);
    NavTrace down = nav_world_trace(world, RAY, (NavVec){0, 0, 9}, (NavVec){0, 0, -99}, NAV_SOLID);
    assert_near(down.end.z, GAP, 1e-5);
    nav_world_free(world);
}

static void count_floor(void *context, const NavVec *corners, uint32_t count)
{
    assert_int_equal(count, 4);
    assert_true(nav_cross(nav_sub(corners[1], corners[0]), nav_sub(corners[2], corners[0])).z > 0);
    ++*(int *)context;
}

TEST(volumes_props_and_floors_are_found)
{
    NavWorld *world = make_room();
    assert_int_equal(world->part_count, 8);
    assert_int_equal(nav_world_contents(world, (NavVec){0, 0, 0}), NAV_WATER);
    assert_int_equal(nav_world_contents(world, (NavVec){0, 0, -1}), NAV_SOLID);
    assert_int_equal(nav_world_contents(world, (NavVec){201, 110, 9}), NAV_SOLID | NAV_LADDER);
    NavVec place = {120, 0, 0};
    assert_int_equal(nav_world_nearest_part(world, place, 9, NAV_UNSIMULATED), NAV_NO_PART);
    uint32_t near = nav_world_nearest_part(world, place, 99, NAV_UNSIMULATED);
    assert_string_equal(world->parts[near].name, "crate");
    assert_string_equal(nav_contents_name(world->parts[near].contents), "prop");
    int floors = 0;
    nav_world_visit_floors(world, count_floor, &floors);
    assert_int_equal(floors, 4);
    nav_world_free(world);
}

TEST(a_box_meets_a_turned_wall_with_its_corner)
{
    NavVec out = {-cosf(60 * NAV_RADIANS_PER_DEGREE), -sinf(60 * NAV_RADIANS_PER_DEGREE), 0};
    NavPlane faces[NAV_BOX_FACES + 1] = {[NAV_BOX_FACES] = {out, 0}};
    nav_box_planes((NavBox){{-500, -500, -99}, {500, 500, 99}}, faces);
    NavWorldBuilder builder = {0};
    nav_world_begin_part(&builder, "wall", NAV_SOLID);
    assert_false(nav_world_add_convex(&builder, faces + 2, 5)); // open toward +x
    assert_true(nav_world_add_convex(&builder, faces, COUNT_OF(faces)));
    NavWorld *world = nav_world_finish(&builder);
    assert_near(nav_dot(walk(world, nav_scale(out, 99), (NavVec){0}).end, out), 21.856 + GAP, 1e-3);
    nav_world_free(world);
}

static void add_tetrahedron(NavWorldBuilder *builder, const NavVec corners[4], bool solid)
{
    NavPlane faces[4];
    nav_world_begin_part(builder, "tetrahedron", NAV_SOLID);
    for (int i = 0; i < 4; i++) {
        NavVec a = corners[i], b = corners[(i + 1) % 4], c = corners[(i + 2) % 4];
        NavVec normal = nav_unit(nav_cross(nav_sub(b, a), nav_sub(c, a)));
        normal = nav_scale(normal, nav_dot(normal, nav_sub(corners[(i + 3) % 4], a)) > 0 ? -1 : 1);
        faces[i] = (NavPlane){normal, nav_dot(normal, a)};
        if (!solid)
            nav_world_add_triangle(builder, a, b, c);
    }
    if (solid)
        assert_true(nav_world_add_convex(builder, faces, 4));
}

// Solids find their bevels when built and triangles when swept, so each checks the other.
TEST(a_solid_stops_a_box_where_its_skin_of_triangles_does)
{
    uint32_t seed = 1;
    int hits = 0;
    for (int shape = 0; shape < 60; shape++) {
        NavVec corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = random_near(&seed, (NavVec){0}, 100);
        NavWorld *worlds[2];
        for (int solid = 0; solid < 2; solid++) {
            NavWorldBuilder builder = {0};
            add_tetrahedron(&builder, corners, solid);
            worlds[solid] = nav_world_finish(&builder);
        }
        for (int i = 0; i < 100; i++) {
            NavVec from = nav_scale(nav_unit(random_near(&seed, (NavVec){0}, 1)), 300);
            NavVec to = random_near(&seed, (NavVec){0}, 80);
            NavTrace skin = walk(worlds[0], from, to), solid = walk(worlds[1], from, to);
            assert_int_equal(skin.part, solid.part);
            assert_near(nav_dot(nav_sub(skin.end, solid.end), solid.normal), 0, GAP);
            assert_false(walk(worlds[1], solid.end, solid.end).start_solid);
            hits += solid.fraction < 1;
        }
        nav_world_free(worlds[0]);
        nav_world_free(worlds[1]);
    }
    assert_in_range(hits, 1500, 5500);
}

TEST(the_index_finds_what_looking_at_every_box_finds)
{
    uint32_t seed = 2;
    NavBox boxes[400];
    NavWorldBuilder builder = {0};
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        NavVec middle = random_near(&seed, (NavVec){0}, i % 3 ? 500 : 60);
        boxes[i] = (NavBox){middle, nav_add(middle, random_near(&seed, (NavVec){41, 41, 41}, 40))};
        add_box(&builder, "box", NAV_SOLID, boxes[i]);
    }
    NavWorld *world = nav_world_finish(&builder);
    int hits = 0;
    for (int i = 0; i < 4000; i++) {
        NavVec from = random_near(&seed, (NavVec){0}, 600);
        NavVec to = random_near(&seed, from, i % 4 ? 30 : 400);
        float fraction = 1;
        bool start_solid = false;
        for (size_t box = 0; box < COUNT_OF(boxes); box++) {
            NavTrace one = nav_trace_box(boxes[box], HULL, from, to);
            fraction = nav_min(fraction, one.fraction);
            start_solid |= one.start_solid;
        }
        NavTrace trace = walk(world, from, to);
        assert_near(trace.fraction, fraction, 0);
        assert_int_equal(trace.start_solid, start_solid);
        hits += fraction < 1 && !start_solid;
    }
    assert_true(hits > 200);
    nav_world_free(world);
}

// Far from the origin, where floats are coarse.
TEST(a_slope_of_triangles_has_no_seam_to_catch_or_fall_through)
{
    NavVec origin = {9000, -7000, 3000}, east = {37, 0, 11}, south = {0, 41, -7};
    NavWorldBuilder builder = {0};
    nav_world_begin_part(&builder, "slope", NAV_TERRAIN);
    for (int row = -15; row < 15; row++) {
        for (int column = -15; column < 15; column++) {
            NavVec a = nav_along(nav_along(origin, east, (float)column), south, (float)row);
            NavVec across = nav_add(nav_add(a, east), south);
            nav_world_add_triangle(&builder, a, nav_add(a, east), across);
            nav_world_add_triangle(&builder, a, nav_add(a, south), across);
        }
    }
    NavWorld *world = nav_world_finish(&builder);
    NavVec normal = nav_unit(nav_cross(east, south));
    uint32_t seed = 3;
    for (int run = 0; run < 200; run++) {
        NavVec above = random_near(&seed, nav_raised(origin, 200), 99);
        NavTrace landing = walk(world, above, nav_raised(above, -400));
        assert_near(nav_distance(landing.normal, normal), 0, 1e-4);
        NavVec step = random_near(&seed, (NavVec){0}, 4), at = landing.end;
        step = nav_along(step, normal, -nav_dot(step, normal));
        for (int tick = 0; tick < 50; tick++, at = nav_add(at, step))
            assert_int_equal(walk(world, at, nav_add(at, step)).part, NAV_NO_PART);

        NavVec seam = nav_along(origin, run % 2 ? east : nav_add(east, south), (float)run / 16);
        NavVec from = run % 4 < 2 ? nav_raised(seam, 64) : nav_add(seam, (NavVec){8, -16, 64});
        NavTrace ray = nav_world_trace(world, RAY, from, nav_between(from, seam, 2), NAV_TERRAIN);
        assert_near(ray.fraction, 0.5, 1e-3);
    }
    nav_world_free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_stops_short_and_names_what_it_hit),
        cmocka_unit_test(rays_pass_clips_and_floors_but_not_seams),
        cmocka_unit_test(volumes_props_and_floors_are_found),
        cmocka_unit_test(a_box_meets_a_turned_wall_with_its_corner),
        cmocka_unit_test(a_solid_stops_a_box_where_its_skin_of_triangles_does),
        cmocka_unit_test(the_index_finds_what_looking_at_every_box_finds),
        cmocka_unit_test(a_slope_of_triangles_has_no_seam_to_catch_or_fall_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
