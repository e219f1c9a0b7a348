#include "study/trials/rivals.h"

// Takes `name`. `recast` is NULL after an error.
static bool add_rival(const Experiment *experiment, const Experiment *recast, char *name,
                      NavFixSet fixes, Variants *rivals)
{
    if (!recast) {
        free(name);
        return false;
    }
    NavLevel level = recast->origin;
    level.fixes = recast->follower->fixes == experiment->follower->fixes ? fixes : 0;
    ARRAY_PUSH(*rivals, (Variant){name, level, recast});
    return true;
}

bool rivals_list(Experiment *experiment, const FollowerOptions *options, NavFixSet fixes,
                 Variants *rivals, Error *error)
{
    Strings agents = {0};
    if (options->other_agents)
        strings_split(&agents, options->other_agents, ',');
    bool ok = !options->other ||
              add_rival(experiment, experiment_recast(experiment, options->other, NULL, error),
                        mem_format("follower %s", follower_label(options->other)), fixes, rivals);
    ARRAY_EACH(char *const, agent, agents)
        ok = ok && add_rival(experiment, experiment_recast(experiment, NULL, *agent, error),
                             mem_format("agent %s", *agent), fixes, rivals);
    strings_free(&agents);
    return ok;
}
