// Plays paired matches with the user's commands, until the answer is known or the pairs are used
// up. Pairs count in order, so the result does not depend on how many play at once.
#pragma once

#include "study/run/server.h"
#include "study/run/stopping.h"

typedef struct {
    size_t pairs_done;
    const Look *look;
    double seconds_left; // if all the pairs are played; NAN at first
} RunProgress;

typedef struct {
    const char *folder;
    RunPlan *plan;
    MatchLimits limits;
    unsigned jobs;
    const RunQuestion *question;
    void (*show)(void *context, RunProgress progress); // may be NULL
    void *context;
} RunSetup;

// `look` is zeroed, and gets the number of pairs that count and why it stopped there. Call it with
// interrupts held: when one comes, it ends the servers and fails.
bool run_play(const RunSetup *setup, Look *look, Error *error);
