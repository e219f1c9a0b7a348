// Planned paths against those of the game's own code (corpus/nextbot), waypoint by waypoint.
#include "navref/nextbot/nextbot.h"
#include "tests/support/sheet.h"
#include "tests/support/stage.h"
#include "tests/support/testing.h"

static const double TOLERANCE = 0.2; // u

// The game's path is `count` rows from `first`.
static bool plans_the_same(const NavLevel *level, const Sheet *sheet, size_t first, size_t count)
{
    NavRoute route;
    require(NAV_NEXTBOT.plan(level, stage_agent("recon"), sheet_point(sheet, first, "from_"),
                             sheet_point(sheet, first, "to_"), &route));
    bool same = route.count == count && (route.status == NAV_ROUTE_COMPLETE) ==
                                            (sheet_number(sheet, first, "complete") != 0);
    for (size_t i = 0; i < count && same; i++) {
        const NavRoutePoint *point = &route.points[i];
        same = nav_distance(point->position, sheet_point(sheet, first + i, "")) <= TOLERANCE &&
               level->mesh->areas[point->area].id == sheet_number(sheet, first + i, "area_id") &&
               strcmp(point->kind, sheet_text(sheet, first + i, "kind")) == 0;
    }
    free(route.points);
    return same;
}

TEST(ninety_nine_paths_in_a_hundred_are_the_games)
{
    static const char *const MAPS[] = {"gg_awp_angular", "gg_creepyvan",        "gg_aim_shotty",
                                       "gg_dipmap",      "MkZk_fy_bighouse_v1", "aim_map",
                                       "cp_orange_x3"};
    size_t paths = 0, same = 0;
    for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
        NavLevel level = stage_real_map(MAPS[i]);
        Sheet sheet = sheet_read(corpus_path(formatted("nextbot/paths-%s-recon.csv", MAPS[i])));
        for (size_t first = 0, count; first < sheet.rows; first += count, paths++) {
            for (count = 1; first + count < sheet.rows; count++)
                if (sheet_number(&sheet, first + count, "index") == 0)
                    break;
            if (plans_the_same(&level, &sheet, first, count))
                same++;
            else
                print_message("%s: route %s differs\n", MAPS[i],
                              sheet_text(&sheet, first, "route"));
        }
        sheet_free(&sheet);
        stage_free(&level);
    }
    print_message("%zu of %zu paths are the same\n", same, paths);
    assert_true(paths > 600 && 100 * same >= 99 * paths);
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ninety_nine_paths_in_a_hundred_are_the_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
