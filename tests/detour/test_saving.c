// replay --save on polygon meshes: the scene and the mesh beside it replay alike, anywhere.
#include "navref/detour/problem.h"
#include "tests/support/program.h"

// Gives the first arm.
static json_t *save_and_compare(const char *source, const char *options)
{
    json_t *first = shell_json(
        "rm -rf out moved && mkdir out && snag replay %s %s --repeats 2 --save out/a.ini", source,
        options);
    json_t *again = shell_json("mv out moved && snag replay moved/a.ini %s", options);
    assert_string_equal(string_at(first, "reason"), string_at(again, "reason"));
    assert_true(json_equal(json_at(first, "arms.0.outcomes"), json_at(again, "arms.0.outcomes")));
    if (number_at(first, "arms.0.reached"))
        assert_near(number_at(first, "arms.0.median_seconds"),
                    number_at(again, "arms.0.median_seconds"), 0.05);
    return json_at(first, "arms.0");
}

TEST(a_baked_scene_keeps_its_agents_obstacles_and_costs)
{
    save_and_compare("\"$SOURCE/fixtures/scenes/corridor.ini\"", "");
    scratch_file("cart.ini",
                 "[scene]\nversion = 1\n[bake a]\n[area_type mud]\ncost = 9\n"
                 "[solid floor]\nbox = 0..30, -1..0, 0..12\n"
                 "[volume bog]\nbox = 20..24, -1..1, 0..8\narea = mud\n"
                 "[obstacle cart]\nat = 5,0,10\nbox = 2,2,8\nmove = 0.5, 12,0,4\nuntil = 6\n"
                 "[start a]\nat = 2,0,2\ngoal = 28,0,2\n");
    assert_true(number_at(save_and_compare("cart.ini", ""), "median_seconds") > 26 / 3.5 + 1);
}

TEST(a_godot_mesh_keeps_the_solid_that_holds_a_walker)
{
    scratch_file("floor.tres", "[gd_resource type=\"NavigationMesh\" format=3]\n[resource]\n"
                               "vertices = PackedVector3Array(0,0,0, 20,0,0, 20,0,9, 0,0,9)\n"
                               "polygons = [PackedInt32Array(0, 1, 2, 3)]\n");
    scratch_file("crate.ini", "[scene]\nversion = 1\nmesh = floor.tres\n"
                              "[solid floor]\nbox = 0..20, -1..0, 0..9\n"
                              "[solid crate]\nbox = 9..10, 0..2, 3..6\nturn = 5\npivot = 9, 4\n"
                              "[start a]\nat = 2,0,4.5\ngoal = 18,0,4.5\n");
    assert_near(number_at(save_and_compare("crate.ini", "--follower walker"), "reached"), 0, 0);
    assert_contains(shell_output("cat moved/a.ini"), "--follower walker");

    json_t *crowd = shell_json("snag replay crate.ini --repeats 2");
    assert_string_equal(string_at(crowd, "verdict"), "cannot_tell");
    assert_contains(string_at(crowd, "reason"), "ignores the world");
    json_t *both =
        shell_json("snag replay crate.ini --follower walker --agent crowd --vs-follower detour");
    assert_string_equal(string_at(both, "arms.1.effect"), "unclear");
    assert_contains(shell_output("snag replay crate.ini --follower walker --agent crowd "
                                 "--vs-follower detour --repeats 2"),
                    "The arm 'follower detour' ignores the world");
}

TEST(no_command_passes_off_a_walk_through_a_wall)
{
    scratch_file("hall.obj", "v 0 0 0\nv 0 0 6\nv 8 0 6\nv 8 0 0\nv 16 0 6\nv 16 0 0\n"
                             "f 1 2 3 4\nf 4 3 5 6\n");
    scratch_file("hall.ini", "[scene]\nversion = 1\nmesh = hall.obj\n"
                             "[solid floor]\nbox = 0..16, -1..0, 0..6\n"
                             "[solid wall]\nbox = 9..9.2, 0..3, 0..6\n");
    const char *output = shell_output("snag fix hall.ini -o out && cat out/report.md");
    assert_contains(output, "Bots that ignore the world do not get stuck");
    assert_contains(output, "add --follower walker");
    assert_contains(shell_output("snag check hall.ini --simulate --matches 0 --follower detour "
                                 "--vs-follower walker 2>&1"),
                    "'detour' ignore the world");
}

// An L of floor that is flush with the block in its bend, with and without a wall across one leg.
TEST(a_walker_sticks_where_the_mesh_lacks_a_margin_or_a_wall)
{
    scratch_file("bend.obj", "v 0 0 0\nv 0 0 4\nv 10 0 4\nv 10 0 0\nv 14 0 0\nv 14 0 4\nv 14 0 14\n"
                             "v 10 0 14\nf 1 2 3 4\nf 4 3 6 5\nf 3 8 7 6\n");
    static const char *const CASES[][3] = {
        {"[solid block]\nbox = 0..9, 0..3, 5..14\n", "not_reproduced", "none of"},
        {"[solid block]\nbox = 0..10, 0..3, 4..14\n", "reproduced", "'block'"},
        {"[solid wall]\nbox = 6..6.2, 0..3, -1..5\n", "reproduced", "'wall'"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        scratch_file("bend.ini", formatted("[scene]\nversion = 1\nmesh = bend.obj\n"
                                           "[solid floor]\nbox = -1..15, -1..0, -1..15\n%s"
                                           "[start a]\nat = 2,0,2\ngoal = 12,0,12\n",
                                           CASES[i][0]));
        json_t *result = shell_json("snag replay bend.ini --follower walker");
        assert_string_equal(string_at(result, "verdict"), CASES[i][1]);
        assert_contains(string_at(result, "reason"), CASES[i][2]);
    }
}

TEST(a_walker_cannot_crouch_to_start_under_a_beam)
{
    scratch_file("room.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n");
    scratch_file("room.ini", "[scene]\nversion = 1\nmesh = room.obj\n"
                             "[solid floor]\nbox = 0..9, -1..0, 0..9\n"
                             "[solid beam]\nbox = 0..4, 1.2..5, 0..9\n");
    assert_refused(shell("snag replay room.ini --follower walker --from 2,0,4 --to 8,0,4"),
                   "it is inside 'beam'");
}

int main(void)
{
    if (nav_recast_missing())
        skip_program("this build has no Recast");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_scene_keeps_its_agents_obstacles_and_costs),
        cmocka_unit_test(a_godot_mesh_keeps_the_solid_that_holds_a_walker),
        cmocka_unit_test(no_command_passes_off_a_walk_through_a_wall),
        cmocka_unit_test(a_walker_cannot_crouch_to_start_under_a_beam),
        cmocka_unit_test(a_walker_sticks_where_the_mesh_lacks_a_margin_or_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
