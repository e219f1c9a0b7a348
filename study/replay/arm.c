#include "study/replay/arm.h"

#include "stats/infer/distribution.h"

// A loop or a standstill is dated from its start, but is no episode until it has lasted this long.
static const double SHOWING_SECONDS = 3;

static const double CONFIDENCE = 0.95;

typedef struct {
    ReplayArm *arm;
    const Frame *frame;
    const Focus *focus;
} Totals;

static void add_result(ReplayArm *arm, const Attempt *attempt, const NavResult *result)
{
    arm->episodes += attempt->episodes;
    arm->silent += attempt->silent_episodes;
    arm->traces += result->traces;
    for (size_t i = 0; i < NAV_FAILURE_COUNT; i++)
        arm->failures[i] += result->failures[i];
    for (size_t i = 0; i < NAV_MOST_FIXES; i++) {
        arm->fixes[i].acts += result->fixes[i].acts;
        arm->fixes[i].stuck_after += result->fixes[i].stuck_after;
        arm->fixes[i].traces += result->fixes[i].traces;
    }
}

static int badness(const Attempt *attempt)
{
    return 4 * attempt->troubled + 2 * attempt_failed(attempt) + (attempt->outcome != NAV_REACHED);
}

static void add_episodes(const Totals *totals, const Match *match, const Attempt *attempt)
{
    uint32_t track = names_find(&match->tracks, slice_of(attempt->start->name));
    Focus last = *totals->focus;
    double began = attempt->seconds;
    ARRAY_EACH(const Episode, episode, match->episodes) {
        NavVec at = frame_in(totals->frame, episode->position);
        if (episode->track != track)
            continue;
        if (focus_holds(totals->focus, at))
            began = fmin(began, episode->start + (episode->stillness ? SHOWING_SECONDS : 0));
        else if (!focus_holds(&last, at))
            ARRAY_PUSH(totals->arm->elsewhere, last.center = at);
    }
    ARRAY_PUSH(totals->arm->trouble_seconds, began);
}

static void add_trial(void *context, const Trial *trial)
{
    const Totals *totals = context;
    ReplayArm *arm = totals->arm;
    const Attempt *chosen = trial->attempts.items;
    ARRAY_EACH(const Attempt, attempt, trial->attempts) {
        add_result(arm, attempt, &trial->bots.results[attempt->bot]);
        ARRAY_PUSH(arm->every_bot, *attempt);
        if (!totals->focus->given && badness(attempt) > badness(chosen))
            chosen = attempt;
    }
    arm->outcomes[chosen->outcome]++;
    arm->troubled += chosen->troubled;
    ARRAY_PUSH(arm->attempts, *chosen);
    add_episodes(totals, trial->match, chosen);
}

bool replay_arm_run(ReplayArm *arm, const Experiment *experiment, const Focus *focus, unsigned jobs,
                    Error *error)
{
    TrialRun run = {add_trial, &(Totals){arm, &experiment->frame, focus}, *focus, .jobs = jobs};
    if (!trials_run(experiment_of(experiment, &arm->variant), &arm->variant.level, run, error))
        return false;
    ARRAY(double) times = {0};
    ARRAY_EACH(const Attempt, attempt, arm->attempts)
        if (attempt->outcome == NAV_REACHED)
            ARRAY_PUSH(times, attempt->seconds);
    arm->median_seconds = quantile_of(times.items, times.count, 0.5);
    arm->reached_share =
        wilson_bounds((double)times.count, (double)arm->attempts.count, CONFIDENCE);
    ARRAY_FREE(times);
    return true;
}

// The pairs of trials that differ in one respect.
typedef struct {
    size_t better, worse;
} Differences;

static void count_difference(Differences *differences, bool was_bad, bool is_bad)
{
    differences->better += was_bad && !is_bad;
    differences->worse += is_bad && !was_bad;
}

// By the sign test: 1 for clearly better, -1 for clearly worse, else 0.
static int clear_change(Differences pairs)
{
    size_t fewer = pairs.better < pairs.worse ? pairs.better : pairs.worse;
    bool is_clear = 2 * fair_coin_at_most(fewer, pairs.better + pairs.worse) < 1 - CONFIDENCE;
    return is_clear ? COMPARE(pairs.better, pairs.worse) : 0;
}

// A bot that met what the simulator lacks before it was past the focus has shown nothing new. Nor
// has one that was cut short, unless it used to arrive in that time.
static bool shows_nothing(const Attempt *before, const Attempt *after)
{
    return (after->outcome == NAV_NOT_SIMULATED ||
            (after->cut_short && before->outcome != NAV_REACHED)) &&
           !after->troubled && !after->got_past;
}

// What an arm did to the trials of the base.
typedef struct {
    Differences trouble, failure, arrival;
    size_t moved;   // lost their trouble, and failed elsewhere
    size_t unknown; // had trouble, and now show nothing
} Changes;

// No arm in which fewer bots arrive is said to help.
static Effect effect_of(const Changes *changes, bool has_trouble)
{
    const Differences *trouble = &changes->trouble, *failure = &changes->failure,
                      *arrival = &changes->arrival;
    int here = clear_change(*trouble);
    int overall = clear_change(*arrival) < 0 ? -1 : clear_change(*failure);
    if (here > 0 && (overall < 0 || 2 * changes->moved > trouble->better))
        return EFFECT_MOVES;
    if (here < 0 || overall < 0)
        return EFFECT_HARMS;
    if (arrival->worse > arrival->better)
        return EFFECT_UNCLEAR;
    if (here > 0 && !has_trouble && changes->unknown <= trouble->better)
        return EFFECT_CURES;
    if (here > 0 || overall > 0)
        return EFFECT_HELPS;
    bool differs = trouble->better || trouble->worse || failure->better || failure->worse ||
                   arrival->better || changes->unknown;
    return differs ? EFFECT_UNCLEAR : EFFECT_SAME;
}

void replay_arm_compare(ReplayArm *arm, const ReplayArm *base)
{
    Changes changes = {0};
    ARRAY(double) delays = {0};
    for (size_t i = 0; i < base->attempts.count; i++) {
        const Attempt *before = &base->attempts.items[i], *after = &arm->attempts.items[i];
        if (shows_nothing(before, after)) {
            changes.unknown += before->troubled;
            continue;
        }
        count_difference(&changes.trouble, before->troubled, after->troubled);
        count_difference(&changes.failure, attempt_failed(before), attempt_failed(after));
        if (after->outcome != NAV_NOT_SIMULATED)
            count_difference(&changes.arrival, before->outcome != NAV_REACHED,
                             after->outcome != NAV_REACHED);
        changes.moved +=
            before->troubled && !after->troubled && attempt_failed(after) && !after->cut_short;
        if (before->outcome == NAV_REACHED && after->outcome == NAV_REACHED)
            ARRAY_PUSH(delays, after->seconds - before->seconds);
    }
    size_t arrived = arm->outcomes[NAV_REACHED], had_arrived = base->outcomes[NAV_REACHED];
    arm->lost_arrivals = arrived < had_arrived ? had_arrived - arrived : 0;
    arm->extra_seconds = quantile_of(delays.items, delays.count, 0.5);
    ARRAY_FREE(delays);
    arm->effect = effect_of(&changes, arm->troubled > 0);
}

const char *effect_name(Effect effect)
{
    static const char *const NAMES[] = {
        [EFFECT_CURES] = "cures",     [EFFECT_MOVES] = "moves", [EFFECT_HELPS] = "helps",
        [EFFECT_UNCLEAR] = "unclear", [EFFECT_SAME] = "same",   [EFFECT_HARMS] = "harms",
    };
    return NAMES[effect];
}

void replay_arm_write_losses(Text *out, const ReplayArm *arm, const ReplayArm *base)
{
    static const struct {
        const char *words;
        NavOutcome outcome;
        bool always; // else it is worth saying only beside a claim of less trouble
    } ENDINGS[] = {
        {"give up", NAV_GAVE_UP, true},         {"find no path", NAV_NO_PATH, true},
        {"end stuck", NAV_STUCK, false},        {"stall", NAV_STALLED, false},
        {"keep replanning", NAV_LOOPED, false}, {"die", NAV_DIED, false},
    };
    bool gains = arm->effect == EFFECT_CURES || arm->effect == EFFECT_HELPS;
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        size_t now = arm->outcomes[ENDINGS[i].outcome], before = base->outcomes[ENDINGS[i].outcome];
        if (now > before && (gains || ENDINGS[i].always))
            text_format(out, ", %zu more %s", now - before, ENDINGS[i].words);
    }
}

void replay_arm_free(ReplayArm *arm)
{
    free(arm->label);
    free(arm->variant.name);
    ARRAY_FREE(arm->attempts);
    ARRAY_FREE(arm->every_bot);
    ARRAY_FREE(arm->trouble_seconds);
    ARRAY_FREE(arm->elsewhere);
}
