// The ratios of a comparison with their intervals, on a log scale around "no change".
#pragma once

#include "report/figure/figure.h"
#include "study/compare/compare.h"

// False, with nothing to free, when no row has a ratio to draw.
bool forest_figure(const Comparison *comparison, Figure *figure);
