#include "study/replay/arm.h"

#include "stats/infer/distribution.h"

static const double CONFIDENCE = 0.95;

static void add_trial(void *context, const Trial *trial)
{
    ReplayArm *arm = context;
    ARRAY_EACH(const Attempt, attempt, trial->attempts) {
        arm->troubled += attempt->troubled;
        arm->episodes += attempt->episodes;
        arm->silent += attempt->silent_episodes;
        const NavResult *result = &trial->bots.results[attempt->bot];
        arm->outcomes[result->outcome]++;
        arm->traces += result->traces;
        for (size_t i = 0; i < NAV_FAILURE_COUNT; i++)
            arm->failures[i] += result->failures[i];
        for (size_t i = 0; i < NAV_MOST_FIXES; i++) {
            arm->fixes[i].acts += result->fixes[i].acts;
            arm->fixes[i].stuck_after += result->fixes[i].stuck_after;
            arm->fixes[i].traces += result->fixes[i].traces;
        }
        ARRAY_PUSH(arm->attempts, *attempt);
    }
}

bool replay_arm_run(ReplayArm *arm, const Experiment *experiment, const Focus *focus, unsigned jobs,
                    Error *error)
{
    TrialRun run = {add_trial, arm, *focus, .jobs = jobs};
    if (!trials_run(experiment, &arm->variant.level, run, error))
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

typedef enum { WENT_WELL, HAD_TROUBLE, FAILED } Grade;

// A bot that met what the simulator lacks before it was past the focus has shown nothing new.
static Grade grade(const Attempt *attempt, Grade unknown)
{
    if (attempt->outcome == NAV_NOT_SIMULATED && !attempt->troubled && !attempt->got_past)
        return unknown;
    return attempt_failed(attempt) ? FAILED : attempt->troubled ? HAD_TROUBLE : WENT_WELL;
}

// By the sign test on the pairs of trials that differ.
Effect replay_arm_effect(const ReplayArm *base, const ReplayArm *arm)
{
    size_t better = 0, worse = 0, base_strays = 0, strays = 0;
    for (size_t i = 0; i < base->attempts.count; i++) {
        const Attempt *before = &base->attempts.items[i], *after = &arm->attempts.items[i];
        Grade was = grade(before, WENT_WELL), is = grade(after, was);
        better += is < was;
        worse += is > was;
        base_strays += attempt_failed(before) && !before->troubled;
        strays += attempt_failed(after) && !after->troubled;
    }
    bool clear =
        2 * fair_coin_at_most(better < worse ? better : worse, better + worse) < 1 - CONFIDENCE;
    if (base->troubled && !arm->troubled && (strays > base_strays || clear))
        return strays > base_strays ? EFFECT_MOVES : EFFECT_CURES;
    if (!better && !worse)
        return EFFECT_SAME;
    return !clear ? EFFECT_UNCLEAR : better > worse ? EFFECT_HELPS : EFFECT_HARMS;
}

const char *effect_name(Effect effect)
{
    static const char *const NAMES[] = {
        [EFFECT_CURES] = "cures",     [EFFECT_MOVES] = "moves", [EFFECT_HELPS] = "helps",
        [EFFECT_UNCLEAR] = "unclear", [EFFECT_SAME] = "same",   [EFFECT_HARMS] = "harms",
    };
    return NAMES[effect];
}

void replay_arm_free(ReplayArm *arm)
{
    free(arm->variant.name);
    ARRAY_FREE(arm->attempts);
}
