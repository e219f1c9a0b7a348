// Which of two arms is the base, told from the names that logs give them.
#pragma once

#include "core/array.h"

// Below 0 for a name that means the base, above for the change, and 0 when it does not tell.
// `labels`, the user's two names in order, come before the usual words.
int arm_name_lean(const char *name, const Strings *labels);

// The same from the first word that tells, as in "origin/master": a guess to be owned up to.
int arm_name_hint(const char *name);
