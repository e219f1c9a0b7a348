// Pairs two arms' matches by what they share, never by their order.
#pragma once

#include "study/matches/dataset.h"

// Leaves in `dataset->arms` the pairs or, when the arms are unpaired, the matches on maps that
// both hold. Says in a warning what it left out.
bool pairing_apply(Dataset *dataset, Error *error);
