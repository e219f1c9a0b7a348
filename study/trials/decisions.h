// Runs one trial again, to tell what its bots decided.
#pragma once

#include "study/trials/experiment.h"

// A decision, and how often it was made in a row.
typedef struct {
    double seconds, until;
    const char *bot;
    NavVec position; // in the game's frame
    char *text;
    size_t times;
} Decision;

typedef ARRAY(Decision) Decisions;

// A cycle of decisions that repeats is told once.
Decisions decisions_of_trial(const Experiment *experiment, const Variant *variant, size_t trial);
void decisions_free(Decisions *decisions);
