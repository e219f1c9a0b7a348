// Where logs do not say what bots mean to do: the places at which they seem to stand on purpose.
// It takes all of a map's matches, and both arms, to tell.
#pragma once

#include "study/matches/arms.h"

typedef struct {
    const char *map;
    Frame frame;
    WaitReason reason;
    NavVec position; // in the game's frame; for short stops, of the densest place
    size_t places, episodes;
    double seconds;
    double longest; // s, of its episodes
} Wait;

typedef ARRAY(Wait) Waits; // by map, and most seconds first

// Takes these episodes out of the arms' matches and their metrics. `matches` owns them.
Waits waits_remove(const Arms *arms, Matches *matches);
