// The last check that may still choose among the edits to a mesh of rectangles. The rounds chose
// them on many samples, and so understate what they cost.
#pragma once

#include "study/fix/round.h"

// Undoes the latest repairs until the rest cost nothing, on fresh matches and many fresh routes.
bool repairs_vet(Repairs *repairs, const FixContext *context, uint64_t seed, Error *error);
