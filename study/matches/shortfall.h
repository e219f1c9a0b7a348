// Ways in which the change can look better only because less of it was played or logged.
#pragma once

#include "study/matches/dataset.h"

// Arms whose play differs by more than this factor do not compare match for match.
#define UNEQUAL_PLAY 1.1

typedef struct {
    double ratio;           // the change's mean over the base's; NAN when the logs do not show it
    double mean[ARM_COUNT]; // s
    bool of_bots;           // these are bot-seconds, not the matches' own length
} Play;

Play play_of(const Arms *arms);

// What the change lacks that the base has, as a clause, or NULL. A rate `per_bot` allows for
// missing bots. The caller frees it.
char *shortfall_find(const Dataset *dataset, bool per_bot);

// Whether the change may have stopped logging its stuck events, rather than having any; likewise.
char *shortfall_of_stuck_events(const Arms *arms);
