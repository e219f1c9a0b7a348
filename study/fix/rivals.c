#include "study/fix/rivals.h"

static bool price_arm(const Experiment *experiment, const Variant *arm, RoamingOptions roaming,
                      RoamingPrice *price, Error *error)
{
    Experiment cast = *arm->recast;
    cast.origin = experiment->origin; // where the trips are laid
    memset(&cast.agents, 0, sizeof cast.agents);
    bool ok = true;
    ARRAY_EACH(const NavAgent *const, agent, experiment->agents) {
        const NavAgent *same = cast.only_agent
                                   ? cast.only_agent
                                   : agents_find(&cast.known_agents, (*agent)->name, error);
        ARRAY_PUSH(cast.agents, same);
        ok &= same != NULL;
    }
    ok = ok && roaming_price(&cast, &arm->level, roaming, price, error);
    ARRAY_FREE(cast.agents);
    return ok;
}

bool fix_rivals_price(FixRivals *rivals, Experiment *experiment, const FollowerOptions *followers,
                      NavFixSet fixes, RoamingOptions roaming, Error *error)
{
    NavLevel level = experiment->origin;
    level.fixes = fixes;
    *rivals = (FixRivals){0};
    bool ok =
        rivals_list(experiment, followers, fixes, &rivals->arms, error) &&
        (!rivals->arms.count || roaming_price(experiment, &level, roaming, &rivals->base, error));
    rivals->prices = mem_zeroed(rivals->arms.count, sizeof *rivals->prices);
    for (size_t i = 0; ok && i < rivals->arms.count; i++)
        ok = price_arm(experiment, &rivals->arms.items[i], roaming, &rivals->prices[i], error);
    return ok;
}

void fix_rivals_free(FixRivals *rivals)
{
    for (size_t i = 0; i < rivals->arms.count; i++) {
        free(rivals->arms.items[i].name);
        roaming_price_free(&rivals->prices[i]);
    }
    roaming_price_free(&rivals->base);
    ARRAY_FREE(rivals->arms);
    free(rivals->prices);
}
