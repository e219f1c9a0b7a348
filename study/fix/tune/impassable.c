#include "study/fix/tune/impassable.h"

#include "navref/argus/argus.h"
#include "study/fix/walks.h"

// Generous, since a link that is misjudged may cost real reach.
static const float TRY_SECONDS = 12;
static const float THERE = 1.25f * NAV_ARGUS_ARRIVAL; // u

enum { TRIES = 16 };

typedef struct {
    NavVec end;
    bool crossed;
} Watch;

static void on_sample(void *context, NavMoment moment)
{
    Watch *watch = context;
    watch->crossed |= nav_distance(moment.body->position, watch->end) < THERE;
}

// Its stalls, hops and dodges take a bot where a straight line does not.
static bool a_bot_crosses(const NavLevel *level, const NavAgent *agent, const NavLink *link)
{
    Watch watch = {link->end, false};
    for (uint64_t seed = 0; !watch.crossed && seed < TRIES; seed++) {
        NavBotSetup bot = {agent,
                           link->start,
                           .yaw = 360.0f * (float)seed / TRIES,
                           .last_area = NAV_NONE,
                           .goals = &(NavGoal){.position = link->end},
                           .goal_count = 1,
                           .limit_seconds = TRY_SECONDS};
        NavTrialSetup setup = {&NAV_ARGUS,   *level,
                               &bot,         1,
                               .seed = seed, .observer = {&watch, 1, on_sample, NULL, NULL}};
        NavResult result;
        if (!nav_trial_run(&setup, &result))
            mem_exhausted();
        watch.crossed |= result.outcome == NAV_REACHED;
    }
    return watch.crossed;
}

LinkList impassable_links(const Experiment *experiment, NavFixSet fixes)
{
    NavLevel level = {experiment->origin.mesh, experiment->origin.world, .fixes = fixes};
    LinkList impassable = {0};
    for (uint32_t i = 0; i < level.mesh->link_count; i++) {
        const NavLink *link = &level.mesh->links[i];
        if (is_on_foot(link) && is_stopped_by_a_wall(level.world, link->start, link->end) &&
            !a_bot_crosses(&level, experiment->agents.items[0], link))
            ARRAY_PUSH(impassable, i);
    }
    return impassable;
}
