// snag check --simulate, run as a user would.
#include "tests/support/meshes.h"
#include "tests/support/program.h"

#define SIMULATE "snag check --simulate "
#define SCENES "$SOURCE/fixtures/scenes/"

// Three areas in a row, on one floor.
#define ROW                                                                              \
    "[scene]\nversion = 1\n[solid floor]\nbox = -100..700, -100..500, -16..0\n"          \
    "[area 1]\nspan = 0..200, 0..200\nz = 0\n[area 2]\nspan = 200..400, 0..200\nz = 0\n" \
    "[area 3]\nspan = 400..600, 0..200\nz = 0\n[links]\nlink = 1 = 2 = 3\n"
#define WALL "[solid wall]\nbox = 398..402, -100..500, 0..200\n"

static const char *edited(const char *name, const char *fixture, const char *old, const char *new)
{
    return scratch_file(name, replaced(fixture_scene(fixture), old, new));
}

static bool mark_is_met(json_t *document, const char *mark)
{
    return json_is_true(json_at(document, formatted("marks.mark=%s.met", mark)));
}

TEST(a_sound_mesh_has_every_link_tried_and_no_findings)
{
    json_t *result = shell_json(SIMULATE "%s --gate errors==0", scratch_file("row.ini", ROW));
    assert_string_equal(string_at(result, "source"), "simulated");
    assert_near(number_at(result, "arms.0.links.tried"), 4, 0);
    assert_near(number_at(result, "arms.0.links.arrived"), 4 * 3, 0);
    assert_int_equal(count_at(result, "findings"), 0);
}

TEST(a_wall_across_a_link_is_one_spot_whose_replay_fails_too)
{
    const char *scene = scratch_file("walled.ini", ROW WALL);
    json_t *result = shell_json(SIMULATE "%s", scene);
    assert_near(number_at(result, "arms.0.links.troubled"), 2, 0);
    assert_int_equal(count_at(result, "findings"), 1);
    assert_string_equal(string_at(result, "findings.0.severity"), "error");
    assert_near(number_at(result, "findings.0.x"), 400, 30);
    assert_near(number_at(result, "findings.0.lost"), 2 * 3, 0);
    json_t *replay = shell_json("snag replay --nav %s --world %s %s", scene, scene,
                                string_at(result, "findings.0.replay"));
    assert_string_equal(string_at(replay, "verdict"), "reproduced");

    assert_int_equal(shell(SIMULATE "%s --gate errors==0", scene).status, 1);
    assert_int_equal(
        shell(SIMULATE "%s --gate errors==0 --near 200,100,0 --radius 50", scene).status, 0);
    assert_contains(shell_output(SIMULATE "%s --format csv", scene), "simulated_trouble,error,");
}

// Two walls across a long row: every trip from the spawn meets the first, and none the second.
TEST(spots_rank_by_time_lost_in_matches_and_static_findings_join_the_list)
{
    Text scene = {0};
    text_add(&scene, "[scene]\nversion = 1\n[solid floor]\nbox = -100..3300, -100..900, -16..0\n"
                     "[solid first]\nbox = 798..802, -100..500, 0..200\n"
                     "[solid second]\nbox = 2398..2402, -100..500, 0..200\n"
                     "[spawn west]\nat = 50, 100, 0\n"
                     "[area pit]\nspan = 0..200, 600..800\nz = 0\n");
    for (int i = 0; i < 8; i++)
        text_format(&scene, "[area %d]\nspan = %d..%d, 0..200\nz = 0\n", i + 1, 400 * i,
                    400 * i + 400);
    text_add(&scene, "[links]\nlink = 1 = 2 = 3 = 4 = 5 = 6 = 7 = 8\n");
    const char *path = scratch_file("two.ini", scene.bytes);
    text_free(&scene);
    json_t *result = shell_json(SIMULATE "%s", path);
    assert_near(number_at(result, "findings.0.x"), 800, 30);
    assert_true(number_at(result, "findings.0.seconds_lost") > 60);
    assert_contains(string_at(result, "findings.0.cause.text"), "first");
    assert_near(number_at(result, "findings.1.x"), 2400, 30);
    assert_near(number_at(result, "findings.1.seconds_lost"), 0, 0);
    assert_string_equal(string_at(result, "findings.2.kind"), "island");
    assert_int_equal(count_at(result, "findings"), 3);
    assert_true(number_at(result, "arms.0.roaming.no_path") > 0);

    result = shell_json(SIMULATE "%s --kind island", path);
    assert_near(number_at(result, "arms.0.links.count"), 0, 0);
    assert_int_equal(count_at(result, "findings"), 1);
}

TEST(a_link_that_the_planner_avoids_is_forced_and_one_that_it_refuses_is_not_tried)
{
    const char *scene = scratch_file(
        "ledges.ini",
        "[scene]\nversion = 1\n[solid floor]\nbox = -300..500, -300..500, -16..0\n"
        "[solid deck]\nbox = 200..400, 0..200, 0..30\n"
        "[solid step]\nbox = 100..400, 200..400, 0..15\n"
        "[solid tower]\nbox = -200..0, 0..200, 0..200\n"
        "[area low]\nspan = 0..200, 0..200\nz = 0\n[area deck]\nspan = 200..400, 0..200\nz = 30\n"
        "[area step]\nspan = 100..400, 200..400\nz = 15\n"
        "[area tower]\nspan = -200..0, 0..200\nz = 200\n"
        "[links]\nlink = low > deck\nlink = low > step > deck\nlink = low > tower\n");
    json_t *result = shell_json(SIMULATE "%s", scene);
    assert_near(number_at(result, "arms.0.links.tried"), 3, 0);
    assert_near(number_at(result, "arms.0.links.forced"), 1, 0);
    assert_near(number_at(result, "arms.0.links.skipped.unplanned"), 1, 0);
}

TEST(a_link_too_short_to_fail_is_not_counted_as_passed)
{
    const char *scene = scratch_file(
        "tiny.ini", "[scene]\nversion = 1\n[solid floor]\nbox = -99..99, -99..99, -16..0\n"
                    "[area 1]\nspan = 0..25, 0..25\nz = 0\n[area 2]\nspan = 25..50, 0..25\nz = 0\n"
                    "[links]\nlink = 1 = 2\n");
    json_t *result = shell_json(SIMULATE "%s", scene);
    assert_near(number_at(result, "arms.0.links.skipped.too_short"), 2, 0);
    assert_non_null(warning_in(result, "nothing_tried"));
    assert_refused(shell(SIMULATE "%s --gate errors==0", scene),
                   "no link or ladder could be tried");
}

TEST(falls_out_of_a_world_made_from_the_mesh_are_left_out)
{
    const char *scene = scratch_file(
        "gap.ini", "[scene]\nversion = 1\n[area 1]\nspan = 0..200, 0..200\nz = 0\n"
                   "[area 2]\nspan = 900..1100, 0..200\nz = 0\n[links]\nlink = 1 > 2\n");
    json_t *result = shell_json(SIMULATE "%s", scene);
    assert_lacks(shell_output(SIMULATE "%s --format csv", scene), "simulated_trouble");
    assert_true(json_is_null(json_at(result, "arms.0.roaming")));
    assert_near(number_at(result, "arms.0.links.skipped.no_floor"), 1, 0);
    assert_contains(warning_in(result, "no_geometry"), "3 trials");
}

TEST(climbs_are_counted_by_ladder_and_direction)
{
    json_t *result = shell_json(SIMULATE SCENES "ladder-snag.ini --fix shimmy");
    json_t *stock = json_at(result, "ladders.direction=up.arms.0");
    json_t *fixed = json_at(result, "ladders.direction=up.arms.1");
    assert_near(number_at(stock, "bots"), 3 * 4, 0);
    assert_true(number_at(stock, "finished") < number_at(stock, "climbs") / 2);
    assert_true(number_at(stock, "bounce_loops") > 0);
    assert_near(number_at(fixed, "finished"), 3 * 4, 0);
    assert_near(number_at(fixed, "bounce_loops"), 0, 0);
    assert_near(number_at(result, "findings.0.troubled"), 0, 0);
    assert_true(number_at(result, "findings.0.base_troubled") > 0);
    assert_contains(shell_output(SIMULATE SCENES "ladder-snag.ini --fix shimmy"),
                    "Ladders: stock -> shimmy");
}

TEST(a_new_bounce_loop_misses_its_mark)
{
    const char *command = SIMULATE SCENES "ladder-snag.ini --gate missed_marks==0";
    assert_true(mark_is_met(shell_json("%s --fix shimmy", command), "bounce_loops"));
    assert_int_equal(shell("%s --base-fix shimmy --fix none", command).status, 1);
    assert_false(
        mark_is_met(shell_json(SIMULATE SCENES "ladder-snag.ini --base-fix shimmy --fix none"),
                    "bounce_loops"));
}

TEST(a_bot_buried_in_a_ladder_misses_the_mark_for_held_bots)
{
    const char *scene = edited("bracket.ini", "ladder-turned", "26..60", "8..60");
    json_t *result = shell_json(SIMULATE "%s --base-fix ladders --fix none", scene);
    assert_near(number_at(result, "ladders.direction=up.arms.0.held"), 0, 0);
    assert_true(number_at(result, "ladders.direction=up.arms.1.held") > 0);
    assert_false(mark_is_met(result, "held"));
}

TEST(a_fall_from_a_ladder_that_kills_misses_its_mark)
{
    const char *config =
        scratch_file("frail.ini", "[agent frail]\nlike = recon\nfall_damage = 100\n"
                                  "safe_fall_speed = 300\n");
    const char *command = SIMULATE SCENES "ladder-plain.ini --fix ladders";
    assert_true(mark_is_met(shell_json("%s", command), "ladder_falls"));
    assert_false(
        mark_is_met(shell_json("%s --config %s --agent frail", command, config), "ladder_falls"));
}

TEST(a_direction_that_no_longer_finishes_misses_its_mark)
{
    const char *wide_plate = edited("plate.ini", "ladder-snag", "15..60", "10..60");
    json_t *result = shell_json(SIMULATE "%s --base-fix shimmy --fix wait-out-freeze", wide_plate);
    assert_false(mark_is_met(result, "finished"));
    assert_string_equal(string_at(result, "marks.mark=finished.missed_at.0.direction"), "up");
}

TEST(ladders_of_two_meshes_are_matched_by_position)
{
    const char *renumbered = edited("new.ini", "ladder-plain", "[ladder 1]", "[ladder 7]");
    json_t *result = shell_json(SIMULATE SCENES "ladder-plain.ini --vs-nav %s", renumbered);
    assert_int_equal(count_at(result, "ladders"), 2);
    assert_near(number_at(result, "ladders.0.ladder"), 7, 0);
    assert_true(mark_is_met(result, "finished"));

    const char *unjoined = edited("cut.ini", "ladder-plain", "foot = foot", "");
    result = shell_json(SIMULATE SCENES "ladder-plain.ini --vs-nav %s", unjoined);
    assert_string_equal(string_at(result, "ladders.direction=up.arms.1.skipped"), "unjoined");
    assert_false(mark_is_met(result, "finished"));
}

TEST(a_team_crowds_where_one_bot_does_not)
{
    const char *command = SIMULATE SCENES "ladder-hatch.ini --base-fix ladders";
    const char *stuck = "ladders.direction=down.arms.0.stuck_near_ladder";
    const char *config =
        scratch_file("solid.ini", "[agent solid]\nlike = assault\nsolid_bodies = yes\n");
    json_t *team = shell_json("%s --bots 6 --config %s --agent solid", command, config);
    assert_near(number_at(shell_json("%s --bots 6", command), stuck), 0, 0);
    assert_near(number_at(shell_json("%s", command), stuck), 0, 0);
    assert_near(number_at(team, "ladders.direction=down.arms.0.bots"), 6 * 4, 0);
    assert_true(number_at(team, stuck) > 0);
    assert_near(number_at(team, "findings.0.z"), 128, 48);
}

TEST(the_result_follows_the_seed_and_not_the_threads)
{
    const char *command = SIMULATE SCENES "ladder-hatch.ini --fix ladders --format json";
    const char *one = shell_output("%s -j 1", command);
    assert_string_equal(one, shell_output("%s -j 4", command));
    assert_string_not_equal(one, shell_output("%s --seed 2", command));
}

TEST(bad_usage_is_refused_with_a_mend)
{
    static const char *const CASES[][2] = {
        {"--fix ladders", "add --simulate"},
        {"--simulate --matches lots", "--matches"},
        {"--simulate --fix shimy", "shimmy"},
        {"--simulate --agent nobody", "nobody"},
        {"--simulate --bots 0", "--bots"},
        {"--simulate --repeats many", "--repeats"},
        {"--simulate --gate missed_marks==0", "--fix or --vs-nav"},
        {"--simulate --gate 'count(island)==0'", "missed_marks"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_refused(shell("snag check " SCENES "ladder-plain.ini %s", CASES[i][0]), CASES[i][1]);
}

TEST(a_level_too_small_to_roam_says_so)
{
    scratch_file("tiny.ini", "[scene]\nversion = 1\n[solid floor]\nbox = 0..200, 0..100, -16..0\n"
                             "[area 1]\nspan = 0..100, 0..100\nz = 0\n"
                             "[area 2]\nspan = 100..200, 0..100\nz = 0\n[links]\nlink = 1 = 2\n");
    json_t *tiny = shell_json(SIMULATE "tiny.ini");
    assert_near(number_at(tiny, "arms.0.roaming.trips"), 0, 0);
    assert_string_equal(string_at(tiny, "warnings.0.code"), "no_trips");
    assert_int_equal(count_at(shell_json(SIMULATE "%s", scratch_file("row.ini", ROW)), "warnings"),
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_mesh_has_every_link_tried_and_no_findings),
        cmocka_unit_test(a_wall_across_a_link_is_one_spot_whose_replay_fails_too),
        cmocka_unit_test(
            a_link_that_the_planner_avoids_is_forced_and_one_that_it_refuses_is_not_tried),
        cmocka_unit_test(spots_rank_by_time_lost_in_matches_and_static_findings_join_the_list),
        cmocka_unit_test(a_link_too_short_to_fail_is_not_counted_as_passed),
        cmocka_unit_test(falls_out_of_a_world_made_from_the_mesh_are_left_out),
        cmocka_unit_test(climbs_are_counted_by_ladder_and_direction),
        cmocka_unit_test(a_new_bounce_loop_misses_its_mark),
        cmocka_unit_test(a_bot_buried_in_a_ladder_misses_the_mark_for_held_bots),
        cmocka_unit_test(a_fall_from_a_ladder_that_kills_misses_its_mark),
        cmocka_unit_test(a_direction_that_no_longer_finishes_misses_its_mark),
        cmocka_unit_test(ladders_of_two_meshes_are_matched_by_position),
        cmocka_unit_test(a_team_crowds_where_one_bot_does_not),
        cmocka_unit_test(the_result_follows_the_seed_and_not_the_threads),
        cmocka_unit_test(bad_usage_is_refused_with_a_mend),
        cmocka_unit_test(a_level_too_small_to_roam_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
