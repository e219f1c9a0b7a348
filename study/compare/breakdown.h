// A comparison's rows again for each map, class, ladder or other group, with Holm's correction.
#pragma once

#include "study/compare/compare.h"

// Splits by the fact `key`, or, if `by_plan`, into the groups that the reducer counted apart.
bool breakdown_add(Comparison *comparison, const char *key, bool by_plan, Error *error);

void breakdown_free(Breakdown *breakdown);
