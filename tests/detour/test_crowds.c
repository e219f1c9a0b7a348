// Crowds, from scenes and from logs, through the program.
#include "navref/detour/problem.h"
#include "tests/support/program.h"

#include <math.h>

#define SCENES "$SOURCE/fixtures/scenes/"
#define BAKE "[scene]\nversion = 1\n[bake]\n"
#define HALL BAKE "[solid]\nbox = 0..28, -1..0, 0..12\n"
#define LANE BAKE "[solid]\nbox = 0..28, -1..0, 0..3\n"
#define WALKER "[start a]\nat = 2,0,6\ngoal = 26,0,6\njitter = 0\n"
#define GAP                                                                                \
    BAKE "[solid]\nbox = 0..12, -1..0, 0..12\n[solid]\nbox = 15..28, -1..0, 0..12\n[link " \
         "hop]\nfrom = 11,0,6\nto = 16,0,6\n"

static json_t *replay(const char *scene)
{
    scratch_file("s.ini", scene);
    return shell_json("rm -rf log; snag replay s.ini --repeats 1 --log log");
}

static double seconds_taken(const char *scene)
{
    return number_at(replay(scene), "arms.0.median_seconds");
}

// The extreme of an awk expression over the logged samples of bot a.
static double most_logged(const char *expression)
{
    return strtod(shell_output("find log -type f | xargs awk -F, '$2 == \"a\" { v = %s; if (!n++ "
                               "|| v > m) m = v } END { print m }'",
                               expression),
                  NULL);
}

TEST(two_agents_lock_in_a_corridor_and_a_wider_one_cures_the_logged_spot)
{
    json_t *played = shell_json("snag replay " SCENES "corridor.ini --repeats 4 --log lock");
    assert_near(number_at(played, "arms.0.outcomes.stalled"), 4, 0);
    assert_contains(string_at(played, "reason"), "the agent 'west' blocks it, and it arrives");

    shell_output("snag nav bake " SCENES "corridor.ini -o corridor.tset");
    json_t *spot = json_at(shell_json("snag hotspots lock --nav corridor.tset"), "maps.0.spots.0");
    assert_near(number_at(spot, "x"), 20, 1.5);
    assert_near(number_at(spot, "y"), 0, 0.25);
    assert_near(number_at(spot, "z"), 1.5, 0.7);
    assert_true(count_at(spot, "areas") > 0);

    json_t *again =
        shell_json("snag replay lock --nav corridor.tset --spot %s --repeats 2 --vs-nav " SCENES
                   "corridor-wide.ini",
                   string_at(spot, "id"));
    assert_string_equal(string_at(again, "verdict"), "reproduced");
    assert_near(number_at(again, "arms.0.reached"), 0, 0);
    assert_near(number_at(again, "arms.1.reached"), number_at(again, "arms.1.trials"), 0);
    assert_string_equal(string_at(again, "arms.1.effect"), "cures");
}

TEST(a_log_without_goals_or_a_frame_replays_too)
{
    Text log = {0};
    text_add(&log, "# map=corridor\n# source=simulated\nt,bot,x,y,z,event\n");
    for (int step = 0; step < 100; step++) {
        double gone = fmin(0.7 * step, 17.3);
        text_format(&log, "%g,a,%g,0,1.5,%s\n%g,b,%g,0,1.5,\n", step / 5.0, 2 + gone,
                    step == 30 ? "stuck" : "", step / 5.0, 38 - gone);
    }
    scratch_file("bare.csv", log.bytes);
    text_free(&log);
    const char *told = shell_output("snag replay bare.csv --nav " SCENES
                                    "corridor.ini --spot corridor@20,0,1.5 --repeats 1");
    assert_contains(told, "2 failed and 0 clean passes, with 2 other bots");
    assert_contains(told, "4 goals are guessed");
    assert_contains(told, "2 of 2 trials failed at the spot");
    shell_output("snag nav export " SCENES "corridor.ini -o corridor.mset");
    assert_contains(
        shell_output("snag report bare.csv --nav corridor.mset -o out && cat out/report.json"),
        "\"reproduced\"");
}

TEST(a_logged_obstacle_and_retarget_are_part_of_the_replay)
{
    scratch_file("lane.ini", LANE);
    replay(LANE "[start a]\nat = 2,0,1.5\ngoal = 13,0,1.5\n[event]\nseconds = 2.5\nstart = a\ngoal "
                "= 26,0,1.5\n"
                "[obstacle cart]\nat = 18,0,1.5\nbox = 1,2,3\nmode = steer\nseconds = 1\n");
    assert_contains(shell_output("grep -rh obstacle log"), ",obstacle,cart box 1 2 3 0 steer");
    const char *command = "snag replay log --nav lane.ini --spot s@16,0,1.5 --repeats 1";
    const char *told = shell_output("%s", command);
    assert_contains(told, "1 retarget and 1 change");
    assert_contains(told, "This follower ignores the world, so no solid played a part.");
    assert_string_equal(string_at(shell_json("%s", command), "verdict"), "reproduced");

    shell_output("find log -type f | xargs sed -i 's/cart box 1 2 3/cart box 1/'");
    assert_contains(shell_output("%s", command), "could not be read: 1");
    assert_contains(string_at(shell_json("%s", command), "reason"), "ignores the world");
    shell_output("snag nav export lane.ini -o lane.mset");
    json_t *mesh_only = shell_json("snag replay log --nav lane.mset --spot s@16,0,1.5 --repeats 1");
    assert_string_equal(string_at(mesh_only, "verdict"), "not_reproduced");
}

TEST(an_agent_has_its_own_speed_stop_and_offset)
{
    // 24 m less the 0.76 m that counts as arrival, and half the time that it takes to get going.
    assert_near(seconds_taken(HALL WALKER), 23.24 / 3.5 + 3.5 / 16, 0.15);
    const char *slow = HALL WALKER "agent = slow\n[agent slow]\nlike = crowd\nspeed = "
                                   "2\nacceleration = 1\nstopping_distance = 4\nbase_offset = 1\n";
    assert_near(seconds_taken(slow), 20 / 2.0 + 1, 0.15);
    assert_near(most_logged("$4"), 1.1, 0.11);
}

TEST(each_agent_has_its_own_mask_and_costs)
{
    const char *pond =
        HALL "[area_type water]\n[volume]\nbox = 10..18, -1..1, 3..12\narea = water\n" WALKER
             "agent = cat\n[agent cat]\nlike = crowd\n";
    replay(pond);
    assert_near(most_logged("-$5"), -6, 0.3);
    replay(formatted("%sexclude = water\n", pond));
    assert_true(most_logged("-$5") > -3.1);
    replay(formatted("%scosts = water = 30\nshortcut_range = 0.1\n", pond));
    assert_true(most_logged("-$5") > -3.5);
    scratch_file("s.ini", formatted("%sexclude = lava\n", pond));
    assert_refused(shell("snag replay s.ini"), "no area type 'lava'");
}

TEST(agents_steer_around_an_obstacle_that_does_not_carve)
{
    json_t *result =
        replay(HALL WALKER "[obstacle post]\nat = 14,0,6.2\ncylinder = 1,2\nmode = steer\n");
    assert_near(number_at(result, "arms.0.reached"), 1, 0);
    assert_true(most_logged("-sqrt(($3 - 14) ^ 2 + ($5 - 6.2) ^ 2)") < -1.45);
    assert_near(number_at(shell_json("snag nav path s.ini --from 2,0,6 --to 26,0,6"), "length"), 24,
                0.01);
}

static const char *story_of(const char *scene)
{
    scratch_file("s.ini", scene);
    return shell_output("rm -rf log; snag replay s.ini --repeats 1 --log log >/dev/null; grep -rh "
                        "no_path log | cut -d, -f1");
}

TEST(a_stationary_obstacle_carves_only_once_it_has_settled)
{
    // It moves in at 1 s and then walls the hall off.
    const char *wall =
        HALL WALKER "[obstacle wall]\nat = 20,0,40\nbox = 1,2,14\nmove = 1, 20,0,6\n";
    assert_near(strtod(story_of(wall), NULL), 1.05, 0.1);
    assert_near(strtod(story_of(formatted("%smode = stationary\n", wall)), NULL), 1.55, 0.1);
}

TEST(an_agent_paths_again_when_a_way_opens_unless_told_not_to)
{
    const char *door =
        GAP "enabled = no\n[switch hop]\non = 6\n" WALKER "agent = x\n[agent x]\nlike = crowd\n";
    assert_near(seconds_taken(door), 6 + 4, 1);
    assert_near(
        number_at(replay(formatted("%sauto_repath = no\n", door)), "arms.0.outcomes.no_path"), 1,
        0);
    assert_near(number_at(replay(GAP "[switch hop]\noff = 1\n" WALKER), "arms.0.outcomes.no_path"),
                1, 0);
}

TEST(a_warp_crosses_a_gap_and_a_move_does_not)
{
    const char *event = GAP "enabled = no\n" WALKER "[event]\nseconds = 1\nstart = a\n";
    assert_near(seconds_taken(formatted("%swarp = 19,0,6\n", event)), 3, 0.2);
    assert_near(number_at(replay(formatted("%smove = 15,0,0\n", event)), "arms.0.reached"), 0, 0);
    assert_near(most_logged("$1 < 1.15 ? $3 : 0"), 11.3, 0.3);
}

TEST(agents_without_avoidance_lock_in_the_open_until_they_get_it)
{
    scratch_file("s.ini", HALL WALKER
                 "group = g\n[start b]\nat = 26,0,6\ngoal = 2,0,6\njitter = 0\ngroup = g\n"
                 "[agent blind]\nlike = crowd\navoidance = 0\n[trial]\nagents = blind\n");
    const char *told = shell_output("snag replay s.ini --repeats 6 --try-fixes");
    assert_contains(told, "6 of 6 trials failed");
    assert_contains(told, "cures it: best-avoidance");
    assert_lacks(told, "never acted");
}

TEST(an_agent_off_the_mesh_is_refused)
{
    scratch_file("s.ini", HALL "[start a]\nat = 2,0,-5\ngoal = 26,0,6\n");
    assert_refused(shell("snag replay s.ini"),
                   "s.ini:6: the agent 'crowd' cannot start at 2,0,-5: it is off the mesh");
}

TEST(an_agent_inside_an_obstacle_is_refused)
{
    scratch_file("s.ini", HALL WALKER "[obstacle cart]\nat = 3,0,6\nbox = 3,2,3\n");
    assert_refused(shell("snag replay s.ini"), "it is inside the obstacle 'cart'");
}

TEST(crowds_give_the_same_bytes_on_any_number_of_threads)
{
    const char *command = "snag replay " SCENES "yard.ini --repeats 4 --format json --jobs";
    assert_string_equal(shell_output("%s 1", command), shell_output("%s 3", command));
}

int main(void)
{
    if (nav_recast_missing())
        skip_program("snag was built without Recast");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_agents_lock_in_a_corridor_and_a_wider_one_cures_the_logged_spot),
        cmocka_unit_test(a_log_without_goals_or_a_frame_replays_too),
        cmocka_unit_test(a_logged_obstacle_and_retarget_are_part_of_the_replay),
        cmocka_unit_test(an_agent_has_its_own_speed_stop_and_offset),
        cmocka_unit_test(each_agent_has_its_own_mask_and_costs),
        cmocka_unit_test(agents_steer_around_an_obstacle_that_does_not_carve),
        cmocka_unit_test(a_stationary_obstacle_carves_only_once_it_has_settled),
        cmocka_unit_test(an_agent_paths_again_when_a_way_opens_unless_told_not_to),
        cmocka_unit_test(a_warp_crosses_a_gap_and_a_move_does_not),
        cmocka_unit_test(agents_without_avoidance_lock_in_the_open_until_they_get_it),
        cmocka_unit_test(an_agent_off_the_mesh_is_refused),
        cmocka_unit_test(an_agent_inside_an_obstacle_is_refused),
        cmocka_unit_test(crowds_give_the_same_bytes_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
