// Ways in which the change can look better only because less of it was played or logged.
#pragma once

#include "study/matches/dataset.h"

// Arms whose play differs by more than this factor do not compare match for match.
#define UNEQUAL_PLAY 1.1
#define MUCH_LESS_PLAY 0.75 // of the base's

typedef struct {
    double ratio;           // the change's mean over the base's; NAN when the logs do not show it
    double mean[ARM_COUNT]; // s
    bool of_bots;           // these are bot-seconds, not the matches' own length
    bool is_clearly_less;   // by more than UNEQUAL_PLAY, and than the matches' spread explains
    bool may_be_cut_off;    // its matches are much shorter, and most do not log their end
} Play;

Play play_of(const Arms *arms);

// What the change lacks that the base has, as a clause, or NULL. A rate `per_bot` allows for
// missing bots, and only what is measured `by_tracks` needs the samples. The caller frees it.
char *shortfall_find(const Dataset *dataset, bool per_bot, bool by_tracks);

// Whether stuck events may be fewer only because they go unlogged, or bots stay stuck; likewise.
char *shortfall_of_stuck_events(const Arms *arms);

// Whether the change's samples are so much farther apart that short episodes fall between them.
bool change_is_sparser(const Arms *arms);

// Whether the change's bots are clearly stuck for far more of their time.
bool loses_far_more_time(const Arms *arms);
