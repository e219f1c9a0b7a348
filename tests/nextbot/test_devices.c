// Doors, breakables, water, pushes and teleports, each in a corridor that a bot must go along.
#include "navref/nextbot/nextbot.h"
#include "tests/support/meshes.h"
#include "tests/support/stage.h"
#include "tests/support/testing.h"

#define CORRIDOR                                                           \
    "[scene]\nversion = 1\n[area all]\nspan = -400..400, -40..40\nz = 0\n" \
    "[solid north]\nbox = -500..500, -70..-50, -300..300\n"                \
    "[solid south]\nbox = -500..500, 50..70, -300..300\n"
#define FLOOR "[solid floor]\nbox = -500..500, -50..50, -16..0\n"
#define BARRIER "[solid it]\nbox = 0..8, -50..50, 0..128\n"
#define VOLUME "[solid it]\nbox = -100..0, -50..50, 0..128\n"

static const float PLAIN_SECONDS = 570 / 128.0f; // a support, which never sprints

typedef struct {
    NavResult result;
    Text words;
    float highest;
} Trip;

static void on_words(void *context, NavMoment moment, const char *text, const NavVec *place)
{
    (void)moment;
    (void)place;
    text_add_item(&((Trip *)context)->words, "\n", text);
}

static void on_sample(void *context, NavMoment moment)
{
    Trip *trip = context;
    trip->highest = fmaxf(trip->highest, moment.body->position.z);
}

static Trip go_in(const Scene *scene, const NavGoal *goals, uint32_t count)
{
    Trip trip = {0};
    NavBotSetup bot = stage_bot("support", (NavVec){-300, 0, 0}, goals);
    bot.goal_count = count;
    bot.limit_seconds = 30;
    NavTrialSetup setup = {.follower = &NAV_NEXTBOT,
                           .level = {.mesh = scene->mesh.mesh, .world = scene->world.world},
                           .bots = &bot,
                           .bot_count = 1,
                           .observer = {&trip, .sample = on_sample, .narrate = on_words}};
    require(nav_trial_run(&setup, &trip.result));
    const char *words = formatted("%s", text_string(&trip.words));
    text_free(&trip.words);
    trip.words.bytes = (char *)words;
    return trip;
}

// Also checks that the scene, saved and read again, gives the same trip.
static Trip tour(const char *solids, const NavGoal *goals, uint32_t count)
{
    Scene scene = scene_of(formatted(CORRIDOR "%s", solids));
    Trip trip = go_in(&scene, goals, count);
    Text saved = {0};
    Error error;
    assert_ok(
        scene_cut(scene.mesh.mesh, scene.world.world, scene.world.world->bounds, &saved, &error),
        error);
    Scene again = scene_of(text_string(&saved));
    Trip second = go_in(&again, goals, count);
    assert_string_equal(second.words.bytes, trip.words.bytes);
    assert_near(second.result.seconds, trip.result.seconds, 0);
    text_free(&saved);
    scene_free(&again);
    scene_free(&scene);
    return trip;
}

static Trip go(const char *solids)
{
    return tour(solids, &(NavGoal){{300, 0, 0}, false}, 1);
}

TEST(each_thing_costs_the_time_that_it_should)
{
    static const struct {
        const char *solids, *words;
        float extra_seconds, tolerance;
    } CASES[] = {
        {FLOOR, "arrives", 0.1f, 0.1f},
        // The head, 70 u up, is clear after 70/128 of the 2 s.
        {FLOOR BARRIER "kind = door\nslide = 0, 0, 128\nseconds = 2\n", "opens the door 'it'",
         1.25f, 0.15f},
        // Its trigger is met 1.4 s before the door is.
        {FLOOR BARRIER
         "kind = door\nslide = 0, 0, 128\nseconds = 2\ntrigger = -180..100, -50..50, 0..128\n",
         "opens the door", 0.1f, 0.1f},
        // It swings away from the bot whichever way it is hung.
        {FLOOR BARRIER "kind = door\nswing = 90\nhinge = 4, -50, 0\nseconds = 1\n",
         "opens the door", 0.6f, 0.4f},
        {FLOOR BARRIER "kind = door\nswing = -90\nhinge = 4, -50, 0\nseconds = 1\n",
         "opens the door", 0.6f, 0.4f},
        // One that the scene does not describe is open.
        {FLOOR BARRIER "kind = door\n", "arrives", 0.1f, 0.1f},
        // Half a second to aim, and a second for each 100 health.
        {FLOOR BARRIER "kind = breakable\nhealth = 200\n", "breaks it", 2.75f, 0.2f},
        // 132 u at 64 u/s, not 128.
        {FLOOR VOLUME "kind = push\nvelocity = -64, 0, 0\n", "caught by a push", 1.15f, 0.15f},
        // From where the hull first touches it, at -116.
        {FLOOR VOLUME "kind = teleport\nto = 140, 0, 1\n", "sent by the teleport 'it'", -1.9f,
         0.15f},
        {FLOOR VOLUME "kind = teleport\nto = 256, 0, 1\nflags = relative\n", "teleport", -1.9f,
         0.15f},
        // Water below the waist is plain walking.
        {FLOOR "[solid it]\nbox = -500..500, -50..50, 0..20\nkind = water\n", "arrives", 0.1f,
         0.1f},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Trip trip = go(CASES[i].solids);
        float extra = trip.result.seconds - PLAIN_SECONDS;
        if (trip.result.outcome != NAV_REACHED || !strstr(trip.words.bytes, CASES[i].words) ||
            fabsf(extra - CASES[i].extra_seconds) > CASES[i].tolerance)
            fail_test("case %zu took %.2f s more:\n%s", i, extra, trip.words.bytes);
    }
}

TEST(what_bots_cannot_get_past_stops_them)
{
    static const char *const CASES[] = {
        FLOOR BARRIER "kind = door, locked\n",
        FLOOR BARRIER "kind = door\nslide = 0, 0, 30\n",
        FLOOR VOLUME "kind = push\nvelocity = -400, 0, 0\n",
        FLOOR VOLUME "kind = teleport\nto = -180, 0, 1\nyaw = 0\n",
        // A pool whose far bank is too high to hop onto.
        "[solid near]\nbox = -500..-200, -50..50, -300..0\n[solid far]\nbox = 0..500, -50..50, "
        "-300..0\n"
        "[solid bed]\nbox = -200..0, -50..50, -316..-300\n"
        "[solid it]\nbox = -200..0, -50..50, -300..-60\nkind = water\n",
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        NavResult result = go(CASES[i]).result;
        if (result.outcome == NAV_REACHED || !result.failures[NAV_FAILURE_STUCK] ||
            result.end.x > 0)
            fail_test("case %zu ended %s at x = %.0f", i, nav_outcome_name(result.outcome),
                      result.end.x);
    }
}

TEST(a_bot_wades_a_pool_and_hops_out_at_a_low_bank)
{
    Trip trip = go("[solid near]\nbox = -500..-200, -50..50, -300..0\n"
                   "[solid far]\nbox = 0..500, -50..50, -300..0\n"
                   "[solid bed]\nbox = -200..0, -50..50, -60..-44\n"
                   "[solid it]\nbox = -200..0, -50..50, -44..-4\nkind = water\n");
    assert_int_equal(trip.result.outcome, NAV_REACHED);
    assert_int_equal(trip.result.failures[NAV_FAILURE_STUCK], 0);
    assert_true(trip.result.seconds > PLAIN_SECONDS + 0.5f);
}

static size_t times_in(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(a_door_shuts_after_its_wait_and_a_breakable_stays_broken)
{
    static const NavGoal THERE_AND_BACK[] = {{{300, 0, 0}, false}, {{-300, 0, 0}, false}};
    static const struct {
        const char *keys, *words;
        size_t times;
    } CASES[] = {
        {"kind = door\nslide = 0, 0, 128\nwait = 1\n", "opens the door", 2},
        {"kind = door\nslide = 0, 0, 128\nwait = -1\n", "opens the door", 1},
        {"kind = door\nslide = 0, 0, 128\nwait = 1\nflags = toggles\n", "opens the door", 1},
        {"kind = breakable\n", "breaks it", 1},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Trip trip = tour(formatted(FLOOR BARRIER "%s", CASES[i].keys), THERE_AND_BACK, 2);
        assert_int_equal(trip.result.outcome, NAV_REACHED);
        assert_int_equal(times_in(trip.words.bytes, CASES[i].words), CASES[i].times);
    }
}

TEST(a_breakable_behind_a_shut_door_is_not_seen)
{
    Trip trip =
        go(FLOOR BARRIER "kind = door\nslide = 0, 0, 128\n"
                         "[solid glass]\nbox = 100..104, -50..50, 0..128\nkind = breakable\n");
    const char *opened = strstr(trip.words.bytes, "opens the door");
    require(opened);
    assert_contains(opened, "stops to attack");
}

TEST(a_door_carries_a_bot_and_an_upward_push_must_beat_gravity)
{
    // It ducks in the air as it walks off the far end.
    assert_near(
        go(FLOOR "[solid it]\nbox = -200..200, -50..50, 0..4\nkind = door\nslide = 0, 0, 100\n")
            .highest,
        104 + 11, 1);
    assert_true(go(FLOOR VOLUME "kind = push\nvelocity = 0, 0, 400\n").highest < 15);
    assert_true(go(FLOOR VOLUME "kind = push\nvelocity = 0, 0, 1200\n").highest > 100);
    // 400 x 400 / 1600, and the duck in the air.
    assert_near(go(FLOOR VOLUME "kind = push\nvelocity = 0, 0, 400\nflags = once\n").highest, 112,
                2);
}

TEST(a_key_of_another_kind_is_refused)
{
    Scene scene;
    Warnings warnings = {0};
    Error error;
    const char *text = CORRIDOR BARRIER "kind = push\nto = 1, 2, 3\n";
    assert_false(scene_from_text("scene.ini", slice_of(text), &scene, &warnings, &error));
    assert_contains(error.text, "scene.ini:13: only a teleport has 'to'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_thing_costs_the_time_that_it_should),
        cmocka_unit_test(what_bots_cannot_get_past_stops_them),
        cmocka_unit_test(a_bot_wades_a_pool_and_hops_out_at_a_low_bank),
        cmocka_unit_test(a_door_shuts_after_its_wait_and_a_breakable_stays_broken),
        cmocka_unit_test(a_breakable_behind_a_shut_door_is_not_seen),
        cmocka_unit_test(a_door_carries_a_bot_and_an_upward_push_must_beat_gravity),
        cmocka_unit_test(a_key_of_another_kind_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
