// Warnings about the matches themselves, each with the next step.
#pragma once

#include "study/matches/dataset.h"

#define UNEQUAL_LENGTH_WARNING "unequal_length"

// Of the positions that were tried; NAN when none were.
double share_on_mesh(const Arms *arms);

void warn_about_matches(Dataset *dataset);

// `looked` says whether the user named anywhere to find meshes.
void warn_about_meshes(Dataset *dataset, bool looked);

// Where many files gave the same kind of warning, keeps the first and counts the rest.
void merge_file_warnings(Warnings *warnings);
