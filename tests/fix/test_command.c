// snag fix on scenes, as a user runs it.
#include "tests/support/program.h"

#define FENCE "$SOURCE/fixtures/scenes/fence.ini"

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

TEST(the_only_way_is_not_cut)
{
    shell_output("sed 's/ = east = south = west/ = east/' " FENCE " > one.ini");
    json_t *fix = shell_json("snag fix one.ini --agent recon -o one");
    assert_string_equal(string_at(fix, "verdict"), "unchanged");
    assert_int_equal(json_array_size(json_at(fix, "edits")), 0);
    assert_string_equal(string_at(fix, "unfixed.0.reason"), "no_help");
    shell_output("cmp one.ini one/one.ini");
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

TEST(unclear_edits_are_not_sent_to_the_game)
{
    json_t *fix = shell_json("snag fix $SOURCE/fixtures/scenes/rim.ini -o rim");
    assert_string_equal(string_at(fix, "verdict"), "unclear");
    shell_output("grep -q 'First see whether they help' rim/report.md && "
                 "! grep -q 'Give the game' rim/report.md");
    assert_contains(file_contents(scratch_path("rim/report.md")).start, string_at(fix, "check"));
    const char *check = string_at(fix, "check"), *many = strstr(check, " --matches 100 ");
    require(many); // they would take a minute
    json_t *checked = shell_json("%.*s --matches 1 %s", (int)(many - check), check,
                                 many + strlen(" --matches 100 "));
    assert_string_equal(string_at(checked, "arms.1.name"), "rim.ini (edited)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_link_through_a_fence_is_cut_and_the_files_agree),
        cmocka_unit_test(the_result_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(logs_give_the_spots_and_need_the_map),
        cmocka_unit_test(the_only_way_is_not_cut),
        cmocka_unit_test(a_sound_mesh_is_left_alone),
        cmocka_unit_test(a_mesh_with_no_route_is_not_called_sound),
        cmocka_unit_test(mistakes_are_refused_before_the_search),
        cmocka_unit_test(a_scene_that_is_the_mesh_is_the_world_unless_another_is_named),
        cmocka_unit_test(pictures_of_an_earlier_run_are_removed),
        cmocka_unit_test(unclear_edits_are_not_sent_to_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
