// What the waypoint generator made.
#pragma once

#include "report/render/result.h"
#include "study/mesh/waypoints.h"

void waypoints_report(Result *result, const Generated *generated, const char *output_path);
