// Warnings that the matches have no mesh, or seem to have been played on another.
#pragma once

#include "study/matches/dataset.h"

// Of the positions that were tried; NAN when none were.
double share_on_mesh(const Arms *arms);

// `looked` says whether the user named anywhere to find meshes.
void warn_about_meshes(Dataset *dataset, bool looked);
