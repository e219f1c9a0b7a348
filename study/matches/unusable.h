// Takes the matches that would distort a result out of the arms, each with a warning.
#pragma once

#include "study/matches/dataset.h"

// Keeps the first of each set of copies in an arm, and warns of copies across the arms.
void unusable_drop_copies(Dataset *dataset);

// A match that stopped early would read as one with few events.
void unusable_drop_unfinished(Dataset *dataset, Arm arm);
