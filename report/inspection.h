// What snag reads in each file.
#pragma once

#include "report/result.h"
#include "study/inspect.h"

void inspection_report(Result *result, const Inspection *inspection);
