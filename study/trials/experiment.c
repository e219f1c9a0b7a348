#include "study/trials/experiment.h"

#include "ingest/trials/followers.h"
#include "navref/detour/surface.h"
#include "navref/trial/random.h"
#include "navref/world/from_mesh.h"

#include <stdio.h>

static const float MAP_MARGIN = 1024; // u; a start farther outside the map is a mistake
static const unsigned USUAL_REPEATS = 8;
static const float SAME_WAYPOINT = 16; // u
static const int JITTER_DRAWS = 8;     // before a start with no room around it goes unjittered

NavLevel experiment_level_on(Experiment *experiment, const NavMesh *mesh)
{
    if (experiment->given_world)
        return (NavLevel){.mesh = mesh, .world = experiment->given_world};
    NavWorld *world = nav_world_from_mesh(mesh);
    if (!world)
        mem_exhausted();
    world->approximated = !experiment->follower->keeps_to_mesh; // else nothing is missed
    ARRAY_PUSH(experiment->mesh_worlds, world);
    return (NavLevel){.mesh = mesh, .world = world};
}

static bool refuse_mesh(const MeshFile *mesh, Error *error)
{
    NavSurface *surface = NULL;
    const NavProblem *problem =
        mesh->mesh->tiles ? nav_surface_new(mesh->mesh->tiles, &surface) : NULL;
    nav_surface_free(surface);
    if (problem)
        return FAIL(error, "%s: %s" HINT "%s; or add --follower walker", mesh->path, problem->what,
                    problem->hint);
    return FAIL(error,
                "%s: snag has no follower for a mesh of the format %s" HINT
                "give a Source .nav, an Argus graph, a Detour mesh or a scene",
                mesh->path, mesh->format);
}

static bool check_suits(const NavFollower *chosen, const MeshFile *mesh, Error *error)
{
    if (chosen->accepts(mesh->mesh))
        return true;
    Text names = {0};
    for (const NavFollower *const *follower = FOLLOWERS; *follower; follower++)
        if ((*follower)->accepts(mesh->mesh))
            text_add_item(&names, " or ", (*follower)->name);
    char *described = follower_describe(chosen);
    error_set(error, "%s: %s cannot run on this mesh" HINT "use %s", mesh->path, described,
              text_string(&names));
    free(described);
    text_free(&names);
    return false;
}

static bool read_agents(Experiment *experiment, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(experiment->agent_files); i++)
        if (experiment->agent_files[i] &&
            !agents_read(&experiment->known_agents, experiment->agent_files[i], &experiment->frame,
                         error))
            return false;
    return true;
}

static bool choose_agents(Experiment *experiment, const ExperimentSetup *setup, Error *error)
{
    Strings *names = &experiment->script.agents;
    if (setup->agents && setup->agents->count) {
        strings_free(names);
        ARRAY_EACH(char *const, name, *setup->agents)
            if (strings_find(names, *name) == names->count)
                strings_add(names, *name);
    }
    if (!names->count)
        agents_name_usual(experiment->follower, setup->mesh, names);
    ARRAY_EACH(char *, name, *names) {
        const NavAgent *agent = agents_find(&experiment->known_agents, *name, error);
        if (!agent)
            return false;
        ARRAY_PUSH(experiment->agents, agent);
    }
    return true;
}

bool experiment_open(Experiment *experiment, ExperimentSetup setup, Error *error)
{
    return experiment_open_with(experiment, setup, NULL, error);
}

bool experiment_open_with(Experiment *experiment, ExperimentSetup setup, const NavFollower *chosen,
                          Error *error)
{
    const NavFollower *follower = chosen ? chosen : follower_for_mesh(setup.mesh->mesh);
    *experiment =
        (Experiment){follower,
                     setup.map,
                     setup.mesh->frame,
                     .mesh_file = setup.mesh,
                     .known_agents.follower = follower,
                     .given_world = setup.world,
                     .agent_files = {setup.config, setup.scene ? &setup.scene->ini : NULL}};
    if (!follower)
        return refuse_mesh(setup.mesh, error);
    if (!check_suits(follower, setup.mesh, error))
        return false;
    experiment->origin = experiment_level_on(experiment, setup.mesh->mesh);
    return read_agents(experiment, error) &&
           (!setup.scene ||
            script_read(&experiment->script, setup.scene, &experiment->known_agents, error)) &&
           choose_agents(experiment, &setup, error);
}

const NavPart *unsimulated_near(const Experiment *experiment, NavVec point, float range)
{
    const NavWorld *world = experiment->origin.world;
    const NavFollower *follower = experiment->follower;
    uint32_t simulated = follower->simulates ? follower->simulates(world) : 0;
    uint32_t part = nav_world_nearest_part(world, point, range, NAV_UNSIMULATED & ~simulated);
    return part == NAV_NO_PART ? NULL : &world->parts[part];
}

NavRoute route_planned(const NavFollower *follower, const NavLevel *level, const NavAgent *agent,
                       NavVec from, NavVec to)
{
    NavRoute route;
    if (!follower->plan(level, agent, from, to, &route))
        mem_exhausted();
    return route;
}

static const NavAgent *agent_of(const Experiment *experiment, const Start *start, const Case *test)
{
    const NavAgent *agent = start->bot.agent ? start->bot.agent : test->agent;
    if (experiment->only_agent && start->goals.count)
        return experiment->only_agent;
    ARRAY_EACH(const StandIn, stand_in, experiment->stand_ins)
        if (stand_in->was == agent)
            return stand_in->is;
    return agent;
}

NavFit start_fit(const NavAgent *agent, const NavLevel *level, NavVec position)
{
    return nav_agent_fit(agent, level->world, position, agent->width / 2);
}

static float distance_outside(const NavObstacle *obstacle, NavVec point)
{
    NavVec offset = nav_sub(point, obstacle->base);
    if (offset.z > obstacle->size.z || offset.z < -NAV_ARRIVAL_HEIGHT)
        return INFINITY;
    if (obstacle->round)
        return nav_length_across(offset) - obstacle->size.x / 2;
    float angle = obstacle->yaw / NAV_DEGREES_PER_RADIAN, cosine = cosf(angle), sine = sinf(angle);
    return nav_max(fabsf(offset.x * cosine + offset.y * sine) - obstacle->size.x / 2,
                   fabsf(offset.y * cosine - offset.x * sine) - obstacle->size.y / 2);
}

const NavChange *obstacle_near(const NavChange *changes, uint32_t count, double seconds,
                               NavVec point, float range)
{
    while (count && changes[count - 1].seconds > seconds)
        count--;
    const NavChange *nearest = NULL;
    for (const NavChange *change = changes; change < changes + count; change++) {
        float distance = distance_outside(&change->obstacle, point);
        bool stands = change->kind == NAV_CHANGE_OBSTACLE && distance < range;
        for (const NavChange *later = change + 1; stands && later < changes + count; later++)
            stands =
                later->kind > NAV_CHANGE_OBSTACLE_GONE || strcmp(later->name, change->name) != 0;
        if (stands) {
            nearest = change;
            range = distance;
        }
    }
    return nearest;
}

static bool is_in_an_obstacle(const Script *script, const Start *start, char why[NAV_REFUSAL_BYTES])
{
    uint32_t count;
    NavChange *changes = changes_of_group(&script->changes, start->group, &count);
    const NavChange *holder =
        obstacle_near(changes, count, start->bot.enter_seconds, start->bot.position, 0);
    bool is_inside = holder && holder->obstacle.mode == NAV_OBSTACLE_CARVES;
    if (is_inside)
        snprintf(why, NAV_REFUSAL_BYTES, "it is inside the obstacle '%.80s'", holder->name);
    free(changes);
    return is_inside;
}

bool start_is_possible(const Experiment *experiment, const Start *start, const NavAgent *agent,
                       char why[NAV_REFUSAL_BYTES])
{
    const NavFollower *follower = experiment->follower;
    const NavLevel *level = &experiment->origin;
    NavVec at = start->bot.position;
    if (follower->admits && !follower->admits(level, agent, at, why))
        return false;
    if (follower->keeps_to_mesh)
        return !is_in_an_obstacle(&experiment->script, start, why);
    NavBox map =
        nav_box_grown(nav_box_union(level->world->bounds, level->mesh->bounds), MAP_MARGIN);
    if (!nav_boxes_overlap(map, (NavBox){at, at})) {
        float distance = nav_mesh_nearest_area(level->mesh, at, INFINITY).distance;
        snprintf(why, NAV_REFUSAL_BYTES, "it is outside the map, %.0f %s from the nearest area",
                 frame_length_out(&experiment->frame, distance), frame_unit(&experiment->frame));
        return false;
    }
    NavFit fit = start_fit(agent, level, at);
    if (!fit.found)
        snprintf(why, NAV_REFUSAL_BYTES, "it is inside '%.80s'",
                 level->world->parts[fit.part].name);
    return fit.found;
}

static bool check_room(const Experiment *experiment, const Start *start, const NavAgent *agent,
                       Error *error)
{
    NavVec at = frame_out(&experiment->frame, start->bot.position);
    char why[NAV_REFUSAL_BYTES];
    return start_is_possible(experiment, start, agent, why) ||
           FAIL(error,
                "%s: the agent '%s' cannot start at %g,%g,%g: %s" HINT
                "start it in the open, with its feet at or above the floor; "
                "'snag nav nearest' finds the nearest point of the mesh",
                start->origin, agent->name, at.x, at.y, at.z, why);
}

static bool check_starts(const Experiment *experiment, Error *error)
{
    ARRAY_EACH(const Case, test, experiment->cases)
        ARRAY_EACH(const Start, start, experiment->script.starts)
            if (start->group == test->group &&
                !check_room(experiment, start, agent_of(experiment, start, test), error))
                return false;
    return true;
}

static float tour_length(const Experiment *experiment, const NavLevel *level,
                         const NavBotSetup *bot)
{
    float length = 0;
    NavVec from = bot->position;
    for (uint32_t i = 0; i < bot->goal_count; i++) {
        NavVec to = bot->goals[i].position;
        NavRoute route = route_planned(experiment->follower, level, bot->agent, from, to);
        length += nav_route_length(&route);
        free(route.points);
        from = to;
    }
    return length;
}

static void list_cases(Experiment *experiment)
{
    for (size_t group = 0; group < experiment->script.group_count; group++) {
        bool varies = false, has_goal = false;
        ARRAY_EACH(const Start, start, experiment->script.starts) {
            varies |= start->group == group && !start->bot.agent;
            has_goal |= start->group == group && start->goals.count;
        }
        for (size_t i = 0; has_goal && i < (varies ? experiment->agents.count : 1); i++)
            ARRAY_PUSH(experiment->cases, (Case){group, experiment->agents.items[i]});
    }
}

bool experiment_prepare(Experiment *experiment, Error *error)
{
    Script *script = &experiment->script;
    list_cases(experiment);
    size_t cases = experiment->cases.count, wanted = experiment->trials_wanted;
    if (!script->repeats)
        script->repeats =
            wanted && cases ? (unsigned)((wanted + cases - 1) / cases) : USUAL_REPEATS;
    if (experiment_trial_count(experiment) > MOST_TRIALS)
        return FAIL(error,
                    "that is %zu trials in each arm, and the limit is %d" HINT "lower --repeats",
                    experiment_trial_count(experiment), MOST_TRIALS);
    return check_starts(experiment, error);
}

// The recast experiment's agent of the same name.
static bool add_stand_in(Experiment *recast, const NavAgent *agent, Error *error)
{
    ARRAY_EACH(const StandIn, stand_in, recast->stand_ins)
        if (stand_in->was == agent)
            return true;
    const NavAgent *same = agents_find(&recast->known_agents, agent->name, error);
    ARRAY_PUSH(recast->stand_ins, (StandIn){agent, same});
    return same || FAIL(error,
                        "the %s follower has no agent '%.80s'" HINT
                        "give --agent one that both followers have, such as %s",
                        recast->follower->name, agent->name, recast->follower->presets[0]->name);
}

const Experiment *experiment_recast(Experiment *experiment, const NavFollower *follower,
                                    const char *agent, Error *error)
{
    Experiment *recast = mem_copy(experiment, 1, sizeof *experiment);
    recast->follower = follower ? follower : experiment->follower;
    recast->known_agents = (Agents){.follower = recast->follower};
    memset(&recast->mesh_worlds, 0, sizeof recast->mesh_worlds);
    ARRAY_PUSH(experiment->recasts, recast);
    recast->origin = experiment_level_on(recast, experiment->origin.mesh);
    bool ok = check_suits(recast->follower, recast->mesh_file, error) && read_agents(recast, error);
    ARRAY_EACH(const Case, test, experiment->cases)
        ok = ok && add_stand_in(recast, test->agent, error);
    ARRAY_EACH(const Start, start, experiment->script.starts)
        ok = ok && (!start->bot.agent || add_stand_in(recast, start->bot.agent, error));
    if (ok && agent)
        ok = (recast->only_agent = agents_find(&recast->known_agents, agent, error)) != NULL;
    return ok && check_starts(recast, error) ? recast : NULL;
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
    bot.agent = agent_of(experiment, start, experiment_case(experiment, trial));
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

// What a recast experiment has of its own.
static void free_cast(Experiment *experiment)
{
    agents_free(&experiment->known_agents);
    ARRAY_FREE(experiment->stand_ins);
    ARRAY_EACH(NavWorld *, world, experiment->mesh_worlds)
        nav_world_free(*world);
    ARRAY_FREE(experiment->mesh_worlds);
}

void experiment_free(Experiment *experiment)
{
    script_free(&experiment->script);
    ARRAY_FREE(experiment->agents);
    ARRAY_FREE(experiment->cases);
    free_cast(experiment);
    ARRAY_EACH(Experiment *, recast, experiment->recasts) {
        free_cast(*recast);
        free(*recast);
    }
    ARRAY_FREE(experiment->recasts);
}
