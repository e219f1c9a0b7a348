// navref.h, on a level of three areas in a row, of which the last is cut off.
#include "navref/navref.h"
#include "tests/support/testing.h"

#include <math.h>

static const NavrefArea AREAS[] = {
    {.north_west = {0, 0, 0}, .south_east = {200, 200, 0}},
    {.north_west = {200, 0, 0}, .south_east = {400, 200, 0}},
    {.north_west = {900, 0, 0}, .south_east = {1100, 200, 0}},
};
static const NavrefLink LINKS[] = {{0, 1}};
static const NavrefShapes ROW = {AREAS, 3, LINKS, .link_count = 1};
static const NavrefTrip ACROSS = {{50, 100, 0}, {350, 100, 0}, .agent = "hl2mp"};

static NavrefLevel *level_of(NavrefShapes shapes)
{
    NavrefLevel *level;
    assert_int_equal(navref_level_new(&shapes, &level), NAVREF_OK);
    return level;
}

static NavrefWalk walk_in(NavrefShapes shapes, NavrefTrip trip)
{
    NavrefLevel *level = level_of(shapes);
    NavrefWalk walk;
    assert_int_equal(navref_walk(level, &trip, &walk), NAVREF_OK);
    navref_level_free(level);
    return walk;
}

TEST(a_path_is_measured_whole_but_written_only_as_far_as_there_is_room)
{
    NavrefLevel *level = level_of(ROW);
    NavrefPoint points[3] = {[2] = {-1, -1, -1}};
    NavrefPath path;
    assert_int_equal(navref_plan(level, &ACROSS, points, 2, &path), NAVREF_OK);
    assert_true(path.complete);
    assert_int_equal(path.point_count, 3);
    assert_near(path.length, 300, 0.01);
    assert_near(points[1].x, 200, 0.01);
    assert_near(points[2].x, -1, 0);

    NavrefTrip far = ACROSS;
    far.to.x = 1000;
    assert_int_equal(navref_plan(level, &far, NULL, 0, &path), NAVREF_OK);
    assert_false(path.complete);
    navref_level_free(level);
}

TEST(a_bot_crosses_bare_areas_but_not_a_wall_of_triangles)
{
    NavrefWalk walk = walk_in(ROW, ACROSS);
    assert_true(walk.reached);
    assert_string_equal(walk.outcome, "reached");
    assert_near(walk.end.x, 350, 30);

    NavrefShapes walled = ROW;
    walled.boxes = &(NavrefBox){{-500, -900, -16}, {900, 900, 0}};
    walled.triangles = &(NavrefTriangle){{{200, -2000, 0}, {200, 2000, 0}, {200, 0, 2000}}};
    walled.box_count = walled.triangle_count = 1;
    walk = walk_in(walled, ACROSS);
    assert_false(walk.reached);
    assert_true(walk.end.x < 200);
}

// As fixtures/scenes/beam.ini, where steer-on circles on the beam until it is stuck.
TEST(a_fix_changes_the_walk)
{
    static const NavrefArea areas[] = {{{0, -20, 256}, {200, 20, 256}, 256, 256, 0},
                                       {{-160, -10, 128}, {0, 10, 128}, 128, 128, 0},
                                       {{-300, -200, 0}, {0, 200, 0}, 0, 0, 0}};
    static const NavrefLink links[] = {{0, 2}, {1, 2}};
    static const NavrefBox boxes[] = {{{0, -200, -16}, {300, 200, 256}},
                                      {{-160, -10, 112}, {0, 10, 128}},
                                      {{-400, -200, -16}, {0, 200, 0}}};
    NavrefShapes beam = {areas, 3, links, 2, boxes, .box_count = 3};
    NavrefTrip trip = {{60, 0, 256}, {-250, 0, 0}, .agent = "assault"};
    NavrefWalk stock = walk_in(beam, trip);
    assert_true(stock.reached);
    trip.fixes = (const char *[]){"steer-on", NULL};
    assert_true(walk_in(beam, trip).seconds > stock.seconds + 1);
}

TEST(bad_shapes_are_refused_by_kind)
{
    const struct {
        NavrefShapes shapes;
        NavrefStatus status;
        const char *word;
    } cases[] = {
        {{0}, NAVREF_BAD_AREA, "area"},
        {{&(NavrefArea){.south_east = {0, 9, 0}}, .area_count = 1}, NAVREF_BAD_AREA, "area"},
        {{&(NavrefArea){.south_east = {9, 9, 0}, .south_west_z = NAN}, .area_count = 1},
         NAVREF_BAD_AREA,
         "area"},
        {{AREAS, 3, &(NavrefLink){0, 3}, .link_count = 1}, NAVREF_BAD_LINK, "link"},
        {{AREAS, 3, &(NavrefLink){1, 1}, .link_count = 1}, NAVREF_BAD_LINK, "link"},
        {{AREAS, 3, .boxes = &(NavrefBox){.max = {9, 9, 0}}, 1}, NAVREF_BAD_SOLID, "box"},
        {{AREAS, 3, .triangles = &(NavrefTriangle){{[2] = {2e6f, 0, 0}}}, 1},
         NAVREF_BAD_SOLID,
         "triangle"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        NavrefLevel *level;
        assert_int_equal(navref_level_new(&cases[i].shapes, &level), cases[i].status);
        assert_null(level);
        assert_contains(navref_status_text(cases[i].status), cases[i].word);
    }
}

TEST(bad_trips_are_refused_by_kind)
{
    NavrefShapes shapes = ROW;
    shapes.boxes = &(NavrefBox){{-100, -100, -100}, {100, 100, 100}};
    shapes.box_count = 1;
    const struct {
        NavrefTrip trip;
        NavrefStatus status;
    } cases[] = {
        {{.agent = NULL}, NAVREF_UNKNOWN_AGENT},
        {{.agent = "hl2"}, NAVREF_UNKNOWN_AGENT},
        {{.agent = "css", .fixes = (const char *[]){"steer-on", "fly", NULL}}, NAVREF_UNKNOWN_FIX},
        {{.agent = "css", .to = {0, INFINITY, 0}}, NAVREF_BAD_POSITION},
        {{.agent = "css"}, NAVREF_NO_ROOM},
    };
    NavrefLevel *level = level_of(shapes);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(navref_walk(level, &cases[i].trip, &(NavrefWalk){0}), cases[i].status);
    navref_level_free(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_measured_whole_but_written_only_as_far_as_there_is_room),
        cmocka_unit_test(a_bot_crosses_bare_areas_but_not_a_wall_of_triangles),
        cmocka_unit_test(a_fix_changes_the_walk),
        cmocka_unit_test(bad_shapes_are_refused_by_kind),
        cmocka_unit_test(bad_trips_are_refused_by_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
