#include "study/simulate/simulation.h"

#include "core/files.h"
#include "core/pool.h"
#include "ingest/trials/followers.h"

typedef struct {
    CrossingSetup setup;
    CrossingResult *crossings;
    char **failures; // by crossing; NULL for none
} Work;

static void run_crossing(void *context, size_t index)
{
    Work *work = context;
    Error error;
    if (!crossing_run_trials(&work->crossings[index], &work->setup, &error))
        work->failures[index] = mem_string(error.text);
}

static bool run_crossings(SimulationArm *arm, CrossingSetup setup, unsigned jobs, Error *error)
{
    Work work = {setup, arm->crossings.items,
                 mem_zeroed(arm->crossings.count, sizeof *work.failures)};
    pool_run(jobs, arm->crossings.count, run_crossing, &work);
    bool ok = true;
    for (size_t i = 0; i < arm->crossings.count; i++) {
        ok = ok && (!work.failures[i] || FAIL(error, "%s", work.failures[i]));
        free(work.failures[i]);
    }
    free(work.failures);
    return ok;
}

static bool run_arm(SimulationArm *arm, const SimulationOptions *options, Error *error)
{
    Crossings crossings = crossings_list(arm->level.mesh, options->filter);
    ARRAY_EACH(const Crossing, crossing, crossings)
        ARRAY_PUSH(arm->crossings, (CrossingResult){.crossing = *crossing});
    ARRAY_FREE(crossings);

    Plan ladder_plan;
    plan_init(&ladder_plan);
    CrossingSetup setup = {&arm->experiment, arm->level,       arm->mesh,
                           &ladder_plan,     options->repeats, options->ladder_bots};
    bool ok = plan_group_by(&ladder_plan, "ladder", "--simulate", error) &&
              run_crossings(arm, setup, options->jobs, error);
    plan_free(&ladder_plan);
    return ok;
}

static bool open_arm(Simulation *simulation, Arm which, const LoadedLevel *loaded,
                     const char *fixes, const Ini *config, const SimulationOptions *options,
                     Error *error)
{
    SimulationArm *arm = &simulation->arms[which];
    Experiment *experiment = &arm->experiment;
    const FollowerOptions *followers = &options->followers;
    bool is_change = which == ARM_CHANGE;
    Strings others = {0};
    if (is_change && followers->other_agents)
        strings_split(&others, followers->other_agents, ',');
    bool ok = experiment_open_level(
        loaded, config, others.count ? &others : &options->agents,
        is_change && followers->other ? followers->other : followers->chosen, experiment, error);
    strings_free(&others);
    if (!ok)
        return false;
    size_t paired = simulation->arms[ARM_BASE].experiment.agents.count;
    if (is_change && followers->other_agents && experiment->agents.count != paired)
        return FAIL(error,
                    "--vs-agent: the first arm has %zu agent%s, and this gives the second %zu" HINT
                    "name as many with --agent as with --vs-agent, such as one each",
                    paired, plural(paired), experiment->agents.count);
    experiment->seed = options->seed;
    arm->mesh = loaded->mesh;
    arm->level = experiment->origin;
    return !fixes || fixes_parse(experiment->follower, fixes, &arm->level.fixes, error);
}

static char *name_agents(const Experiment *experiment)
{
    Text names = {0};
    ARRAY_EACH(const NavAgent *const, agent, experiment->agents)
        text_add_item(&names, ",", (*agent)->name);
    return text_take(&names);
}

// By what sets the arms apart.
static char *name_arm(const SimulationArm *arm, const SimulationArm *other, const char *fixes)
{
    Text name = {0};
    char *agents = name_agents(&arm->experiment), *others = name_agents(&other->experiment);
    if (other->mesh && arm->mesh != other->mesh)
        text_add(&name, mesh_label(arm->mesh, other->mesh));
    if (other->mesh && arm->experiment.follower != other->experiment.follower)
        text_add_item(&name, " with ", follower_label(arm->experiment.follower));
    if (other->mesh && strcmp(agents, others) != 0)
        text_add_item(&name, " as ", agents);
    if (!name.length || arm->level.fixes != other->level.fixes)
        text_add_item(&name, " with ", arm->level.fixes ? fixes : "stock");
    free(agents);
    free(others);
    return text_take(&name);
}

static void name_arms(Simulation *simulation, const char *const *fixes)
{
    SimulationArm *base = &simulation->arms[ARM_BASE], *change = &simulation->arms[ARM_CHANGE];
    base->name = name_arm(base, change, fixes[ARM_BASE]);
    if (simulation->arm_count < ARM_COUNT)
        return;
    change->name = name_arm(change, base, fixes[ARM_CHANGE]);
    if (strcmp(base->name, change->name) != 0)
        return;
    free(base->name);
    free(change->name);
    base->name = mem_string("base");
    change->name = mem_string("change");
}

bool simulation_run(Simulation *simulation, const LoadedLevel *levels, size_t level_count,
                    const Ini *config, const SimulationOptions *options, Error *error)
{
    bool compares = level_count > 1 || options->fixes || options->followers.other ||
                    options->followers.other_agents;
    *simulation = (Simulation){.arm_count = compares ? ARM_COUNT : 1,
                               .repeats = options->repeats,
                               .ladder_bots = options->ladder_bots};
    const char *fixes[] = {options->base_fixes,
                           options->fixes ? options->fixes : options->base_fixes};
    if (!open_arm(simulation, ARM_BASE, levels, fixes[ARM_BASE], config, options, error) ||
        (simulation->arm_count == ARM_COUNT &&
         !open_arm(simulation, ARM_CHANGE, &levels[level_count - 1], fixes[ARM_CHANGE], config,
                   options, error)))
        return false;
    name_arms(simulation, fixes);
    // Bots that roam a world made from the mesh would mostly fall out of it.
    const SimulationArm *base = &simulation->arms[ARM_BASE];
    if (!check_filter_has_kinds(options->filter) && !base->level.world->approximated)
        simulation->matches = options->matches;
    RoamingOptions roaming = {simulation->matches, options->seed, options->jobs};
    for (SimulationArm *arm = simulation->arms; arm < base + simulation->arm_count; arm++) {
        Experiment paired = arm->experiment;
        paired.origin = base->level;
        if (!run_arm(arm, options, error) ||
            (roaming.matches &&
             !roaming_price(&paired, &arm->level, roaming, &arm->roaming, error)))
            return false;
    }
    simulation->checks = check_list(options->checked, options->filter);
    simulation_find_spots(simulation);
    simulation_match_ladders(simulation);
    return true;
}

void simulation_free(Simulation *simulation)
{
    for (SimulationArm *arm = simulation->arms; arm < simulation->arms + ARM_COUNT; arm++) {
        ARRAY_EACH(CrossingResult, crossed, arm->crossings)
            ARRAY_FREE(crossed->failures);
        ARRAY_FREE(arm->crossings);
        roaming_price_free(&arm->roaming);
        experiment_free(&arm->experiment);
        free(arm->name);
    }
    ARRAY_EACH(SimulatedSpot, spot, simulation->spots)
        place_free(&spot->place);
    ARRAY_FREE(simulation->spots);
    ARRAY_FREE(simulation->ladders);
    check_list_free(&simulation->checks);
}
