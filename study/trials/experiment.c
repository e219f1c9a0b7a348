#include "study/trials/experiment.h"

#include "ingest/trials/followers.h"
#include "navref/detour/surface.h"
#include "navref/world/from_mesh.h"
#include "study/trials/start_room.h"

#include <stdio.h>

static const unsigned USUAL_REPEATS = 8;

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
    const NavFollower *follower =
        setup.follower ? setup.follower : follower_for_mesh(setup.mesh->mesh);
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

bool experiment_open_level(const LoadedLevel *loaded, const Ini *config, const Strings *agents,
                           const NavFollower *follower, Experiment *experiment, Error *error)
{
    ExperimentSetup setup = {loaded->mesh, loaded->world, loaded->map, &loaded->scene,
                             config,       agents,        follower};
    return experiment_open(experiment, setup, error);
}

bool experiment_check_floor(const Experiment *experiment, Error *error)
{
    return experiment->origin.mesh->kind->has_surface || !experiment->origin.world->approximated ||
           FAIL(error,
                "there is no map for %s, and waypoints alone give a bot no floor" HINT
                "give the map with --world FILE, or its folder with --maps DIR",
                experiment->map);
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

float planned_length(const NavFollower *follower, const NavLevel *level, const NavAgent *agent,
                     NavVec from, NavVec to)
{
    NavRoute route = route_planned(follower, level, agent, from, to);
    float length = nav_route_length(&route);
    free(route.points);
    return length;
}

const NavAgent *experiment_agent(const Experiment *experiment, const Start *start, const Case *test)
{
    const NavAgent *agent = start->bot.agent ? start->bot.agent : test->agent;
    if (experiment->only_agent && start->goals.count)
        return experiment->only_agent;
    ARRAY_EACH(const StandIn, stand_in, experiment->stand_ins)
        if (stand_in->was == agent)
            return stand_in->is;
    return agent;
}

static const float MAP_MARGIN = 1024; // u; a start farther outside the map is a mistake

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
    if (!fit.found && level->world->approximated)
        snprintf(why, NAV_REFUSAL_BYTES,
                 "it is under %.80s, and without --world the mesh is the floor",
                 level->world->parts[fit.part].name);
    else if (!fit.found)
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
                !check_room(experiment, start, experiment_agent(experiment, start, test), error))
                return false;
    return true;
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
