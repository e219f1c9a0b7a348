#include "study/replay/verdict.h"

#include "stats/peaks.h"
#include "study/level/place.h"
#include "study/level/world_fit.h"
#include "study/replay/blocker.h"
#include "study/replay/evidence.h"

static const float WITHIN_REACH = 48; // u from the feet to a thing that could touch the body
static const float ROUTE_STRIDE = 48; // u between the places looked at along a route
static const float SAME_PLACE = 64;   // u over which a bot that one thing holds moves about

static const char MESH_ONLY[] =
    "the world is approximated from the mesh, so it has no walls, ceilings, rims or crates";
static const char CHECK_THE_MESH[] = "check that the mesh is the one the logs were made with, or "
                                     "give a goal beyond the spot with --to X,Y,Z";
static const char CHECK_THE_WORLD[] = "check that the world is the one the logs were made on";
static const char WORLD_IGNORED[] = "this follower keeps to the mesh and ignores the world: for a "
                                    "body that collides, add --follower walker";
static const char GIVE_THE_MAP[] = "give the map with --world or --maps";

const char *replay_verdict_name(ReplayVerdict verdict)
{
    static const char *const NAMES[] = {[REPRODUCED] = "reproduced",
                                        [NOT_REPRODUCED] = "not_reproduced",
                                        [CANNOT_TELL] = "cannot_tell"};
    return NAMES[verdict];
}

static const NavPart *unsimulated_on_trails(const Replay *replay)
{
    const Experiment *experiment = &replay->experiment;
    Trails trails = trails_of_arm(experiment, replay->arms.items, experiment->cases.count);
    const NavPart *found = NULL;
    ARRAY_EACH(const Trail, trail, trails) {
        NavVec looked = {INFINITY, 0, 0};
        ARRAY_EACH(const NavVec, point, trail->points) {
            if (found || nav_distance(*point, looked) < ROUTE_STRIDE)
                continue;
            looked = *point;
            found = unsimulated_near(experiment, looked, WITHIN_REACH);
        }
    }
    trails_free(&trails);
    return found;
}

static void describe_unsimulated(Text *reason, const NavPart *part)
{
    text_format(reason,
                part->contents & NAV_PROP
                    ? "the shape of the %s '%s' is unknown without its model (see --game)"
                    : "the %s '%s' is not simulated",
                nav_contents_name(part->contents), part->name);
}

static void describe_trouble(const Replay *replay, const Share *share, Text *reason)
{
    static const char *const HOW[NAV_OUTCOME_COUNT] = {
        [NAV_REACHED] = "lost time and then arrived",
        [NAV_LOOPED] = "kept failing and planning the same path again",
        [NAV_STUCK] = "ended stuck",
        [NAV_NO_PATH] = "had no path to the goal",
        [NAV_GAVE_UP] = "lost time and then gave up",
        [NAV_DIED] = "died",
        [NAV_STALLED] = "stopped moving, with no stuck event",
        [NAV_OUT_OF_TIME] = "ran out of time",
        [NAV_NOT_SIMULATED] = "lost time and then went on",
    };
    const Attempt *typical = share->typical;
    char *place = place_text(&replay->experiment.frame, typical->trouble_at);
    text_format(reason, "%zu of %zu trials %s%s. ", share->count, share->trials,
                share->arrived ? "had trouble" : "failed",
                replay->focus.given ? " at the spot, repeating passes that failed in the logs"
                                    : "");
    if (share->alike == share->count)
        text_format(reason, "The bot %s", HOW[typical->outcome]);
    else
        text_format(reason, "In %zu the bot %s", share->alike, HOW[typical->outcome]);
    text_format(reason, ". One such was at %s", place);
    free(place);
    blocker_describe(&replay->experiment, &replay->arms.items[0].variant.level, &replay->focus,
                     typical, reason);
}

static void describe_caveat(const Replay *replay, const Attempt *typical, Text *reason)
{
    const NavPart *part = unsimulated_near(&replay->experiment, typical->trouble_at, WITHIN_REACH);
    if (replay->experiment.origin.world->approximated) {
        text_format(reason, "; but %s: to be sure, %s", MESH_ONLY, GIVE_THE_MAP);
    } else if (ignores_the_world(&replay->experiment)) {
        text_add(reason, ". This follower ignores the world, so no solid played a part");
    } else if (part) {
        text_add(reason, "; but ");
        describe_unsimulated(reason, part);
        text_add(reason, ", so the game may differ there");
    }
}

static const char *logged_trouble(const Replay *replay)
{
    unsigned kinds = replay->logged.kinds;
    return kinds & TROUBLE_STUCK      ? "the logged bots were stuck"
           : kinds & TROUBLE_FELL_OFF ? "the logged bots fell off their paths"
                                      : "the logged bots had no path";
}

static void describe_other_trouble(const Replay *replay, const Share *other, Text *reason)
{
    if (other->typical->kinds & replay->logged.kinds)
        text_add(reason, "the logs do not give the goals, and ");
    else
        text_format(reason,
                    "%s, and the simulated ones failed in another way: ", logged_trouble(replay));
    describe_trouble(replay, other, reason);
    if (other->typical->outcome == NAV_NO_PATH)
        text_format(reason, "; %s", CHECK_THE_MESH);
}

static void describe_other_place(const Replay *replay, const Evidence *evidence, Text *reason)
{
    const Frame *frame = &replay->experiment.frame;
    describe_trouble(replay, &evidence->same, reason);
    text_format(reason, ". But no logged bot was stuck within %.*f %s of where these were: %s",
                UNITS[frame->unit].decimals, frame_length_out(frame, evidence->apart),
                frame_unit(frame), CHECK_THE_WORLD);
}

static bool is_in_thin_air(const Experiment *experiment, NavVec feet)
{
    const NavLevel *level = &experiment->origin;
    const NavAgent *agent = experiment->agents.items[0];
    NavTrace down =
        nav_level_trace(level, nav_agent_hull(agent, true), feet, nav_raised(feet, -agent->height));
    return nav_trace_is_clear(down) && !nav_world_liquid_at(level->world, feet) &&
           nav_world_nearest_part(level->world, feet, WITHIN_REACH, NAV_LADDER) == NAV_NO_PART;
}

// The world then lacks what they stood on.
static bool were_held_in_thin_air(const Replay *replay)
{
    bool all = replay->logged.trails.count && !replay->experiment.follower->keeps_to_mesh;
    ARRAY_EACH(const Trail, trail, replay->logged.trails)
        all = all && is_in_thin_air(&replay->experiment, ARRAY_LAST(trail->points));
    return all;
}

// Trials that could not show whether the bot gets by.
typedef struct {
    size_t trials, came_by, cut_short, no_path, died;
    bool had_run_up;     // some began before the spot
    const char *lacking; // what stopped a bot before it was past the place
} Shortfall;

static Shortfall find_shortfall(const Replay *replay)
{
    Shortfall shortfall = {0};
    ARRAY_EACH(const Attempt, attempt, replay->arms.items[0].attempts) {
        if (is_from_clean_pass(replay, attempt))
            continue;
        shortfall.trials++;
        shortfall.no_path += attempt->outcome == NAV_NO_PATH;
        shortfall.came_by += attempt->came_by;
        shortfall.died += attempt->outcome == NAV_DIED;
        shortfall.had_run_up |=
            replay->focus.given && start_kind_of(replay, attempt) == FROM_FAILED_PASS;
        shortfall.cut_short += attempt->outcome == NAV_OUT_OF_TIME && !attempt->got_past;
        if (attempt->lacking && !attempt->got_past)
            shortfall.lacking = attempt->lacking;
    }
    return shortfall;
}

static bool describe_world_misfit(const Experiment *experiment, Text *reason)
{
    char *misfit = experiment->follower->keeps_to_mesh
                       ? NULL
                       : world_misfit(experiment->origin.mesh, experiment->origin.world,
                                      experiment->agents.items[0]);
    bool found = misfit;
    text_add(reason, found ? misfit : "");
    free(misfit);
    return found;
}

// False when nothing casts doubt on trials that passed.
static bool describe_doubt(const Replay *replay, Text *reason)
{
    Shortfall shortfall = find_shortfall(replay);
    if (shortfall.lacking) {
        text_format(reason, "the route needs %s, which is not simulated", shortfall.lacking);
    } else if (shortfall.cut_short && replay->experiment.script.seconds > 0) {
        text_format(reason,
                    "in %zu trials the bot was still on its way when time ran out: raise --seconds",
                    shortfall.cut_short);
    } else if (2 * shortfall.no_path > shortfall.trials) {
        text_format(
            reason,
            "%s, and the simulated ones had no path to their goals in %zu of %zu trials: %s",
            logged_trouble(replay), shortfall.no_path, shortfall.trials, CHECK_THE_MESH);
    } else if (describe_world_misfit(&replay->experiment, reason)) {
        return true;
    } else if (!shortfall.came_by || (shortfall.had_run_up && !replay->of_failed.passes)) {
        text_format(reason, "no trial came by the spot on its way to the goal: %s", CHECK_THE_MESH);
    } else if (ignores_the_world(&replay->experiment)) {
        text_format(reason, "the bots got by, but %s", WORLD_IGNORED);
    } else if (replay->experiment.origin.world->approximated) {
        text_format(reason, "%s%s: %s", MESH_ONLY,
                    replay->arms.items[0].outcomes[NAV_DIED]
                        ? ", and the bots that died may only have lacked a wall"
                        : "",
                    GIVE_THE_MAP);
    } else if (2 * shortfall.died > shortfall.trials) {
        text_format(reason, "the bot died in %zu of %zu trials: %s", shortfall.died,
                    shortfall.trials, CHECK_THE_WORLD);
    } else {
        const NavPart *part =
            replay->focus.given
                ? unsimulated_near(&replay->experiment, replay->focus.center, PEAK_RADIUS)
                : unsimulated_on_trails(replay);
        if (!part && were_held_in_thin_air(replay)) {
            text_format(reason, "the logged bots stood where this world has no floor: %s",
                        CHECK_THE_WORLD);
            return true;
        }
        if (!part)
            return false;
        text_format(reason, "the bots got by, but %s, ",
                    replay->focus.given ? "at the spot" : "on the way");
        describe_unsimulated(reason, part);
    }
    return true;
}

static void describe_what_is_lacking(const Replay *replay, Text *reason)
{
    const LoggedSpot *logged = &replay->logged;
    bool in_combat = 2 * logged->hurt > logged->sampled;
    bool in_company =
        2 * logged->crowded > logged->sampled && !replay->experiment.follower->keeps_to_mesh;
    if (in_combat)
        text_format(
            reason,
            ". In %zu of %zu failed passes the bot had just been hurt, and combat is not simulated",
            logged->hurt, logged->sampled);
    if (in_company)
        text_format(
            reason,
            ". In %zu of %zu failed passes another bot was beside it, and here each bot runs alone",
            logged->crowded, logged->sampled);
    if (replay->experiment.follower->keeps_to_mesh)
        text_add(reason,
                 ". A simulated crowd knows only the mesh, and an agent that arrives leaves it: "
                 "look there for a solid that the mesh lacks, or for agents that wait in the way");
    else if (!in_combat && !in_company)
        text_add(reason, ". The logs show no sign of why: check that the mesh, the world, --agent "
                         "and --base-fix are those of the logs. "
                         "Combat, and what the game's own behaviours do, are not simulated");
}

static void describe_passing(const Replay *replay, const Evidence *evidence, Text *reason)
{
    const Share *same = &evidence->same;
    if (same->count)
        text_format(reason, "only %zu", same->count);
    else
        text_add(reason, "none");
    text_format(reason, " of %zu trials %s", same->trials,
                replay->focus.given
                    ? "had that trouble at the spot, repeating passes that failed in the logs"
                    : "failed");
    if (same->count)
        text_add(reason, ", which is about this bot's usual failure rate");
    if (replay->focus.given)
        describe_what_is_lacking(replay, reason);
    else
        text_add(reason, ". Combat, and bots that are not in the trial, are not simulated");
}

void replay_judge(Replay *replay)
{
    Evidence evidence = evidence_weigh(replay);
    Text reason = {0};
    replay->simulated_rate = evidence.rate;
    replay->usual_rate = evidence.usual;
    replay->of_failed = evidence.of_failed;
    replay->of_clean = evidence.of_clean;
    replay->verdict = CANNOT_TELL;
    bool is_clear = evidence.same.count && evidence.same.least > evidence.usual;
    // A crowd's jam forms wherever its agents happen to meet.
    if (is_clear && evidence.apart > SAME_PLACE && !replay->experiment.follower->keeps_to_mesh) {
        describe_other_place(replay, &evidence, &reason);
    } else if (is_clear) {
        replay->verdict = REPRODUCED;
        describe_trouble(replay, &evidence.same, &reason);
        describe_caveat(replay, evidence.same.typical, &reason);
    } else if (evidence.other.count > evidence.same.count &&
               evidence.other.least > evidence.usual) {
        describe_other_trouble(replay, &evidence.other, &reason);
    } else if (evidence.same.share > evidence.usual) {
        describe_trouble(replay, &evidence.same, &reason);
        text_format(&reason, ". That is too few to tell from this bot's usual %.0f %%: %s",
                    100 * evidence.usual,
                    replay->focus.given ? "log more matches" : "raise --repeats");
    } else if (!describe_doubt(replay, &reason)) {
        replay->verdict = NOT_REPRODUCED;
        describe_passing(replay, &evidence, &reason);
    }
    replay->reason = text_take(&reason);
}
