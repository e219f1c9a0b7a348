#include "study/trials/trial_bots.h"

#include "navref/trial/random.h"
#include "study/trials/start_room.h"

static const float SAME_WAYPOINT = 16; // u
static const int JITTER_DRAWS = 8;     // before a start with no room around it goes unjittered

static float tour_length(const Experiment *experiment, const NavLevel *level,
                         const NavBotSetup *bot)
{
    float length = 0;
    NavVec from = bot->position;
    for (uint32_t i = 0; i < bot->goal_count; i++) {
        NavVec to = bot->goals[i].position;
        length += planned_length(experiment->follower, level, bot->agent, from, to);
        from = to;
    }
    return length;
}

// The waypoint after the first, or the start itself.
static NavVec first_waypoint(const Experiment *experiment, const NavLevel *level,
                             const NavBotSetup *bot, NavVec from)
{
    NavRoute route =
        route_planned(experiment->follower, level, bot->agent, from, bot->goals[0].position);
    NavVec waypoint = route.count > 1 ? route.points[1].position : from;
    free(route.points);
    return waypoint;
}

// The point of the bot's route from `from` that is nearest it, and how near the route comes.
static NavNearest nearest_on_route(const Experiment *experiment, const NavLevel *level,
                                   const NavBotSetup *bot, NavVec from)
{
    NavRoute route =
        route_planned(experiment->follower, level, bot->agent, from, bot->goals[0].position);
    NavNearest nearest = {NAV_NONE, bot->position, INFINITY};
    for (uint32_t i = 1; i < route.count; i++) {
        NavVec before = route.points[i - 1].position;
        float distance = nav_distance_to_segment(bot->position, before, route.points[i].position);
        if (distance < nearest.distance)
            nearest = (NavNearest){route.points[i - 1].area, before, distance};
    }
    free(route.points);
    return nearest;
}

// On a waypoint graph, the last known area is where the route began. If this arm's route no longer
// comes as near the bot, it would never have got there, so it begins on that route.
static void carry_to_other_graph(const Experiment *experiment, const NavLevel *level,
                                 NavBotSetup *bot)
{
    NavVec start = experiment->origin.mesh->areas[bot->last_area].center;
    bot->last_area = nav_mesh_nearest_area(level->mesh, start, INFINITY).index;
    if (!bot->goal_count)
        return;
    NavNearest before = nearest_on_route(experiment, &experiment->origin, bot, start);
    NavNearest after = nearest_on_route(experiment, level, bot, start);
    if (after.index != NAV_NONE && after.distance > before.distance + SAME_WAYPOINT) {
        bot->position = after.point;
        bot->velocity = (NavVec){0, 0, 0};
    }
}

// A start with a last known area is part-way along a route of the original mesh. If this arm's
// mesh no longer sends it that way it would never have got there, so it begins in that area.
static void carry_to_other_mesh(const Experiment *experiment, const NavLevel *level,
                                NavBotSetup *bot)
{
    const NavLevel *origin = &experiment->origin;
    NavVec believed = origin->mesh->areas[bot->last_area].center;
    float step = bot->agent->step_height;
    bot->last_area = nav_mesh_nearest_area(level->mesh, believed, INFINITY).index;
    if (bot->goal_count &&
        nav_distance(first_waypoint(experiment, origin, bot, believed),
                     first_waypoint(experiment, level, bot, believed)) > SAME_WAYPOINT) {
        bot->position = believed;
        bot->velocity = (NavVec){0, 0, 0};
    } else if (nav_mesh_nearest_area(origin->mesh, bot->position, step).index == NAV_NONE &&
               nav_mesh_nearest_area(level->mesh, bot->position, step).index != NAV_NONE) {
        bot->last_area = NAV_NONE;
    }
}

static void put_down(NavBotSetup *bot, const NavLevel *level, float jitter, NavRandom *random)
{
    NavFit fit = {0};
    for (int draw = 0; draw < JITTER_DRAWS && !fit.found; draw++) {
        NavVec aside = bot->position;
        aside.x += nav_random_between(random, -jitter, jitter);
        aside.y += nav_random_between(random, -jitter, jitter);
        fit = nav_agent_fit(bot->agent, level->world, aside, 0);
    }
    if (!fit.found)
        fit = start_fit(bot->agent, level, bot->position);
    bot->position = fit.position;
    bot->crouched |= fit.crouched;
}

static NavBotSetup set_up_bot(const Experiment *experiment, const NavLevel *level,
                              const Start *start, size_t trial, NavRandom random)
{
    NavBotSetup bot = start->bot;
    bot.agent = experiment_agent(experiment, start, experiment_case(experiment, trial));
    bot.goals = start->goals.items;
    bot.goal_count = (uint32_t)start->goals.count;
    if (bot.last_area != NAV_NONE &&
        (level->mesh != experiment->origin.mesh || level->cut_link_count))
        (level->mesh->kind->has_surface ? carry_to_other_mesh : carry_to_other_graph)(experiment,
                                                                                      level, &bot);

    // A longer way round on another mesh gets the time that it needs.
    if (bot.limit_seconds == 0)
        bot.limit_seconds = experiment->script.seconds;
    if (bot.limit_seconds == 0)
        bot.limit_seconds =
            bot.frozen_seconds + ceilf(nav_seconds_allowed(tour_length(experiment, level, &bot)));
    if (!start->has_yaw)
        bot.yaw = nav_random_between(&random, -180, 180);
    if (!experiment->roaming)
        put_down(&bot, level, start->jitter, &random);
    return bot;
}

TrialBots trial_bots_make(const Experiment *experiment, const NavLevel *level, size_t trial)
{
    const Script *script = &experiment->script;
    NavRandom random = nav_random_stream(experiment->seed, trial);
    TrialBots trial_bots = {.setup = {.follower = experiment->follower,
                                      .level = *level,
                                      .roaming = experiment->roaming,
                                      .frame = frame_for_plugins(&experiment->frame),
                                      .seed = nav_random_bits(&random)}};
    ARRAY_EACH(const Start, start, script->starts) {
        if (start->group != experiment_case(experiment, trial)->group)
            continue;
        NavRandom own = {nav_random_bits(&random)};
        ARRAY_PUSH(trial_bots.starts, start);
        ARRAY_PUSH(trial_bots.bots, set_up_bot(experiment, level, start, trial, own));
    }
    ARRAY_EACH(const NavCue, cue, script->cues)
        for (uint32_t bot = 0; bot < trial_bots.starts.count; bot++)
            if (trial_bots.starts.items[bot] == &script->starts.items[cue->bot])
                ARRAY_PUSH(trial_bots.cues, (NavCue){cue->seconds, cue->kind, bot, cue->position});

    trial_bots.setup.bots = trial_bots.bots.items;
    trial_bots.setup.bot_count = (uint32_t)trial_bots.bots.count;
    trial_bots.setup.cues = trial_bots.cues.items;
    trial_bots.setup.cue_count = (uint32_t)trial_bots.cues.count;
    trial_bots.setup.changes = trial_bots.changes =
        changes_of_group(&script->changes, experiment_case(experiment, trial)->group,
                         &trial_bots.setup.change_count);
    trial_bots.results = mem_zeroed(trial_bots.bots.count, sizeof *trial_bots.results);
    return trial_bots;
}

void trial_bots_run(TrialBots *trial_bots, NavObserver observer)
{
    trial_bots->setup.observer = observer;
    if (!nav_trial_run(&trial_bots->setup, trial_bots->results))
        mem_exhausted();
}

void trial_bots_free(TrialBots *trial_bots)
{
    ARRAY_FREE(trial_bots->starts);
    ARRAY_FREE(trial_bots->bots);
    ARRAY_FREE(trial_bots->cues);
    free(trial_bots->changes);
    free(trial_bots->results);
}
