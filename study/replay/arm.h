// Runs an experiment's trials under one variant, and sums them up.
#pragma once

#include "stats/infer/interval.h"
#include "study/trials/runner.h"

#define LEAST_DELAY 0.05 // s; less is no cost

typedef struct {
    size_t acts, stuck_after, traces;
} FixTotals;

// How an arm fared beside the first.
typedef enum {
    EFFECT_NONE, // it is the first
    EFFECT_CURES,
    EFFECT_MOVES, // there is less trouble here, but bots fail somewhere else instead
    EFFECT_HELPS,
    EFFECT_UNCLEAR,
    EFFECT_SAME,
    EFFECT_HARMS,
} Effect;

typedef struct {
    Variant variant; // scripts know it by its name
    char *label;     // what people read
    // One for each trial, since bots that run together are not independent: at a focus that of the
    // first bot, and otherwise the one that did worst.
    Attempts attempts;
    Attempts every_bot;
    ARRAY(double)
    trouble_seconds;         // by attempt: when its first episode at the focus showed, or it ended
    ARRAY(NavVec) elsewhere; // where those in `attempts` had episodes away from the focus
    size_t outcomes[NAV_OUTCOME_COUNT], failures[NAV_FAILURE_COUNT];
    size_t troubled, episodes, silent, traces;
    FixTotals fixes[NAV_MOST_FIXES];
    Bounds reached_share;  // Wilson's 95 % interval
    double median_seconds; // of those that arrived; NAN for none
    Effect effect;
    // The effect's cost, over the paired trials.
    size_t lost_arrivals; // net; 0 when no fewer bots arrive
    double extra_seconds; // the median, where both arrived; NAN for none
} ReplayArm;

// Fills in an arm that has only its variant.
bool replay_arm_run(ReplayArm *arm, const Experiment *experiment, const Focus *focus, unsigned jobs,
                    Error *error);

// Sets the effect and its cost.
void replay_arm_compare(ReplayArm *arm, const ReplayArm *base);
const char *effect_name(Effect effect); // NULL for EFFECT_NONE

// Adds ", 9 more end stuck" and the like, for each bad ending that the arm has more often.
void replay_arm_write_losses(Text *out, const ReplayArm *arm, const ReplayArm *base);

void replay_arm_free(ReplayArm *arm);
