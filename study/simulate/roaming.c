#include "study/simulate/roaming.h"

#include "study/trials/runner.h"

// Bots that choose their goals compete for them. Others roam alone, since their jams would be
// taken for faults of the mesh.
enum { COMPETING_BOTS = 3 };

enum { FEWEST_MATCHES = 2, MOST_MATCHES = 60, AREAS_PER_MATCH = 2 };

size_t roaming_usual_matches(const NavMesh *mesh)
{
    size_t matches = mesh->area_count / AREAS_PER_MATCH;
    return matches < FEWEST_MATCHES ? FEWEST_MATCHES
           : matches > MOST_MATCHES ? MOST_MATCHES
                                    : matches;
}

static void add_bot(RoamingCost *cost, const NavRoamed *roamed)
{
    for (NavOutcome outcome = 0; outcome < NAV_OUTCOME_COUNT; outcome++)
        cost->trips += outcome == NAV_NO_PATH ? 0 : roamed->trips[outcome];
    cost->deaths += roamed->trips[NAV_DIED];
    cost->failed_routes += roamed->trips[NAV_NO_PATH];
    cost->trapped += roamed->trapped;
    cost->arrivals += roamed->trips[NAV_REACHED];
}

static void add_match(RoamingCost *cost, const Trial *trial)
{
    for (size_t bot = 0; bot < trial->bots.bots.count; bot++)
        add_bot(cost, &trial->bots.results[bot].roamed);
    ARRAY_EACH(const Episode, episode, trial->match->episodes) {
        cost->episodes++;
        cost->seconds_stuck += episode_seconds(episode);
    }
}

typedef struct {
    const Frame *frame;
    RoamingPrice *price;
} Pricing;

// The recorder gives the bots their tracks in order.
static RoamingEpisode describe(const Pricing *pricing, const Trial *trial, const Episode *episode)
{
    NavVec at = frame_in(pricing->frame, episode->position);
    RoamingEpisode described = {pricing->price->matches.count,
                                at,
                                episode_seconds(episode),
                                .agent = trial->bots.bots.items[episode->track].agent,
                                .start = at,
                                .goal = at};
    ARRAY_EACH(const Trip, trip, trial->trips) {
        if (trip->bot == episode->track && trip->began <= (episode->start + episode->end) / 2) {
            described.start = trip->start;
            described.goal = trip->goal;
            described.trapped = trip->trapped;
        }
    }
    return described;
}

static RoamingTrip describe_trip(const Trial *trial, const Trip *trip)
{
    const Trip *next = trip + 1, *end = trial->trips.items + trial->trips.count;
    while (next < end && next->bot != trip->bot)
        next++;
    return (RoamingTrip){trial->bots.bots.items[trip->bot].agent,
                         trip->start,
                         trip->goal,
                         (next < end ? next->began : ROAMING_MATCH_SECONDS) - trip->began,
                         trip->velocity,
                         trip->yaw};
}

static void take_match(void *context, const Trial *trial)
{
    const Pricing *pricing = context;
    RoamingPrice *price = pricing->price;
    ARRAY_EACH(const Episode, episode, trial->match->episodes)
        ARRAY_PUSH(price->episodes, describe(pricing, trial, episode));
    ARRAY_EACH(const Trip, trip, trial->trips)
        ARRAY_PUSH(price->trips, describe_trip(trial, trip));
    ARRAY_PUSH(price->matches, (RoamingCost){0});
    add_match(&ARRAY_LAST(price->matches), trial);
    add_match(&price->total, trial);
}

static void add_bots(Script *script, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *name = mem_format("bot %zu", i + 1);
        Start *start = script_add_start(script, name, "roaming", (NavVec){0, 0, 0});
        free(name);
        start->group = 0;
    }
    script->group_count = 1;
}

bool roaming_price(const Experiment *experiment, const NavLevel *level, RoamingOptions options,
                   RoamingPrice *price, Error *error)
{
    const NavFollower *follower = experiment->follower;
    bool compete = follower->chooses_goals && follower->chooses_goals(level);
    *price = (RoamingPrice){.bots = compete ? COMPETING_BOTS : 1};
    NavRoaming roaming;
    if (!nav_roaming_lay(&experiment->origin, options.seed, &roaming))
        mem_exhausted();
    Experiment matches = {
        .follower = experiment->follower,
        .map = experiment->map,
        .frame = experiment->frame,
        .script = {.repeats = (unsigned)options.matches, .seconds = ROAMING_MATCH_SECONDS},
        .seed = options.seed,
        .origin = *level,
        .roaming = &roaming};
    add_bots(&matches.script, price->bots);
    ARRAY_EACH(const NavAgent *const, agent, experiment->agents)
        ARRAY_PUSH(matches.cases, (Case){0, *agent});
    Pricing pricing = {&experiment->frame, price};
    bool ok =
        trials_run(&matches, level, (TrialRun){take_match, &pricing, .jobs = options.jobs}, error);
    experiment_free(&matches);
    nav_roaming_free(&roaming);
    return ok;
}

void roaming_price_free(RoamingPrice *price)
{
    ARRAY_FREE(price->matches);
    ARRAY_FREE(price->episodes);
    ARRAY_FREE(price->trips);
}
