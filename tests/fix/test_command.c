// snag fix on scenes, as a user runs it.
#include "tests/support/program.h"

#define FENCE "$SOURCE/fixtures/scenes/fence.ini"
#define JUMP_AREA "$SOURCE/fixtures/scenes/jump-area.ini"

TEST(the_link_through_a_fence_is_cut_and_the_files_agree)
{
    json_t *fix = shell_json("snag fix " FENCE " --agent recon -o out");
    assert_string_equal(string_at(fix, "verdict"), "better");
    assert_string_equal(string_at(fix, "mesh"), "out/fence.ini");
    assert_string_equal(string_at(fix, "edits.0.edit"), "cut 3 = 4");
    assert_int_equal(json_array_size(json_at(fix, "edits")), 1);
    assert_true(number_at(fix, "before.troubled") > 20);
    assert_true(number_at(fix, "after.troubled") == 0);
    assert_true(number_at(fix, "after.arrived") == 200);
    assert_lacks(shell_output("cat out/report.md"), "no clear fall");
    shell_output("snag nav edit " FENCE " --edits out/edits.txt -o again.ini && "
                 "cmp again.ini out/fence.ini && grep -q 'snag run --base' out/report.md");
    shell_output("snag nav diff " FENCE " out/fence.ini --gate reach_lost==0");
}

TEST(the_result_is_the_same_on_any_number_of_threads)
{
    shell_output("for jobs in 1 3; do snag fix " FENCE " --agent recon -o same --jobs $jobs "
                 "--format json > $jobs.json; done; cmp 1.json 3.json");
}

TEST(logs_give_the_spots_and_need_the_map)
{
    shell_output("snag replay " FENCE " --from -300,-130,0 --to 100,-130,0 --agent recon "
                 "--repeats 4 --log logs");
    shell_output("grep -v '^.solid\\|^box' " FENCE " > bare.ini");
    assert_refused(shell("snag fix logs --nav bare.ini --agent recon -o logged"), "no map");
    json_t *fix = shell_json("snag fix logs --nav " FENCE " --agent recon -o logged");
    assert_string_equal(string_at(fix, "edits.0.spot"),
                        string_at(shell_json("snag hotspots logs"), "maps.0.spots.0.id"));
    assert_true(number_at(fix, "after.troubled") < number_at(fix, "before.troubled"));
}

TEST(the_world_or_the_logs_of_another_map_are_refused)
{
    scratch_file("far.ini", "[scene]\nversion = 1\n[solid floor]\nbox = 5000..5400, 0..99, -9..0\n"
                            "[area a]\nspan = 5000..5400, 0..99\nz = 0\n");
    assert_refused(shell("snag fix " FENCE " --world far.ini --agent recon -o never"),
                   "does not fit far.ini");
    shell_output("snag replay " FENCE " --from -300,-130,0 --to 100,-130,0 --agent recon "
                 "--repeats 4 --log other");
    assert_refused(shell("snag fix other --nav far.ini --agent recon -o never"),
                   "only 0 % of the positions");
    shell_output("test ! -e never");
}

TEST(the_only_way_is_not_cut)
{
    shell_output("sed 's/ = east = south = west/ = east/' " FENCE " > one.ini");
    json_t *fix = shell_json("snag fix one.ini --agent recon -o one");
    assert_string_equal(string_at(fix, "verdict"), "unchanged");
    assert_int_equal(json_array_size(json_at(fix, "edits")), 0);
    assert_string_equal(string_at(fix, "unfixed.0.reason"), "no_help");
    shell_output("cmp one.ini one/one.ini");
}

TEST(an_edge_that_a_wall_closes_is_cut_down_to_its_doorway)
{
    scratch_file("door.ini", "[scene]\nversion = 1\n"
                             "[solid floor]\nbox = -600..600, -200..200, -16..0\n"
                             "[solid south]\nbox = -8..8, -200..-150, 0..300\n"
                             "[solid north]\nbox = -8..8, -80..200, 0..300\n"
                             "[area 1]\nspan = -580..0, -180..180\nz = 0\n"
                             "[area 2]\nspan = 0..580, -180..180\nz = 0\n"
                             "[links]\nlink = 1 = 2\n");
    json_t *fix = shell_json("snag fix door.ini --agent recon -o door");
    assert_true(number_at(fix, "before.arrived") < 50);
    assert_near(number_at(fix, "after.arrived"), 200, 0);
}

TEST(a_sound_mesh_is_left_alone)
{
    shell_output("grep -v 'solid fence\\|^box = -8' " FENCE " > sound.ini");
    json_t *fix = shell_json("snag fix sound.ini --agent recon -o sound");
    assert_string_equal(string_at(fix, "verdict"), "unchanged");
    assert_int_equal(json_array_size(json_at(fix, "unfixed")), 0);
}

TEST(a_mesh_with_no_route_is_not_called_sound)
{
    scratch_file("lone.ini", "[scene]\nversion = 1\n[solid floor]\nbox = 0..99, 0..99, -9..0\n"
                             "[area a]\nspan = 0..99, 0..99\nz = 0\n");
    assert_contains(shell_output("snag fix lone.ini --agent recon -o lone"), "shows nothing");
}

TEST(mistakes_are_refused_before_the_search)
{
    shell_output("cp " FENCE " own.ini");
    assert_refused(shell("snag fix own.ini"), "no folder");
    assert_refused(shell("snag fix own.ini -o ."), "would replace own.ini");
    assert_refused(shell("snag fix -o none"), "there is no mesh");
    assert_refused(shell("snag fix own.ini --base-fix steer -o none"), "steer");
    assert_refused(shell("snag fix own.ini --vs-nav own.ini -o none"), "one mesh");
    shell_output("test ! -e none");
}

TEST(a_scene_that_is_the_mesh_is_the_world_unless_another_is_named)
{
    shell_output("snag replay " FENCE " --from -300,-130,0 --to 100,-130,0 --agent recon "
                 "--repeats 4 --log held && grep -v 'solid fence\\|^box = -8' " FENCE
                 " > open.ini");
    const char *replay =
        formatted("snag replay held --nav " FENCE " --agent recon --repeats 2 --spot %s",
                  string_at(shell_json("snag hotspots held"), "maps.0.spots.0.id"));
    json_t *own = shell_json("%s", replay);
    assert_string_equal(string_at(own, "world"), "given");
    assert_string_equal(string_at(own, "verdict"), "reproduced");
    assert_string_equal(string_at(shell_json("%s --world open.ini", replay), "verdict"),
                        "not_reproduced");
}

TEST(pictures_of_an_earlier_run_are_removed)
{
    shell_output("mkdir used && touch used/edit-1.png used/edit-2.png used/edit-3.png used/my.png");
    shell_output("snag fix " FENCE " --agent recon -o used");
    assert_string_equal(shell_output("ls used | grep 'edit-[2-9]\\|my'"), "my.png\n");
}

TEST(a_jump_area_gives_way_to_a_climb)
{
    json_t *fix = shell_json("snag fix " JUMP_AREA " --agent css -o climb");
    assert_string_equal(string_at(fix, "verdict"), "better");
    assert_int_equal(json_array_size(json_at(fix, "edits")), 2);
    assert_string_equal(string_at(fix, "edits.0.edit"), "cut 2 > 3");
    assert_string_equal(string_at(fix, "edits.1.edit"), "link 1 > 3");
    assert_true(number_at(fix, "after.seconds_stuck") == 0);
    // All that is left are the routes to the jump area's own centre.
    assert_contains(file_contents(scratch_path("climb/report.md")).start,
                    formatted("%.0f of the routes with trouble have a goal in mid-air",
                              number_at(fix, "after.troubled")));
    assert_contains(file_contents(scratch_path("climb/report.md")).start, "(as css)");
    shell_output("snag nav diff " JUMP_AREA " climb/jump-area.ini --agent css "
                 "--gate new_errors==0 --gate reach_lost==0");
}

// The south lane lacks its link to the east, so adding that is the only cure.
TEST(no_link_is_added_where_a_prop_may_be_a_fence)
{
    shell_output("sed 's/ = east = south = west/ = east\\nlink = south = west/' " FENCE
                 " > gap.ini");
    assert_contains(
        shell_output("snag fix gap.ini --agent recon -o gap >/dev/null; cat gap/edits.txt"),
        "link");
    shell_output(
        "printf '[solid gate]\\nkind = prop\\nbox = 219..221, 80..180, 0..99\\n' >> gap.ini");
    assert_string_equal(string_at(shell_json("snag fix gap.ini --agent recon -o gap"), "verdict"),
                        "unchanged");
}

// The game finds stairs anew at each load, so marking them would help only in simulation.
TEST(stairs_are_not_marked)
{
    json_t *fix = shell_json("snag fix $SOURCE/fixtures/scenes/rim.ini -o rim");
    assert_string_equal(string_at(fix, "verdict"), "unchanged");
}

// The fence is in a corner of the map that matches never visit.
TEST(unclear_edits_are_not_sent_to_the_game)
{
    shell_output(
        "cp " FENCE " far.ini && printf '[spawn s]\\nat = 25, 1050, 0\\n[solid hall]\\n"
        "box = -50..2050, 950..1150, -16..0\\n[area h0]\\nspan = 0..50, 1000..1100\\nz = 0\\n' "
        ">> far.ini && for i in $(seq 39); do printf '[area h%%d]\\nspan = %%d..%%d, 1000..1100"
        "\\nz = 0\\n' $i $((50 * i)) $((50 * i + 50)); done >> far.ini && "
        "sed -i \"s/^link = .*/&\\nlink = $(seq -f h%%g -s ' = ' 0 39)/\" far.ini");
    shell_output("snag replay far.ini --from -300,-130,0 --to 100,-130,0 --agent recon "
                 "--repeats 4 --log seldom");
    json_t *fix = shell_json("snag fix seldom --nav far.ini --agent recon -o far");
    assert_string_equal(string_at(fix, "verdict"), "unclear");
    shell_output("grep -q 'First see whether they help' far/report.md && "
                 "! grep -q 'Give the game' far/report.md");
    assert_contains(file_contents(scratch_path("far/report.md")).start, string_at(fix, "check"));
    const char *check = string_at(fix, "check"), *many = strstr(check, " --matches 100 ");
    require(many); // they would take a minute
    json_t *checked = shell_json("%.*s --matches 1 %s", (int)(many - check), check,
                                 many + strlen(" --matches 100 "));
    assert_string_equal(string_at(checked, "arms.1.name"), "far.ini (edited)");
}

TEST(the_report_names_the_gain_that_its_verdict_rests_on)
{
    // Matches keep to a hall, where a wall that no edit can mend stands on the only link.
    shell_output("cp " FENCE " hall.ini && printf '[spawn s]\\nat = 25, 1050, 0\\n"
                 "[solid hall]\\nbox = -50..850, 950..1150, -16..0\\n"
                 "[solid wall]\\nbox = 396..404, 950..1150, 0..200\\n"
                 "[area h0]\\nspan = 0..400, 1000..1100\\nz = 0\\n"
                 "[area h1]\\nspan = 400..800, 1000..1100\\nz = 0\\n"
                 "[links]\\nlink = h0 = h1\\n' >> hall.ini");
    shell_output("snag replay hall.ini --from -300,-130,0 --to 100,-130,0 --agent recon "
                 "--repeats 4 --log fenced");
    const char *said = shell_output("snag fix fenced --nav hall.ini --agent recon -o hall");
    assert_contains(said, "Better in simulation");
    assert_contains(said, "The gain is in test routes with trouble");
}

TEST(faults_that_are_left_are_counted_beside_those_before)
{
    shell_output("cp " FENCE
                 " shed.ini && printf '[solid shed]\\nbox = 576..584, -200..200, 0..200\\n"
                 "[solid beyond]\\nbox = 600..700, -200..200, -16..0\\n"
                 "[area beyond]\\nspan = 580..680, -50..50\\nz = 0\\n"
                 "[links]\\nlink = east = beyond\\n' >> shed.ini");
    assert_contains(shell_output("snag fix shed.ini --agent recon -o shed"),
                    "1 through_wall (2 before the edits)");
}

TEST(no_search_is_made_without_walls)
{
    shell_output("grep -v '^.solid\\|^box' " FENCE " > no-walls.ini");
    assert_refused(shell("snag fix no-walls.ini --agent recon -o blind"), "give it with --world");
    assert_refused(shell("snag fix --nav no-walls.ini -o blind"), "give it with --world");
    shell_output("test ! -e blind");
}

// No edit can help at the gate, which is across the only way east.
TEST(the_report_gives_each_spots_cause_and_a_replay_of_those_left)
{
    shell_output("cp " FENCE
                 " two.ini && printf '[solid yard]\\nbox = 600..1200, -200..200, -16..0\\n"
                 "[solid gate]\\nbox = 892..908, -200..200, 0..200\\n"
                 "[solid rungs]\\nbox = -210..-200, -16..16, 0..200\\nkind = ladder\\n"
                 "[area near]\\nspan = 580..900, -180..180\\nz = 0\\n"
                 "[area far]\\nspan = 900..1180, -180..180\\nz = 0\\n' >> two.ini && "
                 "sed -i 's/^link = .*/&\\nlink = east = near = far/' two.ini");
    json_t *fix =
        shell_json("snag fix two.ini --agent recon --follower nextbot --base-fix ladders -o two");
    const char *report = file_contents(scratch_path("two/report.md")).start;
    assert_contains(report, formatted("Spots: 1 helped by edits there, %zu not fixed.",
                                      count_at(fix, "unfixed")));
    assert_contains(report, "it is up against the solid 'fence'");
    assert_contains(report, "1 missing_ladder: Add it");
    assert_true(number_at(fix, "faults_left.missing_ladder") == 1);
    assert_true(number_at(fix, "faults_left.through_wall") == 1); // the fence's is gone
    json_t *checked =
        shell_json("%s", shell_output("grep '^    snag check' two/report.md | tr -d '\\n'"));
    assert_true(number_at(checked, "counts.missing_ladder") == 1);
    assert_true(number_at(checked, "counts.through_wall") == 1);
    assert_contains(string_at(fix, "unfixed.0.cause"), "the solid 'gate'");
    assert_contains(string_at(fix, "unfixed.0.cause"), "Likely cause (through_wall)");
    double seconds = 0;
    for (size_t i = 0; i < count_at(fix, "unfixed"); i++)
        seconds += number_at(fix, formatted("unfixed.%zu.seconds_stuck", i));
    assert_near(seconds, number_at(fix, "after.seconds_stuck"), 1);
    const char *command = string_at(fix, "unfixed.0.replay_command");
    assert_contains(report, command);
    assert_contains(file_contents(scratch_path("two/index.html")).start, command);
    json_t *replay = shell_json("%s", command);
    assert_contains(string_at(replay, "reason"), "'gate'");
    assert_true(number_at(replay, "arms.1.troubled") > 0);
}

TEST(a_logged_spot_that_is_left_is_replayed_from_the_logs)
{
    shell_output(
        "sed 's/ = east = south = west/ = east/' " FENCE " > shut.ini && snag replay "
        "shut.ini --from -300,-130,0 --to 100,-130,0 --agent recon --repeats 4 --log shut");
    json_t *fix = shell_json("snag fix shut --nav shut.ini --agent recon -o left");
    assert_contains(string_at(fix, "unfixed.0.cause"), "'fence'");
    assert_contains(
        file_contents(scratch_path("left/report.md")).start,
        formatted("| %.0f s lost in the logs |",
                  number_at(shell_json("snag hotspots shut"), "maps.0.spots.0.seconds")));
    assert_string_equal(
        string_at(shell_json("%s --repeats 2", string_at(fix, "unfixed.0.replay_command")),
                  "verdict"),
        "reproduced");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_link_through_a_fence_is_cut_and_the_files_agree),
        cmocka_unit_test(the_result_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(logs_give_the_spots_and_need_the_map),
        cmocka_unit_test(the_world_or_the_logs_of_another_map_are_refused),
        cmocka_unit_test(the_only_way_is_not_cut),
        cmocka_unit_test(an_edge_that_a_wall_closes_is_cut_down_to_its_doorway),
        cmocka_unit_test(a_sound_mesh_is_left_alone),
        cmocka_unit_test(a_mesh_with_no_route_is_not_called_sound),
        cmocka_unit_test(mistakes_are_refused_before_the_search),
        cmocka_unit_test(a_scene_that_is_the_mesh_is_the_world_unless_another_is_named),
        cmocka_unit_test(pictures_of_an_earlier_run_are_removed),
        cmocka_unit_test(a_jump_area_gives_way_to_a_climb),
        cmocka_unit_test(no_link_is_added_where_a_prop_may_be_a_fence),
        cmocka_unit_test(stairs_are_not_marked),
        cmocka_unit_test(unclear_edits_are_not_sent_to_the_game),
        cmocka_unit_test(the_report_names_the_gain_that_its_verdict_rests_on),
        cmocka_unit_test(faults_that_are_left_are_counted_beside_those_before),
        cmocka_unit_test(no_search_is_made_without_walls),
        cmocka_unit_test(the_report_gives_each_spots_cause_and_a_replay_of_those_left),
        cmocka_unit_test(a_logged_spot_that_is_left_is_replayed_from_the_logs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
