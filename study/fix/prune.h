// Takes out the edits to a mesh of rectangles that do not earn their place: later ones may have
// made them needless, and of those made together, few may matter.
#pragma once

#include "study/fix/round.h"

// `roamed` is the price of the repairs. Those for the spots of logs stay.
void repairs_prune(Repairs *repairs, const FixContext *context, const RoamingPrice *roamed,
                   uint64_t seed);
