// One graph on its way to being tuned: rounds of searches at its worst places, with matches
// between.
#pragma once

#include "navref/trial/random.h"
#include "study/fix/round.h"
#include "study/fix/tune/laps.h"

typedef struct {
    Repairs *repairs; // borrowed, and added to
    const FixContext *context;
    Laps laps;
    RoamingPrice played[2]; // matches on the repairs as they are, and those before the last round
    NavRandom random;
    double aims[MISHAP_COUNT];    // in a match
    double urgency[MISHAP_COUNT]; // s that each lap with one adds to the promise of its place
    double round_work;            // of the latest round, as the laps count it
    bool is_settled;              // the latest round made no edit, and met no objection
    size_t last_sound;            // the most repairs that matches had no objection to
    FixOutcome objection;         // of the latest; FIX_EDITED for none
} Tuning;

// Both end by playing matches. Free the tuning whether they succeed or not.
bool tuning_begin(Tuning *tuning, Repairs *repairs, const FixContext *context, uint64_t seed,
                  Error *error);
bool tuning_advance(Tuning *tuning, Error *error);

// Plays more matches than a round does, for a verdict that is less down to luck.
bool tuning_rate(Tuning *tuning, Error *error);

// Goes back to the last sound round if two batches of matches running object, as one may by luck.
bool tuning_end(Tuning *tuning, Error *error);

void tuning_free(Tuning *tuning);
