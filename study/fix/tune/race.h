// Random edits at one place race on the trips that had trouble there.
#pragma once

#include "study/fix/round.h"
#include "study/fix/tune/laps.h"

enum { RUNNERS = 64, FINALISTS = 3 };

typedef struct {
    Patch patch;
    size_t new_edits; // the last of the patch's; 0 when it is out
    double work;      // s simulated
    double cost;      // s, in the race
} Runner;

typedef struct {
    const FixContext *context;
    const Patch *patch; // to build on
    const Laps *laps;
    TripNumbers trips; // in no order, and at least one
    uint64_t seed;

    Runner runners[RUNNERS]; // the first has no new edits, and the rest end up best first
    size_t finalists;        // of those, how many are well ahead of it
    size_t tried;
    size_t first, end; // laps of the latest heat
    double trouble;    // s, of the first runner
} Race;

void race_run(Race *race);

// On seeds that the race did not use.
TripTotals race_confirm(const Race *race, const Patch *patch);

void race_free(Race *race);
