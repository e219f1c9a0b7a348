// Runs an experiment's trials under one variant, and sums them up.
#pragma once

#include "stats/infer/interval.h"
#include "study/trials/runner.h"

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

// Fills in an arm that has only its variant.
bool replay_arm_run(ReplayArm *arm, const Experiment *experiment, const Focus *focus, unsigned jobs,
                    Error *error);

Effect replay_arm_effect(const ReplayArm *base, const ReplayArm *arm);
const char *effect_name(Effect effect); // NULL for EFFECT_NONE

void replay_arm_free(ReplayArm *arm);
