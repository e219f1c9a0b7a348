// What the first arm's trials say of the trouble, in numbers.
#pragma once

#include "study/replay/replay.h"

// A share of independent units: of logged passes at a spot, and otherwise of trials.
typedef struct {
    size_t count, trials;
    double share, least;    // and its lower confidence bound
    const Attempt *typical; // one with the commonest outcome; NULL when there are none
    size_t alike;           // that had that outcome
    size_t arrived;         // in spite of their trouble
} Share;

// At a spot, the shares are of the trials that come from failed passes.
typedef struct {
    Share same, other; // trouble of the logs' kind, and of any other
    double usual;      // the share of ordinary places at which these bots have trouble
    double rate;       // of trouble for each pass of the spot; NAN when there is no telling
    float apart;       // u from the logged episodes to the nearest trouble of their kind; else 0
    SimulatedPasses of_failed, of_clean;
} Evidence;

StartKind start_kind_of(const Replay *replay, const Attempt *attempt);

// Such a trial gives the rate for each pass, but has no say in the verdict.
bool is_from_clean_pass(const Replay *replay, const Attempt *attempt);

Evidence evidence_weigh(const Replay *replay);
