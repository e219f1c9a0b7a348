// The published ladder defects, each in its scene. These watch the body, and assert a mechanism and
// a direction, not a rate.
#include "ingest/trials/followers.h"
#include "navref/nextbot/nextbot.h"
#include "study/trials/experiment.h"
#include "study/trials/trial_bots.h"
#include "tests/support/meshes.h"
#include "tests/support/testing.h"

#define DESCENT_GROUP "mount-from-front,claim-ladder,look-before-descending,late-jump-off"

static const float STEP = 18;       // u
static const float TICK = 0.015f;   // s
static const float LONG_FALL = 100; // u

enum { MOST_BOTS = 8 };

// What one bot was seen to do.
typedef struct {
    bool came_back_on_top, fell_from_top, dismounted, ended, ended_on_top;
    float peak; // since it was last on the ground
    float ridden_down, drift, rise, start_z;
} Watched;

// Counts are of bots.
typedef struct {
    float top;
    Watched bots[MOST_BOTS];
    size_t trials, reached, stuck;
    size_t timed_out, abandoned, fell_back, ledge_jumps; // events
    size_t rode_down, came_back_on_top, fell_from_top;
    size_t ended_on_top;                        // its first climb ended standing past the face
    float ladder_seconds, seconds, drift, rise; // means
    float highest_dismount, lowest_dismount;    // of each bot's first
    size_t acts[NAV_NEXTBOT_FIX_COUNT];
} Seen;

static void on_sample(void *context, NavMoment moment)
{
    Seen *seen = context;
    Watched *bot = &seen->bots[moment.bot];
    NavVec at = moment.body->position;
    if (moment.body->move == NAV_MOVE_LADDER) {
        seen->ladder_seconds += TICK;
        bot->ridden_down -= fminf(moment.body->velocity.z, 0) * TICK;
        if (at.z > bot->start_z && at.z < seen->top - STEP)
            bot->drift = fmaxf(bot->drift, fabsf(at.y));
    }
    if (!bot->dismounted)
        bot->rise = fmaxf(bot->rise, at.z - bot->start_z);
    if (moment.body->move != NAV_MOVE_WALK) {
        bot->peak = fmaxf(bot->peak, at.z);
        return;
    }
    bot->came_back_on_top |= bot->peak > 0 && at.z >= seen->top - 1;
    bot->fell_from_top |= bot->peak >= seen->top && at.z < seen->top - LONG_FALL;
    bot->peak = 0;
}

static void on_event(void *context, NavMoment moment, const char *name)
{
    Seen *seen = context;
    seen->timed_out += strcmp(name, NAV_EVENT_LADDER_TIMEOUT) == 0;
    seen->abandoned += strcmp(name, NAV_EVENT_LADDER_ABANDONED) == 0;
    if (strcmp(name, "spawn") == 0)
        seen->bots[moment.bot] = (Watched){.start_z = moment.body->position.z};
}

static void on_words(void *context, NavMoment moment, const char *text, const NavVec *place)
{
    (void)place;
    Seen *seen = context;
    Watched *bot = &seen->bots[moment.bot];
    seen->ledge_jumps += strstr(text, "jumps for a ledge") != NULL;
    seen->fell_back += strstr(text, "tries the ordinary approach") != NULL;
    const NavBody *body = moment.body;
    if (!bot->ended && strstr(text, "ends its climb")) {
        bot->ended = true;
        bot->ended_on_top =
            body->move == NAV_MOVE_WALK && body->position.z >= seen->top && body->position.x >= 0;
    }
    if (bot->dismounted || !strstr(text, "starts to dismount"))
        return;
    bot->dismounted = true;
    seen->highest_dismount = fmaxf(seen->highest_dismount, moment.body->position.z);
    seen->lowest_dismount = fminf(seen->lowest_dismount, moment.body->position.z);
}

static void add_bot(Seen *seen, const Watched *bot, const NavResult *result)
{
    seen->trials++;
    seen->reached += result->outcome == NAV_REACHED;
    seen->stuck += result->failures[NAV_FAILURE_STUCK] > 0;
    seen->seconds += result->seconds;
    seen->rode_down += bot->ridden_down > STEP;
    seen->came_back_on_top += bot->came_back_on_top;
    seen->fell_from_top += bot->fell_from_top;
    seen->ended_on_top += bot->ended_on_top;
    seen->drift += bot->drift;
    seen->rise += bot->rise;
    for (int fix = 0; fix < NAV_NEXTBOT_FIX_COUNT; fix++)
        seen->acts[fix] += result->fixes[fix].acts;
}

static Seen run_trials(const Experiment *experiment, const NavLevel *level)
{
    Seen seen = {.top = level->mesh->ladders[0].top.z, .lowest_dismount = INFINITY};
    for (size_t trial = 0; trial < experiment_trial_count(experiment); trial++) {
        TrialBots trial_bots = trial_bots_make(experiment, level, trial);
        require(trial_bots.bots.count <= MOST_BOTS);
        trial_bots_run(&trial_bots, (NavObserver){&seen, 1, on_sample, on_event, on_words});
        for (size_t bot = 0; bot < trial_bots.bots.count; bot++)
            add_bot(&seen, &seen.bots[bot], &trial_bots.results[bot]);
        trial_bots_free(&trial_bots);
    }
    float trials = (float)seen.trials;
    seen.ladder_seconds /= trials;
    seen.seconds /= trials;
    seen.drift /= trials;
    seen.rise /= trials;
    return seen;
}

static Seen watch_text(const char *text, const char *fixes)
{
    Scene scene = scene_of(text);
    Experiment experiment;
    Error error;
    assert_ok(
        experiment_open(&experiment,
                        (ExperimentSetup){&scene.mesh, scene.world.world, "scene", .scene = &scene},
                        &error) &&
            experiment_prepare(&experiment, &error),
        error);
    NavLevel level = experiment.origin;
    assert_ok(fixes_parse(&NAV_NEXTBOT, fixes, &level.fixes, &error), error);
    Seen seen = run_trials(&experiment, &level);
    experiment_free(&experiment);
    scene_free(&scene);
    return seen;
}

static Seen watch(const char *name, const char *fixes)
{
    return watch_text(fixture_scene(formatted("ladder-%s", name)), fixes);
}

#define assert_all(seen, member) assert_int_equal((seen).member, (seen).trials)

TEST(the_plain_ladder_is_climbed_with_every_fix_off_and_on)
{
    static const char *const ARMS[] = {"none", "ladders", "all"};
    for (size_t i = 0; i < COUNT_OF(ARMS); i++) {
        Seen seen = watch("plain", ARMS[i]);
        assert_int_equal(seen.trials, 24);
        assert_all(seen, reached);
        assert_int_equal(seen.stuck + seen.timed_out + seen.abandoned + seen.fell_from_top, 0);
        assert_near(seen.ladder_seconds, 256.0 / 200, 0.4);
    }
}

TEST(a_bot_walking_past_hangs_until_it_rides_the_ladder_out)
{
    Seen stock = watch("walk-past", "none"), fixed = watch("walk-past", "ride-unwanted-ladder");
    assert_true(stock.ladder_seconds > 3);
    assert_near(fixed.ladder_seconds, 1, 0.5);
    assert_all(fixed, reached);
    assert_int_equal(fixed.stuck, 0);
    assert_int_equal(watch("walk-past", "ladders").stuck, 0);
}

TEST(an_approach_times_out_in_the_freeze_until_it_waits)
{
    Seen fixed = watch("freeze", "wait-out-freeze");
    assert_true(watch("freeze", "none").timed_out >= fixed.trials);
    assert_int_equal(fixed.timed_out, 0);
    assert_all(fixed, reached);
}

TEST(the_hatch_sends_bots_back_up_until_they_mount_from_in_front)
{
    Seen stock = watch("hatch", "none"), fixed = watch("hatch", DESCENT_GROUP);
    assert_all(stock, came_back_on_top);
    assert_true(stock.stuck > 0 && stock.timed_out > stock.trials / 2);
    assert_true(fixed.seconds < stock.seconds / 2);
    assert_all(fixed, reached);
    assert_int_equal(fixed.stuck + fixed.timed_out, 0);
    assert_true(fixed.rode_down > stock.rode_down);
}

TEST(a_parapet_times_descents_out_until_they_back_over_it)
{
    Seen without = watch("parapet", DESCENT_GROUP);
    Seen fixed = watch("parapet", DESCENT_GROUP ",mount-over-barrier");
    assert_true(watch("parapet", "none").timed_out >= fixed.trials);
    assert_true(without.timed_out >= without.trials);
    assert_int_equal(fixed.timed_out, 0);
    assert_all(fixed, rode_down);
    assert_all(fixed, reached);
}

TEST(bots_fall_past_a_level_top_until_they_back_over_it)
{
    Seen stock = watch("level-top", "none"), without = watch("level-top", DESCENT_GROUP);
    assert_true(stock.rode_down < stock.trials / 2);
    assert_true(without.rode_down < without.trials / 2);
    Seen fixed = watch("level-top", DESCENT_GROUP ",mount-over-level-top");
    assert_all(fixed, rode_down);
}

TEST(a_bot_held_behind_a_level_top_goes_back_to_the_ordinary_approach)
{
    const char *blocked = formatted("%s[solid post]\nbox = 30..34, -200..200, 256..400\n",
                                    fixture_scene("ladder-level-top"));
    assert_true(watch_text(blocked, "mount-over-level-top").fell_back >= 24);
    assert_int_equal(watch("level-top", "mount-over-level-top").fell_back, 0);
}

TEST(a_crouched_bot_stays_under_a_hanging_foot_until_it_stands)
{
    Seen stock = watch("hanging-foot", "none"), fixed = watch("hanging-foot", "stand-below-foot");
    assert_int_equal(stock.reached, 0);
    assert_true(stock.ladder_seconds == 0);
    assert_true(stock.timed_out > 3 * stock.trials);
    assert_all(fixed, reached);
    assert_int_equal(fixed.timed_out, 0);
}

TEST(riding_unwanted_ladders_turns_climbs_round_until_they_are_claimed)
{
    Seen stock = watch("tall", "none"), alone = watch("tall", "ride-unwanted-ladder");
    Seen both = watch("tall", "ride-unwanted-ladder,claim-ladder");
    assert_all(stock, reached);
    assert_true(alone.rode_down > 3 * alone.trials / 4 && alone.seconds > 3 * stock.seconds);
    assert_true(alone.reached < alone.trials);
    assert_int_equal(both.rode_down, 0);
    assert_all(both, reached);
    assert_int_equal(both.acts[NAV_FIX_RIDE_UNWANTED_LADDER], 0);
}

TEST(the_teleport_buries_a_bot_in_a_turned_ladder_until_it_is_made_safe)
{
    Seen stock = watch("turned", "none"), fixed = watch("turned", "safe-teleport");
    assert_int_equal(stock.reached, 0);
    assert_near(stock.rise, 11, 0.01); // by ducking in the air, and no more
    assert_all(fixed, reached);
}

TEST(the_safe_teleport_allows_for_rungs_in_front_of_the_meshs_line)
{
    const char *text =
        replaced(fixture_scene("ladder-narrow"), "box = -2..0, -8..8", "box = -10..0, -8..8");
    text = replaced(text, "at = -19,", "at = -27,");
    assert_int_equal(watch_text(text, "none").reached, 0);
    assert_true(watch_text(text, "safe-teleport").rise > 2 * STEP);
}

TEST(a_teleported_bot_slides_sideways_until_its_view_turns_too)
{
    assert_true(watch("narrow", "none").drift > 5);
    assert_near(watch("narrow", "teleport-turns-view").drift, 0, 0.5);
}

TEST(a_level_view_climbs_off_the_top_until_the_descent_waits_for_it)
{
    Seen stock = watch("level-view", "none"), claimed = watch("level-view", "claim-ladder");
    Seen fixed = watch("level-view", "claim-ladder,look-before-descending");
    assert_all(stock, came_back_on_top);
    assert_all(claimed, came_back_on_top);
    assert_near(fixed.rise, 0, 0.01);
    assert_int_equal(fixed.came_back_on_top + fixed.abandoned, 0);
    assert_all(fixed, rode_down);
}

TEST(a_snag_ends_climbs_until_they_shimmy)
{
    Seen stock = watch("snag", "none"), fixed = watch("snag", "shimmy");
    assert_true(stock.abandoned >= stock.trials);
    // Each teleport resets the stuck monitor, so the loop is silent.
    assert_true(stock.reached + stock.stuck < stock.trials / 4);
    assert_int_equal(fixed.abandoned + fixed.stuck, 0);
    assert_all(fixed, reached);
}

// Stock finds this cap by itself. It never looks for a ledge from stairs, which shows the rule.
TEST(a_wall_cap_is_jumped_at_without_the_search_for_a_ledge)
{
    Seen stock = watch("wall-cap", "none");
    assert_all(stock, reached);
    const char *stairs =
        replaced(fixture_scene("ladder-wall-cap"), "z = 220", "z = 220\nflags = stairs");
    Seen blind = watch_text(stairs, "none"), fixed = watch_text(stairs, "climb-wall-cap");
    assert_true(stock.ledge_jumps >= stock.trials);
    assert_int_equal(blind.ledge_jumps, 0);
    assert_all(blind, stuck);
    assert_true(fixed.ledge_jumps >= fixed.trials);
    // Getting from the cap onto the ladder is the work of other fixes.
    Seen all = watch_text(stairs, "ladders");
    assert_all(all, reached);

    const char *deep = replaced(stairs, "span = 0..8,", "span = -24..8,");
    assert_int_equal(watch_text(deep, "climb-wall-cap").acts[NAV_FIX_CLIMB_WALL_CAP], 0);
}

TEST(a_fresh_path_kicks_a_climber_off_the_top_until_its_exit_follows_the_ladder)
{
    Seen stock = watch("wrong-exit", "none"), fixed = watch("wrong-exit", "exit-after-ladder");
    assert_all(stock, fell_from_top);
    assert_int_equal(fixed.fell_from_top, 0);
    assert_all(fixed, reached);
}

TEST(bots_miss_a_narrow_landing_until_they_aim_at_its_near_point)
{
    Seen stock = watch("catwalk", "none"), fixed = watch("catwalk", "dismount-near-point");
    assert_true(stock.fell_from_top > 3 * stock.trials / 4);
    assert_true(fixed.fell_from_top < stock.fell_from_top / 2);
    assert_true(fixed.reached > stock.reached);
    // Walking on from there, a few grab the ladder's top face and slide off, which no fix covers.
    Seen all = watch("catwalk", "ladders");
    assert_int_equal(stock.ended_on_top, 0);
    assert_true(fixed.ended_on_top > 3 * fixed.trials / 4); // the rest lose the ladder on the way
    assert_all(all, ended_on_top);
}

TEST(a_short_descent_jumps_off_at_the_top_until_it_waits)
{
    assert_true(watch("jump-off", "none").lowest_dismount > 120);
    assert_true(watch("jump-off", "claim-ladder,look-before-descending").lowest_dismount > 120);
    Seen fixed = watch("jump-off", "claim-ladder,look-before-descending,late-jump-off");
    assert_in_range(fixed.highest_dismount, 1, 128 - 64);
    assert_all(fixed, reached);
}

TEST(a_team_crowds_at_the_top_only_where_bodies_are_solid)
{
    const char *apart = fixture_scene("ladder-crowd");
    while (strstr(apart, "group = team"))
        apart = replaced(apart, "group = team", "");
    Seen alone = watch_text(apart, "ladders"), together = watch("crowd", "ladders");
    assert_int_equal(alone.trials, together.trials);
    assert_all(alone, reached);
    assert_true(together.timed_out > 10 * (alone.timed_out + 1));
    assert_true(together.stuck > together.trials / 2);

    Seen ghosts = watch_text(replaced(fixture_scene("ladder-crowd"), "bodies = yes", "bodies = no"),
                             "ladders");
    assert_all(ghosts, reached);
    assert_true(ghosts.stuck < together.stuck / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plain_ladder_is_climbed_with_every_fix_off_and_on),
        cmocka_unit_test(a_bot_walking_past_hangs_until_it_rides_the_ladder_out),
        cmocka_unit_test(an_approach_times_out_in_the_freeze_until_it_waits),
        cmocka_unit_test(the_hatch_sends_bots_back_up_until_they_mount_from_in_front),
        cmocka_unit_test(a_parapet_times_descents_out_until_they_back_over_it),
        cmocka_unit_test(bots_fall_past_a_level_top_until_they_back_over_it),
        cmocka_unit_test(a_bot_held_behind_a_level_top_goes_back_to_the_ordinary_approach),
        cmocka_unit_test(a_crouched_bot_stays_under_a_hanging_foot_until_it_stands),
        cmocka_unit_test(riding_unwanted_ladders_turns_climbs_round_until_they_are_claimed),
        cmocka_unit_test(the_teleport_buries_a_bot_in_a_turned_ladder_until_it_is_made_safe),
        cmocka_unit_test(the_safe_teleport_allows_for_rungs_in_front_of_the_meshs_line),
        cmocka_unit_test(a_teleported_bot_slides_sideways_until_its_view_turns_too),
        cmocka_unit_test(a_level_view_climbs_off_the_top_until_the_descent_waits_for_it),
        cmocka_unit_test(a_snag_ends_climbs_until_they_shimmy),
        cmocka_unit_test(a_wall_cap_is_jumped_at_without_the_search_for_a_ledge),
        cmocka_unit_test(
            a_fresh_path_kicks_a_climber_off_the_top_until_its_exit_follows_the_ladder),
        cmocka_unit_test(bots_miss_a_narrow_landing_until_they_aim_at_its_near_point),
        cmocka_unit_test(a_short_descent_jumps_off_at_the_top_until_it_waits),
        cmocka_unit_test(a_team_crowds_at_the_top_only_where_bodies_are_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
