// Warnings about the matches themselves, each with the next step.
#pragma once

#include "study/matches/dataset.h"

#define UNEQUAL_LENGTH_WARNING "unequal_length"

void warn_about_matches(Dataset *dataset);

// Where many files gave the same kind of warning, keeps the first and counts the rest.
void merge_file_warnings(Warnings *warnings);
