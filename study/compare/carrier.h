// Asks whether one pair, match, bot or map carries a row's result.
#pragma once

#include "study/compare/row.h"

// Sets the row's `largest_share`, `top_bots` and `carrier`.
void carrier_find(Row *row, const Arms *arms, const RowOptions *options);
