// What another follower or agent would do for the unedited mesh, to set beside the edits.
#pragma once

#include "study/simulate/roaming.h"
#include "study/trials/rivals.h"

typedef struct {
    Variants arms;
    RoamingPrice base;
    RoamingPrice *prices; // by arm, of the same matches
} FixRivals;

// Plays nothing when the options name no other arm. Free the rivals whether this succeeds or not.
bool fix_rivals_price(FixRivals *rivals, Experiment *experiment, const FollowerOptions *followers,
                      NavFixSet fixes, RoamingOptions roaming, Error *error);
void fix_rivals_free(FixRivals *rivals);
