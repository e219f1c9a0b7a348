// Runs an experiment's trials under one variant, and sums them up. Each trial goes through the
// same reducer as a log, so its episodes are found as real ones are.
#pragma once

#include "stats/infer/interval.h"
#include "study/trials/experiment.h"

// The place that a replay is about, when it comes from logs.
typedef struct {
    bool given;
    NavVec center;
} Focus;

bool focus_holds(const Focus *focus, NavVec position); // everywhere, when not given

// One bot with a goal, in one trial.
typedef struct {
    size_t trial;
    const Start *start;
    const NavAgent *agent;
    NavOutcome outcome;
    const char *lacking;
    float seconds;
    NavVec end;
    uint32_t link;
    bool came_by;  // it was at the focus at some time
    bool got_past; // and ended elsewhere
    // At the focus: it had an episode, or ended there in failure. With no focus: it failed, or was
    // stuck on the way.
    bool troubled;
    NavVec trouble_at;
} Attempt;

typedef struct {
    size_t acts, stuck_after, traces;
} FixTotals;

// How an arm fared beside the first.
typedef enum {
    EFFECT_NONE, // it is the first
    EFFECT_CURES,
    EFFECT_MOVES, // the trouble is gone, but more bots fail somewhere else
    EFFECT_HELPS,
    EFFECT_UNCLEAR,
    EFFECT_SAME,
    EFFECT_HARMS,
} Effect;

typedef struct {
    Variant variant;
    ARRAY(Attempt) attempts; // in the same order in every arm
    size_t outcomes[NAV_OUTCOME_COUNT], failures[NAV_FAILURE_COUNT];
    size_t troubled, episodes, silent, traces;
    FixTotals fixes[NAV_MOST_FIXES];
    Bounds reached_share;  // Wilson's 95 % interval
    double median_seconds; // of those that arrived; NAN for none
    Effect effect;
} ReplayArm;

// It neither arrived, nor chose to do something else, nor met what the simulator lacks.
bool attempt_failed(const Attempt *attempt);

// Fills in an arm that has only its variant.
bool replay_arm_run(ReplayArm *arm, const Experiment *experiment, const Focus *focus, unsigned jobs,
                    Error *error);

Effect replay_arm_effect(const ReplayArm *base, const ReplayArm *arm);
const char *effect_name(Effect effect); // NULL for EFFECT_NONE

void replay_arm_free(ReplayArm *arm);
