#include "ingest/trials/followers.h"
#include "ingest/trials/script.h"
#include "navref/detour/problem.h"
#include "navref/nextbot/nextbot.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

// Five lines, so that the text after it begins on line 6.
static const char LEVEL[] = "[scene]\nversion = 1\n[area 7]\nspan = 0..500, 0..500\nz = 0\n";

typedef struct {
    Scene scene;
    Agents agents;
    Script script;
    Error error;
} Read;

static bool read_script(Read *read, const char *sections)
{
    *read = (Read){.agents = {.follower = &NAV_NEXTBOT}};
    Warnings warnings = {0};
    const char *text = formatted("%s%s", LEVEL, sections);
    return scene_from_text("s.ini", slice_of(text), &read->scene, &warnings, &read->error) &&
           agents_read(&read->agents, &read->scene.ini, &(Frame){0}, &read->error) &&
           script_read(&read->script, &read->scene, &read->agents, &read->error);
}

static void read_free(Read *read)
{
    script_free(&read->script);
    agents_free(&read->agents);
    scene_free(&read->scene);
}

static const char EVERYTHING[] =
    "[agent wide]\nlike = support\nwidth = 40\nsprint = yes\n"
    "[event]\nseconds = 3\nstart = b\nwarp = 1, 2, 3\n"
    "[event]\nseconds = 1\nstart = a\nreplan = yes\n"
    "[trial]\nagents = recon, wide\nrepeats = 3\nseconds = 12\n"
    "[start a]\nat = 10, 20, 0\ngoal = 1, 1, 0\ncover = 2, 2, 0\ngoal = 3, 3, 0\njitter = 0\n"
    "velocity = 5, 0, 0\nyaw = 90\ncrouched = yes\nlast_area = 7\ngroup = pair\n"
    "enter_seconds = 1\nfrozen_seconds = 2\nreplan_seconds = 1.5\n"
    "[start alone]\nat = 50, 50, 0\n"
    "[start b]\nat = 90, 20, 0\nagent = wide\ngroup = pair\n";

static void check_everything(const Script *script)
{
    require(script->starts.count == 3 && script->cues.count == 2 && script->agents.count == 2);
    assert_int_equal(script->repeats, 3);
    assert_near(script->seconds, 12, 0);
    const Start *a = &script->starts.items[0], *alone = a + 1, *b = a + 2;
    assert_int_equal(script->group_count, 2);
    assert_true(a->group == b->group && a->group != alone->group);
    require(a->goals.count == 3);
    assert_true(!a->goals.items[0].cover && a->goals.items[1].cover && !a->goals.items[2].cover);
    assert_true(a->has_yaw && a->bot.crouched && a->bot.last_area == 0 && !a->bot.agent);
    assert_true(a->jitter == 0 && a->bot.velocity.x == 5 && a->bot.yaw == 90);
    assert_true(a->bot.enter_seconds == 1 && a->bot.frozen_seconds == 2 &&
                a->bot.replan_seconds == 1.5f);
    assert_true(alone->jitter == USUAL_JITTER && alone->bot.last_area == NAV_NONE);

    const NavNextbotAgent *wide = (const NavNextbotAgent *)b->bot.agent;
    assert_true(wide->base.width == 40 && wide->base.height == 70 && wide->sprint);
    const NavCue *cues = script->cues.items;
    assert_true(cues[0].kind == NAV_CUE_REPLAN && cues[0].bot == 0);
    assert_true(cues[1].kind == NAV_CUE_WARP && cues[1].bot == 2 && cues[1].position.z == 3);
}

TEST(every_key_is_read_and_written_back)
{
    Read first, second;
    assert_ok(read_script(&first, EVERYTHING), first.error);
    check_everything(&first.script);

    Text text = {0};
    agents_write(&first.agents, first.agents.defined.items[0], &(Frame){0}, &text);
    script_write(&first.script, first.scene.mesh.mesh, &(Frame){0}, &text);
    const char *written = text_string(&text);
    // The level's one area has the id 1, and a cut scene would name it so.
    const char *named = strstr(written, "last_area = ");
    require(named);
    assert_ok(read_script(&second, formatted("%.*slast_area = 7%s", (int)(named - written), written,
                                             strchr(named, '\n'))),
              second.error);
    check_everything(&second.script);
    text_free(&text);
    read_free(&first);
    read_free(&second);
}

TEST(mistakes_name_their_line_and_the_mend)
{
    static const char *const CASES[][2] = {
        {"[start a]\ngoal = 1,2,3", "s.ini:6: this [start] has no 'at'"},
        {"[start]\nat = 1,2,3", "s.ini:6: this start has no name of its own"},
        {"[start a]\nat = 1,2,3\n[start a]\nat = 1,2,3", "s.ini:8: this start has no name"},
        {"[start a]\nat = 1,2", "s.ini:7: 'at' holds '1,2'"},
        {"[start a]\nat = 1,2,3\ngaol = 1,2,3", "did you mean 'goal'?"},
        {"[start a]\nat = 1,2,3\ngoal = 1,2,nan", "s.ini:8: 'goal' holds"},
        {"[start a]\nat = 1,2,3\njitter = -1", "s.ini:8: jitter is -1, which is out of range"},
        {"[start a]\nat = 1,2,3\nvelocity = 9999,0,0", "s.ini:8: this velocity is too great"},
        {"[start a]\nat = 1,2,3\nlast_area = 8", "s.ini:8:"},
        {"[start a]\nat = 1,2,3\nagent = recno", "did you mean 'recon'?"},
        {"[trial]\nrepeats = 2.5", "s.ini:7: repeats is 2.5"},
        {"[trial]\nrepeats = 0", "s.ini:7: repeats is 0, which is out of range"},
        {"[trial]\nseconds = 99999", "s.ini:7: seconds is 99999"},
        {"[trial]\nagents = recon, tank", "s.ini:7: there is no agent 'tank'"},
        {"[trial]\nseconds = 5\n[trial]\nseconds = 6", "s.ini:8: this is a second [trial]"},
        {"[event]\nseconds = 1\nstart = a\nreplan = yes", "s.ini:8: there is no [start a]"},
        {"[start a]\nat = 1,2,3\n[event]\nseconds = 1\nstart = a", "s.ini:8: an event does one"},
        {"[agent big]\nwidth = 40", "s.ini:6: an agent needs a name"},
        {"[agent big]\nlike = big", "s.ini:7: there is no agent 'big'"},
        {"[agent big]\nlike = recon\nwidth = 0", "s.ini:8: width is 0, which is out of range"},
        {"[agent big]\nlike = recon\nwidht = 40", "did you mean 'width'?"},
        {"[agent big]\nlike = recon\nheight = 30", "is taller crouched than standing"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Read read;
        if (read_script(&read, CASES[i][0]))
            fail_test("accepted: %s", CASES[i][0]);
        assert_contains(read.error.text, CASES[i][1]);
        assert_contains(read.error.text, "hint: ");
        read_free(&read);
    }
}

TEST(fixes_are_named_alone_and_in_sets)
{
    static const char *const CASES[][2] = {
        {"none", "stock"},
        {" cover-repick, steer-on ", "steer-on,cover-repick"},
        {"drop-rim", "steer-on-off-mesh-only,loop-guard"},
        {"buried-goal,usable-path", "usable-path,cover-repick"},
    };
    NavFixSet fixes;
    Error error;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_ok(fixes_parse(&NAV_NEXTBOT, CASES[i][0], &fixes, &error), error);
        char *names = fixes_describe(&NAV_NEXTBOT, fixes);
        assert_string_equal(names, CASES[i][1]);
        free(names);
    }
    assert_false(fixes_parse(&NAV_NEXTBOT, "steer-on,stear-on", &fixes, &error));
    assert_contains(error.text, "did you mean 'steer-on'?");
    assert_false(fixes_parse(&NAV_NEXTBOT, "", &fixes, &error));
}

TEST(agents_that_descend_from_another_followers_are_skipped)
{
    Read read;
    assert_ok(
        read_script(&read, "[agent rat]\nlike = crowd\n[agent king rat]\nlike = rat\nradius = 1\n"),
        read.error);
    assert_int_equal(read.agents.defined.count, 0);
    read_free(&read);
}

TEST(a_move_is_written_as_a_move)
{
    Read read;
    assert_ok(read_script(&read, "[start a]\nat = 1, 2, 3\n"), read.error);
    script_add_cue(&read.script, (NavCue){1, NAV_CUE_MOVE, 0, {4, 5, 6}});
    Text text = {0};
    script_write(&read.script, read.scene.mesh.mesh, &(Frame){0}, &text);
    assert_contains(text_string(&text), "start = a\nmove = 4, 5, 6\n");
    text_free(&text);
    read_free(&read);
}

TEST(a_place_in_metres_is_held_to_the_same_range)
{
    scratch_file("floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
    static const char *const CASES[][2] = {
        {"goal = 30000, 0, 0\n", ":6: 'goal' reaches too far"},
        {"goal = 2, 0, 2\n[obstacle cart]\nat = 3, 0, 3\nbox = 1, 1, 1\nmode = steer\nmove = 1, "
         "30000, 0, 0\n",
         ":11: 'move' reaches too far"},
    };
    if (nav_recast_missing())
        skip();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        scratch_file(
            "far.ini",
            formatted("[scene]\nversion = 1\nmesh = floor.obj\n[start a]\nat = 1, 0, 1\n%s",
                      CASES[i][0]));
        assert_refused(shell("snag replay far.ini"), CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read_and_written_back),
        cmocka_unit_test(mistakes_name_their_line_and_the_mend),
        cmocka_unit_test(fixes_are_named_alone_and_in_sets),
        cmocka_unit_test(agents_that_descend_from_another_followers_are_skipped),
        cmocka_unit_test(a_move_is_written_as_a_move),
        cmocka_unit_test(a_place_in_metres_is_held_to_the_same_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
