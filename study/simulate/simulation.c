#include "study/simulate/simulation.h"

#include "core/files.h"
#include "core/pool.h"
#include "ingest/trials/followers.h"

typedef struct {
    TallySetup setup;
    Tally *tallies;
    char **failures; // by tally; NULL for none
} Work;

static void run_tally(void *context, size_t index)
{
    Work *work = context;
    Error error;
    if (!tally_run(&work->tallies[index], &work->setup, &error))
        work->failures[index] = mem_string(error.text);
}

static bool run_tallies(SweepArm *arm, TallySetup setup, unsigned jobs, Error *error)
{
    Work work = {setup, arm->tallies.items, mem_zeroed(arm->tallies.count, sizeof *work.failures)};
    pool_run(jobs, arm->tallies.count, run_tally, &work);
    bool ok = true;
    for (size_t i = 0; i < arm->tallies.count; i++) {
        ok = ok && (!work.failures[i] || FAIL(error, "%s", work.failures[i]));
        free(work.failures[i]);
    }
    free(work.failures);
    return ok;
}

static bool run_arm(SweepArm *arm, const SweepOptions *options, Error *error)
{
    Crossings crossings = crossings_list(arm->level.mesh, options->near, options->radius);
    ARRAY_EACH(const Crossing, crossing, crossings)
        ARRAY_PUSH(arm->tallies, (Tally){.crossing = *crossing});
    ARRAY_FREE(crossings);

    Plan link_plan, ladder_plan;
    plan_init(&link_plan);
    plan_init(&ladder_plan);
    link_plan.measures = false;
    TallySetup setup = {&arm->stage.experiment, arm->level,       arm->mesh,           &link_plan,
                        &ladder_plan,           options->repeats, options->ladder_bots};
    bool ok = plan_group_by(&ladder_plan, "ladder", "--simulate", error) &&
              run_tallies(arm, setup, options->jobs, error);
    plan_free(&link_plan);
    plan_free(&ladder_plan);
    return ok;
}

static bool open_arm(SweepArm *arm, const Venue *venue, const char *fixes, const Ini *config,
                     const SweepOptions *options, Error *error)
{
    Experiment *experiment = &arm->stage.experiment;
    ReplayOptions choice = {.agents = options->agents};
    if (!venue_open_replay(venue, config, &choice, &arm->stage, error))
        return false;
    experiment->seed = options->seed;
    arm->mesh = venue->mesh;
    arm->level = experiment->origin;
    return !fixes || fixes_parse(experiment->follower, fixes, &arm->level.fixes, error);
}

// By what sets the arms apart.
static char *name_arm(const SweepArm *arm, const SweepArm *other, const char *fixes)
{
    bool by_mesh = other->mesh && arm->mesh != other->mesh;
    Text name = {0};
    if (by_mesh)
        text_add(&name, path_name(arm->mesh->path));
    if (!by_mesh || arm->level.fixes != other->level.fixes)
        text_add_item(&name, " with ", arm->level.fixes ? fixes : "stock");
    return text_take(&name);
}

static void name_arms(Sweep *sweep, const char *const *fixes)
{
    SweepArm *base = &sweep->arms[ARM_BASE], *change = &sweep->arms[ARM_CHANGE];
    base->name = name_arm(base, change, fixes[ARM_BASE]);
    if (sweep->arm_count < ARM_COUNT)
        return;
    change->name = name_arm(change, base, fixes[ARM_CHANGE]);
    if (strcmp(base->name, change->name) != 0)
        return;
    free(base->name);
    free(change->name);
    base->name = mem_string("base");
    change->name = mem_string("change");
}

bool sweep_run(Sweep *sweep, const Venue *venues, size_t venue_count, const Ini *config,
               const SweepOptions *options, Error *error)
{
    *sweep = (Sweep){.arm_count = venue_count > 1 || options->fixes ? ARM_COUNT : 1,
                     .repeats = options->repeats,
                     .ladder_bots = options->ladder_bots};
    const char *fixes[] = {options->base_fixes,
                           options->fixes ? options->fixes : options->base_fixes};
    if (!open_arm(&sweep->arms[ARM_BASE], venues, fixes[ARM_BASE], config, options, error) ||
        (sweep->arm_count == ARM_COUNT &&
         !open_arm(&sweep->arms[ARM_CHANGE], &venues[venue_count - 1], fixes[ARM_CHANGE], config,
                   options, error)))
        return false;
    name_arms(sweep, fixes);
    for (size_t i = 0; i < sweep->arm_count; i++)
        if (!run_arm(&sweep->arms[i], options, error))
            return false;
    sweep_find_spots(sweep);
    sweep_match_ladders(sweep);
    return true;
}

void sweep_free(Sweep *sweep)
{
    for (SweepArm *arm = sweep->arms; arm < sweep->arms + ARM_COUNT; arm++) {
        ARRAY_EACH(Tally, tally, arm->tallies)
            ARRAY_FREE(tally->mishaps);
        ARRAY_FREE(arm->tallies);
        replay_free(&arm->stage);
        free(arm->name);
    }
    ARRAY_EACH(SweepSpot, spot, sweep->spots)
        place_free(&spot->place);
    ARRAY_FREE(sweep->spots);
    ARRAY_FREE(sweep->ladders);
}
