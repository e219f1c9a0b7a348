#include "cli/check_simulate.h"

#include "cli/follower_options.h"
#include "cli/gates.h"
#include "cli/repeat.h"
#include "report/render/command.h"
#include "report/simulate/simulation.h"

extern const Command REPLAY_COMMAND;

enum { MOST_SWEEP_REPEATS = 1000, MOST_LADDER_BOTS = 32, MOST_MATCHES = 10000 };

const Option SIMULATE_OPTIONS[] = {
    {"simulate", NULL, "also send bots over every link and ladder and through whole matches", 0, 0},
    {"fix", "NAME,...", "compare with a second arm that has these fixes, such as ladders", 0, 0},
    {"base-fix", "NAME,...", "the first arm's fixes (default: none)", 0, 0},
    {"repeats", "N", "trials for each agent on a link (default 1); a ladder gets 4 times that", 0,
     0},
    {"matches", "N", "matches for each agent to roam (default: up to 60, by the size of the mesh)",
     0, 0},
    {"bots", "N", "bots that take a ladder together (default 1)", 0, 0},
    {0},
};

bool check_simulate_options_agree(const Invocation *invocation, Error *error)
{
    if (option_given(invocation, "simulate"))
        return true;
    const Option *const lists[] = {SIMULATE_OPTIONS, FOLLOWER_OPTIONS};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const Option *option = lists[i]; option->name; option++)
            if (option_given(invocation, option->name))
                return FAIL(error, "--%s: this is for a simulation" HINT "add --simulate",
                            option->name);
    return true;
}

// Each spot adds its own start, goal and agent.
static Text replay_on_mesh(const Invocation *invocation, const char *path, const LoadedLevel *level)
{
    Text command = {0};
    text_add(&command, "snag replay");
    command_add_path(&command, path);
    repeat_options(
        &command, &REPLAY_COMMAND, invocation,
        (const char *[]){"agent", "repeats", level->has_own_world ? "world" : NULL, NULL});
    return command;
}

static bool report(Invocation *invocation, const Simulation *simulation, const char *replay,
                   CheckQuestion *question, MeshReport *out, Error *error)
{
    const char *plot = option_text(invocation, "plot");
    if (!simulation_gates_judge(&question->gates, simulation, error))
        return false;
    if (plot) {
        Figure figure = simulation_figure(simulation, question->top);
        if (!figure_save(&figure, plot, &invocation->plots, &invocation->warnings, error))
            return false;
    }
    simulation_warnings(simulation, &invocation->warnings);
    simulation_report(&out->result, simulation, replay, question->top, question->top_for_scripts);
    out->tried_nothing = simulation_tried_nothing(simulation);
    report_gates(invocation, &question->gates, &out->result);
    for (NavSeverity severity = 0; severity < NAV_SEVERITY_COUNT; severity++)
        out->counts[severity] = simulation_count(simulation, severity);
    return true;
}

bool check_simulate(Invocation *invocation, const CheckedFiles *files, size_t level_count,
                    CheckQuestion *question, MeshReport *out, Error *error)
{
    const LoadedLevel *levels = files->levels;
    SimulationOptions options = {.base_fixes = option_text(invocation, "base-fix"),
                                 .fixes = option_text(invocation, "fix"),
                                 .repeats = 1,
                                 .ladder_bots = 1,
                                 .matches = roaming_usual_matches(levels->mesh->mesh),
                                 .checked = &files->results[level_count - 1],
                                 .filter = &question->filter,
                                 .seed = invocation->seed,
                                 .jobs = invocation->jobs};
    option_list(invocation, "agent", true, &options.agents);

    Simulation simulation = {0};
    Text replay = replay_on_mesh(invocation, out->path, levels);
    bool ok =
        option_count(invocation, "repeats", 1, MOST_SWEEP_REPEATS, &options.repeats, error) &&
        option_count(invocation, "bots", 1, MOST_LADDER_BOTS, &options.ladder_bots, error) &&
        option_count(invocation, "matches", 0, MOST_MATCHES, &options.matches, error) &&

        read_follower_options(invocation, &options.followers, error) &&

        simulation_run(&simulation, levels, level_count, &invocation->config, &options, error) &&
        report(invocation, &simulation, replay.bytes, question, out, error);
    simulation_free(&simulation);

    text_free(&replay);
    strings_free(&options.agents);
    return ok;
}
