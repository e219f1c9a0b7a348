// Gates on one metric: ratio(), difference(), total() and mean().
#pragma once

#include "study/compare/compare.h"

// Whether it judges the last arm alone, and so needs no other.
bool gate_is_on_amount(const Gate *gate);

bool metric_gate_judge(Gate *gate, const Dataset *dataset, const RowOptions *options, Error *error);
