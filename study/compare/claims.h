// Which rows the summary may state as changed. Of ten rows, one is often clear by chance alone.
#pragma once

#include "study/compare/compare.h"

// Sets each row's `holds`, `is_lead` and `claimed`. `gates` may be NULL.
void claims_choose(Comparison *comparison, const Gates *gates);

// Takes back a verdict per match that the arms' unequal play could explain. The last three
// arguments are those that the row was measured with.
void row_allow_for_play(Row *row, const Arms *arms, const char *group, const RowOptions *options);
