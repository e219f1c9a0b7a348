#include "study/replay/verdict.h"

#include "stats/peaks.h"
#include "study/level/place.h"

static const float WITHIN_REACH = 48; // u from the feet to a thing that could touch the body
static const float ROUTE_STRIDE = 48; // u between the places looked at along a route

static const char MESH_ONLY[] =
    "the world is approximated from the mesh, so it has no walls, ceilings, rims or crates";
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
                part->contents & NAV_PROP ? "the map does not hold the shape of the %s '%s'"
                                          : "the %s '%s' is not simulated",
                nav_contents_name(part->contents), part->name);
}

// Without walls, bots fall where real ones cannot.
static bool is_evidence(const Attempt *attempt, const NavWorld *world)
{
    return attempt->troubled && !(world->approximated && attempt->outcome == NAV_DIED);
}

typedef struct {
    size_t count, came_by, cut_short;
    size_t by_outcome[NAV_OUTCOME_COUNT];
    const Attempt *typical; // one with the commonest outcome
    const char *lacking;    // what stopped a bot before it was past the place
} Evidence;

static Evidence weigh(const Replay *replay)
{
    Evidence evidence = {0};
    ARRAY_EACH(const Attempt, attempt, replay->arms.items[0].attempts) {
        evidence.came_by += attempt->came_by;
        evidence.cut_short += attempt->outcome == NAV_OUT_OF_TIME && !attempt->got_past;
        if (attempt->lacking && !attempt->got_past)
            evidence.lacking = attempt->lacking;
        if (!is_evidence(attempt, replay->experiment.origin.world))
            continue;
        evidence.count++;
        size_t alike = ++evidence.by_outcome[attempt->outcome];
        if (!evidence.typical || alike > evidence.by_outcome[evidence.typical->outcome])
            evidence.typical = attempt;
    }
    return evidence;
}

static void describe_failures(const Replay *replay, const Evidence *evidence, Text *reason)
{
    static const char *const HOW[NAV_OUTCOME_COUNT] = {
        [NAV_REACHED] = "had trouble and then arrived",
        [NAV_LOOPED] = "kept failing and planning the same path again",
        [NAV_STUCK] = "ended stuck",
        [NAV_NO_PATH] = "had no path to the goal",
        [NAV_GAVE_UP] = "had trouble and then gave up",
        [NAV_DIED] = "died",
        [NAV_STALLED] = "went nowhere and reported nothing",
        [NAV_OUT_OF_TIME] = "ran out of time",
        [NAV_NOT_SIMULATED] = "had trouble and then went on",
    };
    const NavWorld *world = replay->experiment.origin.world;
    const Attempt *typical = evidence->typical;
    char *place = place_text(&replay->experiment.frame, typical->trouble_at);
    text_format(reason, "%zu of %zu trials failed%s: %zu %s, as at %s", evidence->count,
                replay->arms.items[0].attempts.count, replay->focus.given ? " at the spot" : "",
                evidence->by_outcome[typical->outcome], HOW[typical->outcome], place);
    free(place);

    const NavPart *part = unsimulated_near(&replay->experiment, typical->trouble_at, WITHIN_REACH);
    if (world->approximated) {
        text_format(reason, "; but %s: to be sure, %s", MESH_ONLY, GIVE_THE_MAP);
    } else if (part) {
        text_add(reason, "; but ");
        describe_unsimulated(reason, part);
        text_add(reason, ", so the game may differ there");
    }
}

// False when nothing casts doubt on trials that passed.
static bool describe_doubt(const Replay *replay, const Evidence *evidence, Text *reason)
{
    const NavWorld *world = replay->experiment.origin.world;
    if (evidence->lacking) {
        text_format(reason, "the route needs %s, which is not simulated", evidence->lacking);
    } else if (evidence->cut_short && replay->experiment.script.seconds > 0) {
        text_format(reason,
                    "in %zu trials the bot was still on its way when time ran out: raise --seconds",
                    evidence->cut_short);
    } else if (!evidence->came_by) {
        text_add(reason, "no trial came by the spot: check that the mesh is the one the logs were "
                         "made with, or give a goal beyond the spot with --to X,Y,Z");
    } else if (world->approximated) {
        text_format(reason, "%s%s: %s", MESH_ONLY,
                    replay->arms.items[0].outcomes[NAV_DIED]
                        ? ", and the bots that died may only have lacked a wall"
                        : "",
                    GIVE_THE_MAP);
    } else {
        const NavPart *part =
            replay->focus.given
                ? unsimulated_near(&replay->experiment, replay->focus.center, PEAK_RADIUS)
                : unsimulated_on_trails(replay);
        if (!part)
            return false;
        text_format(reason, "no trial failed, but %s, ",
                    replay->focus.given ? "at the spot" : "on the way");
        describe_unsimulated(reason, part);
    }
    return true;
}

// Whether more trials failed than this follower's do anywhere. One unlucky start can fail every
// time, so the worst is left out.
static bool exceeds_chance(const Replay *replay)
{
    const Script *script = &replay->experiment.script;
    const ReplayArm *arm = replay->arms.items;
    double chance = replay->experiment.follower->chance_trouble;
    if (!replay->focus.given || chance == 0)
        return true;
    size_t *troubled = mem_zeroed(script->starts.count, sizeof *troubled), worst = 0;
    ARRAY_EACH(const Attempt, attempt, arm->attempts) {
        size_t count = troubled[attempt->start - script->starts.items] += attempt->troubled;
        worst = count > worst && script->starts.count > 1 ? count : worst;
    }
    free(troubled);
    return (double)(arm->troubled - worst) > chance * (double)(arm->attempts.count - worst);
}

void replay_judge(Replay *replay)
{
    Evidence evidence = weigh(replay);
    Text reason = {0};
    size_t trials = replay->arms.items[0].attempts.count;
    if (evidence.count && exceeds_chance(replay)) {
        replay->verdict = REPRODUCED;
        describe_failures(replay, &evidence, &reason);
    } else if (describe_doubt(replay, &evidence, &reason)) {
        replay->verdict = CANNOT_TELL;
    } else if (evidence.count) {
        replay->verdict = NOT_REPRODUCED;
        text_format(
            &reason,
            "only %zu of %zu trials failed at the spot, which but for the worst start is no more "
            "than this bot fails anywhere; combat, and bots that are not in the trial, are "
            "not simulated",
            evidence.count, trials);
    } else {
        replay->verdict = NOT_REPRODUCED;
        text_format(&reason,
                    "none of %zu trials failed%s. A rare failure needs more --repeats; combat, and "
                    "bots that are not in the trial, are not simulated",
                    trials, replay->focus.given ? " at the spot" : "");
    }
    replay->reason = text_take(&reason);
}

bool fix_set_is_single(NavFixSet fixes)
{
    return fixes && !(fixes & (fixes - 1));
}

static bool varies_fixes(const Replay *replay, const ReplayArm *arm)
{
    const NavLevel *level = &arm->variant.level;
    return level->mesh == replay->experiment.origin.mesh && !level->cut_link_count;
}

static bool may_cure(const ReplayArm *arm)
{
    return arm->effect == EFFECT_UNCLEAR && !arm->troubled;
}

static bool helps(const Replay *replay, const ReplayArm *arm)
{
    return arm->effect == EFFECT_HELPS && arm->troubled < replay->arms.items[0].troubled;
}

static void describe_no_cure(const Replay *replay, Text *text)
{
    const ReplayArm *best = NULL;
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        if (helps(replay, arm) && varies_fixes(replay, arm) &&
            (!best || arm->troubled < best->troubled))
            best = arm;
    }
    text_add(text, "No fix to the follower cures it.");
    if (best)
        text_format(text, " The arm '%s' helps, from %zu troubled to %zu.", best->variant.name,
                    replay->arms.items[0].troubled, best->troubled);
}

// The fixes that every curing arm has.
static void describe_joint_cure(const Replay *replay, Text *text)
{
    const NavFollower *follower = replay->experiment.follower;
    NavFixSet needed = ~0U;
    bool undecided = false;
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        if (arm->effect == EFFECT_CURES && varies_fixes(replay, arm))
            needed &= arm->variant.level.fixes;
        undecided |= may_cure(arm) && varies_fixes(replay, arm);
    }
    if (needed == ~0U) {
        if (undecided)
            text_add(text, "Too few trials fail to tell which fix cures it: raise --repeats.");
        else
            describe_no_cure(replay, text);
        return;
    }
    text_add(text, "No single fix to the follower cures it, but they do together");
    const char *joint = "; it needs ";
    for (uint32_t fix = 0; fix < follower->fix_count; fix++) {
        if (needed >> fix & 1) {
            text_format(text, "%s%s", joint, follower->fixes[fix].name);
            joint = " and ";
        }
    }
    text_add(text, ".");
}

static void describe_cut(const Replay *replay, Text *text)
{
    const ReplayArm *cut = &ARRAY_LAST(replay->arms);
    if (!replay->cut_link)
        text_add(text, " The bots were not crossing a link, so there is none to cut.");
    else if (cut->effect == EFFECT_CURES)
        text_format(text, " A mesh edit cures it: %s.", cut->variant.name);
    else if (may_cure(cut))
        text_format(text, " A mesh edit may cure it: %s.", cut->variant.name);
    else if (helps(replay, cut))
        text_format(text, " A mesh edit helps, from %zu troubled to %zu: %s.",
                    replay->arms.items[0].troubled, cut->troubled, cut->variant.name);
    else if (cut->outcomes[NAV_NOT_SIMULATED])
        text_add(text,
                 " Without the link that they fail on, their way needs what is not simulated.");
    else if (cut->outcomes[NAV_NO_PATH])
        text_add(text, " Cutting the link that they fail on leaves no path to the goal.");
    else
        text_add(text, " Cutting the link that they fail on does not cure it.");
}

void replay_conclude(Replay *replay)
{
    if (replay->verdict != REPRODUCED)
        return;
    Text singles = {0}, text = {0};
    ARRAY_EACH(const ReplayArm, arm, replay->arms)
        if (arm->effect == EFFECT_CURES && varies_fixes(replay, arm) &&
            fix_set_is_single(arm->variant.level.fixes))
            text_add_item(&singles, ", or ", arm->variant.name);
    if (singles.length)
        text_format(&text, "One fix to the follower cures it: %s.", text_string(&singles));
    else
        describe_joint_cure(replay, &text);
    describe_cut(replay, &text);
    text_free(&singles);
    replay->conclusion = text_take(&text);
}
