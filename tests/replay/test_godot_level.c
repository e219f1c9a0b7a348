// From a made-up CSV, a Godot scene and an OBJ world to the cause of a stuck spot.
#include "tests/support/program.h"

#include <math.h>

#define WALKER " --world level.obj --follower walker"

static const char *box(const char *name, const double low[3], const double high[3])
{
    const char *text = formatted("o %s\n", name);
    for (int i = 0; i < 8; i++)
        text = formatted("%sv %g %g %g\n", text, (i & 4 ? high : low)[0], (i & 2 ? high : low)[1],
                         (i & 1 ? high : low)[2]);
    return formatted("%sf -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\n"
                     "f -8 -6 -2 -4\nf -7 -3 -1 -5\n",
                     text);
}

// Six areas in a row along x, `height` m over the floor. The second may be narrowed to a lane that
// misses the crate.
static void write_mesh(const char *name, double height, bool misses_crate)
{
    const char *vertices = "", *polygons = "";
    for (int i = 0; i <= 6; i++) {
        vertices = formatted("%s%s%d,%g,%d, %d,%g,7", vertices, i ? ", " : "", 5 * i, height,
                             misses_crate && (i == 1 || i == 2) ? 2 : -7, 5 * i, height);
        if (i)
            polygons = formatted("%s%sPackedInt32Array(%d,%d,%d,%d)", polygons, i > 1 ? ", " : "",
                                 2 * i - 2, 2 * i, 2 * i + 1, 2 * i - 1);
    }
    scratch_file(name,
                 formatted("[gd_scene format=3]\n[sub_resource type=\"NavigationMesh\" id=\"m\"]\n"
                           "vertices = PackedVector3Array(%s)\npolygons = [%s]\n"
                           "[node name=\"Room\" type=\"NavigationRegion3D\"]\n"
                           "navigation_mesh = SubResource(\"m\")\n",
                           vertices, polygons));
}

// One bot walks along x and stops at the sill, and another may do so at the crate.
static void write_log(const char *name, const char *facts, double height, bool meets_crate)
{
    Text rows = {0};
    text_format(&rows, "# map=level\n%stime,npc,pos_x,pos_y,pos_z\n", facts);
    for (int i = 0; i < 100; i++) {
        double t = i / 5.0;
        text_format(&rows, "%g,a,%g,%g,-4\n", t, fmin(14 + 3 * t, 19.5), height);
        if (meets_crate)
            text_format(&rows, "%g,b,%g,%g,0.2\n", t, fmin(1 + 3 * t, 5.5), height);
    }
    scratch_file(name, rows.bytes);
    text_free(&rows);
}

static int write_level(void **state)
{
    (void)state;
    scratch_file("level.obj",
                 formatted("%s%s%s", box("Floor", (double[]){-2, -1, -8}, (double[]){32, 0, 8}),
                           box("Crate", (double[]){6, 0, -1}, (double[]){7, 2, 1}),
                           box("Sill", (double[]){20, 0, -8}, (double[]){20.4, 0.3, 8})));
    write_mesh("level.tscn", 0.5, false);
    write_mesh("lane.tscn", 0.5, true);
    write_log("feet.csv", "", 0, true);
    return 0;
}

TEST(a_log_of_centres_is_pointed_out_and_can_be_declared)
{
    write_log("centres.csv", "", 0.9, true);
    write_log("declared.csv", "# origin_height=0.9\n", 0.9, true);
    scratch_file("centres.ini", "[log]\norigin_height = 0.9\n");
    assert_contains(
        warning_in(shell_json("snag hotspots centres.csv --nav level.tscn"), "above_mesh"),
        "0.40 m above");
    json_t *feet = shell_json("snag hotspots feet.csv --nav level.tscn");
    assert_null(warning_in(feet, "above_mesh"));
    static const char *const DECLARED[] = {"declared.csv", "centres.csv --config centres.ini"};
    for (size_t i = 0; i < COUNT_OF(DECLARED); i++) {
        json_t *result = shell_json("snag hotspots %s --nav level.tscn", DECLARED[i]);
        assert_null(warning_in(result, "above_mesh"));
        assert_near(number_at(result, "maps.0.spots.0.y"), 0.9, 0.01);
        assert_near(number_at(result, "maps.0.spots.0.mesh_distance"),
                    number_at(feet, "maps.0.spots.0.mesh_distance"), 0.01);
    }
    write_log("bad.csv", "# origin_height=tall\n", 0.9, true);
    assert_refused(shell("snag hotspots bad.csv"), "'origin_height' is 'tall'");
}

TEST(a_replay_names_the_thing_and_says_what_each_rate_counts)
{
    const char *text = shell_output("snag replay feet.csv --nav level.tscn --spot level@5.5,0,0 "
                                    "--to 12,0,0 --repeats 8" WALKER);
    assert_contains(text, "16 of 16 trials");
    assert_contains(text, "up against 'Crate'");
    assert_contains(text, "100.0 % do: 8 of 8 repeats of a failed pass");
    assert_contains(text, "leaves out 8 trials");
    assert_lacks(text, "step_height");
    assert_contains(text, "bake it again with the solid included");
    assert_contains(shell_output("snag replay feet.csv --nav level.tscn --spot level@19.5,0,-4 "
                                 "--to 25,0,-4 --repeats 8" WALKER),
                    "The step there is 0.30 m high, and this agent's step_height is 0.15 m");
}

TEST(bots_are_sent_over_a_mesh_that_floats_as_bakes_do)
{
    json_t *result = shell_json("snag check level.tscn --simulate --agent character" WALKER);
    assert_near(number_at(result, "arms.0.links.tried"), 10, 0);
    assert_near(number_at(result, "arms.0.links.troubled"), 4, 0);
    assert_true(number_at(result, "arms.0.roaming.arrived") > 0);
    const char *text = shell_output("snag check level.tscn --simulate --agent character" WALKER);
    assert_contains(text, "What to do\n\n- obstacle: ");
    assert_lacks(text, "no_floor");
}

static const char *write_world(const char *name, const double low[3], const double high[3])
{
    scratch_file(name, formatted("%s%s", box("Floor", (double[]){-2, -1, -8}, (double[]){32, 0, 8}),
                                 box("Thing", low, high)));
    return name;
}

TEST(heights_count_from_the_worlds_floor_however_the_mesh_floats)
{
    static const struct {
        double low[3], high[3];
        const char *kind; // NULL for no finding
    } THINGS[] = {
        {{7, 0, -8}, {8, 1, 8}, "area_cut"},      {{7, 0, -1}, {8, 1, 1}, "obstacle"},
        {{6, 1.3, -8}, {9, 3, 8}, "low_ceiling"}, {{6, 2.05, -8}, {9, 3, 8}, NULL},
        {{7, 0, -8}, {8, 0.1, 8}, NULL},
    };
    static const double RISES[] = {0, 0.25, 0.5, 0.75};
    for (size_t i = 0; i < COUNT_OF(THINGS) * COUNT_OF(RISES); i++) {
        size_t thing = i / COUNT_OF(RISES);
        write_mesh("floats.tscn", RISES[i % COUNT_OF(RISES)], false);
        json_t *result =
            shell_json("snag check floats.tscn --agent character --world %s",
                       write_world("thing.obj", THINGS[thing].low, THINGS[thing].high));
        assert_int_equal(count_at(result, "findings"), THINGS[thing].kind != NULL);
        if (THINGS[thing].kind)
            assert_string_equal(string_at(result, "findings.0.kind"), THINGS[thing].kind);
    }
    assert_contains(shell_output("snag check level.tscn"), "that the mesh was baked for");
    assert_lacks(shell_output("snag check level.tscn --agent character"), "baked for");
}

#define AT_CRATE " --nav level.tscn --spot level@5.5,0,0 --repeats 4 --follower walker"

TEST(trials_that_tested_nothing_do_not_clear_a_spot)
{
    write_world("open.obj", (double[]){30, 0, 6}, (double[]){31, 1, 7});
    shell_output("awk '/^v /{print \"v\", $2, -$4, $3; next} 1' level.obj > z-up.obj");
    scratch_file("pit.obj",
                 formatted("%s%s", box("Near", (double[]){-2, -1, -8}, (double[]){8, 0, 8}),
                           box("Far", (double[]){11, -1, -8}, (double[]){32, 0, 8})));
    // This bot gives up at the crate, and walks back past where it came in.
    Text rows = {0};
    text_add(&rows, "# map=level\ntime,npc,pos_x,pos_y,pos_z\n");
    for (int i = 0; i < 70; i++) {
        double t = i / 5.0;
        text_format(&rows, "%g,b,%g,0,0.2\n", t, t < 9 ? fmax(13 - 3 * t, 7.5) : 7.5 + 4 * (t - 9));
    }
    scratch_file("back.csv", rows.bytes);
    text_free(&rows);
    static const struct {
        const char *options, *verdict, *reason;
    } CASES[] = {
        {"feet.csv --world open.obj --to 12,0,0", "not_reproduced", "none of 8 trials"},
        {"feet.csv --world z-up.obj --to 12,0,0", "cannot_tell", "'# up=z'"},
        {"feet.csv --world pit.obj --to 14,0,0", "cannot_tell", "died in 8 of 8 trials"},
        {"feet.csv --to 12,0,0", "cannot_tell", "give the map with --world"},
        {"back.csv --world level.obj", "cannot_tell", "there is no goal"},
        {"back.csv --world level.obj --to 28,0,0", "cannot_tell", "no trial came by the spot"},
        {"back.csv --world level.obj --to 1,0,0", "reproduced", "'Crate'"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        json_t *result = shell_json("snag replay %s" AT_CRATE, CASES[i].options);
        assert_contains(string_at(result, "reason"), CASES[i].reason);
        assert_string_equal(string_at(result, "verdict"), CASES[i].verdict);
        assert_int_equal(warning_in(result, "world_mismatch") != NULL,
                         strstr(CASES[i].options, "z-up") != NULL);
        assert_lacks(shell_output("snag replay %s" AT_CRATE, CASES[i].options), " 0 of 0 ");
    }
    assert_refused(shell("snag replay level.tscn --follower walker --from 1,0,0 --to 12,0,0"),
                   "without --world");
}

TEST(fix_says_to_bake_again_where_it_has_no_edit)
{
    json_t *fix = shell_json("snag fix level.tscn --world %s --follower walker -o baked",
                             write_world("wall.obj", (double[]){7, 0, -8}, (double[]){8, 1, 8}));
    assert_contains(string_at(fix, "unfixed.0.cause"), "bake it again with the solid included");
    assert_true(number_at(fix, "unfixed.0.tried") == 0);
    assert_string_equal(string_at(fix, "unfixed.0.text"), "snag has no edit to try there");
}

TEST(a_simulation_that_tried_nothing_is_no_pass)
{
    write_mesh("high.tscn", 1.5, false);
    Run run = shell("snag check high.tscn --simulate" WALKER);
    assert_contains(run.output, "high.tscn: nothing could be simulated");
    assert_lacks(run.output, "trouble at");
    assert_contains(run.messages, "nowhere to stand");
    assert_contains(shell_output("snag check high.tscn level.tscn --simulate" WALKER),
                    "but nothing could be simulated on 1");
}

TEST(an_agent_of_the_walker_asks_for_that_follower)
{
    scratch_file("mine.ini", "[agent mine]\nlike = character\n");
    static const char *const AGENTS[] = {"character", "mine"};
    for (size_t i = 0; i < COUNT_OF(AGENTS); i++) {
        const char *options = formatted("level.tscn --config mine.ini --agent %s", AGENTS[i]);
        assert_string_equal(string_at(shell_json("snag check %s", options), "agent"), AGENTS[i]);
        assert_refused(shell("snag check %s --simulate", options), "add --follower walker");
    }
}

// It ranks below the sill, which both arms have.
static json_t *spot_at_crate(json_t *result)
{
    assert_near(number_at(result, "maps.0.spots.1.x"), 5.5, 0.1);
    return json_at(result, "maps.0.spots.1");
}

TEST(a_spot_is_explained_by_the_mesh_that_it_was_played_on)
{
    write_log("spared.csv", "", 0, false);
    static const char *const ORDERS[] = {
        "feet.csv --vs spared.csv --nav level.tscn --vs-nav lane.tscn",
        "spared.csv --vs feet.csv --nav lane.tscn --vs-nav level.tscn",
    };
    for (size_t i = 0; i < COUNT_OF(ORDERS); i++) {
        json_t *result = shell_json("snag hotspots %s --world level.obj", ORDERS[i]);
        json_t *spot = spot_at_crate(result);
        assert_string_equal(string_at(spot, "mesh"), "level.tscn");
        assert_string_equal(string_at(spot, "cause.kind"), "obstacle");
        assert_true(json_is_false(json_at(spot, "off_mesh")));
        assert_contains(shell_output("snag hotspots %s --world level.obj", ORDERS[i]),
                        "(obstacle in level.tscn)");
    }
    // The mesh with the fault is not the one on which a bot was stuck there.
    json_t *result = shell_json("snag hotspots feet.csv --vs spared.csv --nav lane.tscn "
                                "--vs-nav level.tscn --world level.obj");
    assert_true(json_is_null(json_at(spot_at_crate(result), "cause")));
    const char *table =
        shell_output("mkdir -p new && cp lane.tscn new/level.tscn && snag replay "
                     "level.tscn --vs-nav new/level.tscn --from 1,0,0 --to 12,0,0" WALKER);
    assert_contains(table, "\nstock on level.tscn ");
    assert_contains(table, "\nstock on new/level.tscn ");
}

#define ROUTE " --from -110,-130,0 --to 96,-130,0"

TEST(a_named_world_replaces_a_scenes_solids_in_every_command)
{
    static const char *const COMMANDS[] = {"check", "check --simulate", "replay" ROUTE,
                                           "nav path" ROUTE};
    scratch_file("slab.obj",
                 formatted("# up=z\n# units=u\n%s",
                           box("Slab", (double[]){-2000, -2000, -9}, (double[]){2000, 2000, 0})));
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const char *command =
            formatted("snag %s \"$SOURCE/fixtures/scenes/fence.ini\"", COMMANDS[i]);
        assert_null(warning_in(shell_json("%s", command), "world_replaced"));
        assert_contains(warning_in(shell_json("%s --world slab.obj", command), "world_replaced"),
                        "slab.obj");
    }
    const char *replay = "snag replay \"$SOURCE/fixtures/scenes/fence.ini\"" ROUTE;
    assert_string_equal(string_at(shell_json("%s", replay), "verdict"), "reproduced");
    assert_string_equal(string_at(shell_json("%s --world slab.obj", replay), "verdict"),
                        "not_reproduced");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_of_centres_is_pointed_out_and_can_be_declared),
        cmocka_unit_test(a_replay_names_the_thing_and_says_what_each_rate_counts),
        cmocka_unit_test(bots_are_sent_over_a_mesh_that_floats_as_bakes_do),
        cmocka_unit_test(heights_count_from_the_worlds_floor_however_the_mesh_floats),
        cmocka_unit_test(trials_that_tested_nothing_do_not_clear_a_spot),
        cmocka_unit_test(fix_says_to_bake_again_where_it_has_no_edit),
        cmocka_unit_test(a_simulation_that_tried_nothing_is_no_pass),
        cmocka_unit_test(an_agent_of_the_walker_asks_for_that_follower),
        cmocka_unit_test(a_spot_is_explained_by_the_mesh_that_it_was_played_on),
        cmocka_unit_test(a_named_world_replaces_a_scenes_solids_in_every_command),
    };
    return cmocka_run_group_tests(tests, write_level, NULL);
}
