// One build's own noise, and how often it would raise a false alarm.
#pragma once

#include "report/render/result.h"
#include "study/compare/null.h"

void null_report(Result *result, const NullStudy *study);
