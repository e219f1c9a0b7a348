#include "study/fix/tune/lap.h"

#include "navref/argus/argus.h"
#include "navref/argus/engine.h"
#include "navref/trial/random.h"
#include "study/fix/trips.h"

// A bot is going nowhere when its last MARKS positions fit in a box this small.
static const float MARK_SECONDS = 0.25f;
static const float NOWHERE_ACROSS = 340, NOWHERE_HEIGHT = 110; // u

static const float STALL_SECONDS = 0.3f; // that a stall counts for
static const float FAIR_DELAY = 3;       // s, that doors and corners may add to a route
static const float JITTER = 6;           // u

enum { MARKS = 16, TICKS_PER_SAMPLE = 3, WORD_BITS = 64 };

void node_set_add(NodeSet *set, uint32_t id)
{
    set->words[id / WORD_BITS % NODE_SET_WORDS] |= UINT64_C(1) << id % WORD_BITS;
}

bool node_set_has(const NodeSet *set, uint32_t id)
{
    return id != NAV_NONE && set->words[id / WORD_BITS % NODE_SET_WORDS] >> id % WORD_BITS & 1;
}

bool node_sets_meet(const NodeSet *a, const NodeSet *b)
{
    uint64_t common = 0;
    for (size_t i = 0; i < NODE_SET_WORDS; i++)
        common |= a->words[i] & b->words[i];
    return common != 0;
}

typedef struct {
    const Patch *patch;
    Lap lap;
    NavVec footing; // where it last stood, dry
    bool had_footing;
    NavVec marks[MARKS];          // a ring
    uint32_t mark_count, charged; // the second: marks that `stuck` allows for
} Watch;

// Until the first trouble, the lap's own account of it follows the bot.
static void follow(Watch *watch, float seconds, const NavBody *body)
{
    Lap *lap = &watch->lap;
    uint32_t passed = body->area == NAV_NONE ? NAV_NONE : patch_id(watch->patch, body->area);
    if (passed != NAV_NONE)
        node_set_add(&lap->used, passed);
    NavVec ankles = nav_raised(body->position, 1);
    if (body->move == NAV_MOVE_WALK &&
        !(nav_quake_world_contents(watch->patch->edited.level.world, ankles) &
          (NAV_LAVA | NAV_SLIME))) {
        watch->footing = body->position;
        watch->had_footing = true;
    }
    if (lap->stuck > 0)
        return;
    lap->trouble_began = seconds;
    lap->trouble_at = body->position;
    if (passed != NAV_NONE && passed != lap->suspects[1]) {
        lap->suspects[0] = lap->suspects[1];
        lap->suspects[1] = passed;
    }
}

static bool goes_nowhere(const Watch *watch)
{
    NavBox box = {watch->marks[0], watch->marks[0]};
    for (size_t i = 1; i < MARKS; i++)
        box = nav_box_union(box, (NavBox){watch->marks[i], watch->marks[i]});
    NavVec size = nav_sub(box.max, box.min);
    return nav_length_across(size) < NOWHERE_ACROSS && size.z < NOWHERE_HEIGHT;
}

static void on_sample(void *context, NavMoment moment)
{
    Watch *watch = context;
    Lap *lap = &watch->lap;
    follow(watch, (float)moment.seconds, moment.body);
    if (moment.seconds < (float)watch->mark_count * MARK_SECONDS)
        return;
    watch->marks[watch->mark_count++ % MARKS] = moment.body->position;
    if (watch->mark_count < MARKS || !goes_nowhere(watch))
        return;
    uint32_t fresh = watch->mark_count - watch->charged;
    if (lap->stuck == 0)
        lap->trouble_began -= MARKS * MARK_SECONDS;
    lap->stuck += (float)(fresh < MARKS ? fresh : MARKS) * MARK_SECONDS;
    watch->charged = watch->mark_count;
}

static void on_event(void *context, NavMoment moment, const char *name)
{
    Lap *lap = &((Watch *)context)->lap;
    (void)moment;
    lap->had_route |= lap->stuck == 0 && strcmp(name, "route") == 0;
    if (strcmp(name, nav_failure_name(NAV_FAILURE_STUCK)) == 0)
        lap->stuck += STALL_SECONDS;
}

static NavRoute plan(const Patch *patch, const RoamingTrip *trip, NavVec from, NavVec to)
{
    return route_planned(&NAV_ARGUS, &patch->edited.level, trip->agent, from, to);
}

static uint64_t hash_of(const Patch *patch, const NavRoute *route, NodeSet *nodes)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < route->count; i++) {
        node_set_add(nodes, patch_id(patch, route->points[i].area));
        hash = seed_for(hash, patch_id(patch, route->points[i].area));
    }
    return hash;
}

uint64_t lap_route(const Patch *patch, const RoamingTrip *trip)
{
    NavRoute route = plan(patch, trip, trip->start, trip->goal);
    uint64_t hash = hash_of(patch, &route, &(NodeSet){0});
    free(route.points);
    return hash;
}

// Frees the route.
static float seconds_along(NavRoute route)
{
    float length = 0;
    for (uint32_t i = 1; i < route.count; i++)
        if (strcmp(route.points[i].kind, nav_link_kind_name(NAV_LINK_TELEPORT)) != 0)
            length += nav_distance(route.points[i - 1].position, route.points[i].position);
    free(route.points);
    return length / NAV_ARGUS_SPEED;
}

static bool is_dead_end(const Patch *patch, const RoamingTrip *trip, NavVec place)
{
    const NavWorld *world = patch->edited.level.world;
    uint32_t reached = 0;
    for (uint32_t i = 0; i < world->spawn_count && 2 * reached <= world->spawn_count; i++)
        reached += seconds_along(plan(patch, trip, place, world->spawns[i].position)) > 0;
    return 2 * reached <= world->spawn_count;
}

static NavVec jittered(const NavWorld *world, NavVec start, uint64_t seed)
{
    NavRandom random = {seed};
    NavQuakeSpace space = nav_quake_space(world);
    NavVec aside = start;
    aside.x += nav_random_between(&random, -JITTER, JITTER);
    aside.y += nav_random_between(&random, -JITTER, JITTER);
    return nav_quake_sweep(&space, aside, aside).start_solid ? start : aside;
}

static NavResult run_bot(Watch *watch, const RoamingTrip *trip, uint64_t seed)
{
    const NavLevel *level = &watch->patch->edited.level;
    NavBotSetup bot = {trip->agent,           jittered(level->world, trip->start, seed),
                       trip->velocity,        trip->yaw,
                       .last_area = NAV_NONE, .goals = &(NavGoal){.position = trip->goal},
                       .goal_count = 1,       .limit_seconds = (float)trip->seconds,
                       .has_no_rival = true};
    NavTrialSetup setup = {
        &NAV_ARGUS, *level,       &bot,
        1,          .seed = seed, .observer = {watch, TICKS_PER_SAMPLE, on_sample, on_event, NULL}};
    NavResult result;
    if (!nav_trial_run(&setup, &result))
        mem_exhausted();
    return result;
}

Lap lap_run(const Patch *patch, const RoamingTrip *trip, uint64_t seed)
{
    Watch watch = {patch, .lap.suspects = {NAV_NONE, NAV_NONE, NAV_NONE}};
    Lap *lap = &watch.lap;
    NavRoute route = plan(patch, trip, trip->start, trip->goal);
    uint32_t first = route.count ? patch_id(patch, route.points->area) : NAV_NONE;
    lap->route = hash_of(patch, &route, &lap->planned);
    lap->used = lap->planned;
    lap->planned_seconds = seconds_along(route);

    NavResult result = run_bot(&watch, trip, seed);
    lap->outcome = result.outcome;
    lap->seconds = lap->ran = result.seconds;
    if (result.outcome != NAV_REACHED) {
        NavVec from = result.outcome == NAV_DIED ? trip->start : result.end;
        lap->seconds += seconds_along(plan(patch, trip, from, trip->goal));
    }
    // Or an edit could pass for a cure by leading the bot round a wider loop.
    if (result.outcome == NAV_OUT_OF_TIME && lap->planned_seconds > 0)
        lap->stuck = nav_max(lap->stuck, lap->seconds - lap->planned_seconds - FAIR_DELAY);
    // Bots that fall at one place die all over the pit.
    if (result.outcome == NAV_DIED && watch.had_footing)
        lap->trouble_at = watch.footing;
    else if (result.outcome == NAV_DIED) // it set out in the pit, which no graph can help
        return (Lap){NAV_OUT_OF_TIME, .ran = lap->ran, .route = lap->route,
                     .suspects = {NAV_NONE, NAV_NONE, NAV_NONE}};
    lap->at_dead_end = result.outcome == NAV_NO_PATH && is_dead_end(patch, trip, result.end);
    if (result.outcome == NAV_NO_PATH && lap->stuck == 0 && !lap->at_dead_end)
        lap->trouble_at = trip->goal;
    if (lap->suspects[1] == NAV_NONE)
        lap->suspects[1] = first;
    if (result.link != NAV_NONE)
        lap->suspects[2] = patch_id(patch, patch->edited.level.mesh->links[result.link].to);
    return *lap;
}
