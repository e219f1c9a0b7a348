// One build's own noise, and how often it would raise a false alarm.
#pragma once

#include "report/result.h"
#include "study/null.h"

void null_report(Result *result, const NullStudy *study);
