// What snag reads in each file.
#pragma once

#include "report/render/result.h"
#include "study/matches/inspect.h"

void inspection_report(Result *result, const Inspection *inspection);
