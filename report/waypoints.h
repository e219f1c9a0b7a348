// What the waypoint generator made.
#pragma once

#include "report/result.h"
#include "study/waypoints.h"

void waypoints_report(Result *result, const Generated *generated, const char *output_path);
