// Warnings about the matches themselves, each with the next step.
#pragma once

#include "study/dataset.h"

#define UNEQUAL_LENGTH_WARNING "unequal_length"

void guards_check_matches(Dataset *dataset);

// `looked` says whether the user named anywhere to find meshes.
void guards_check_meshes(Dataset *dataset, bool looked);
