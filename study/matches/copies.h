// Copies of a log, which would add false certainty.
#pragma once

#include "study/matches/dataset.h"

// Keeps the first of each set of copies in an arm, and warns of copies across the arms.
void copies_drop(Dataset *dataset);
