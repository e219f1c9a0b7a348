// The answers of `snag nav path` and `snag nav nearest`.
#pragma once

#include "report/render/result.h"
#include "study/trials/experiment.h"

void route_report(Result *result, const NavRoute *route, const Experiment *experiment);

void nearest_report(Result *result, NavNearest nearest, const MeshFile *mesh);
