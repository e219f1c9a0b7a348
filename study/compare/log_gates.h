// The gates that matches can decide.
#pragma once

#include "study/compare/compare.h"
#include "study/gates/gate.h"
#include "study/spots/hotspots.h"

extern const char *const LOG_GATE_FUNCTIONS[];

bool log_gates_need_metrics(const Gates *gates);

// `hotspots` are those of `spot_options`, or NULL to have them found if a gate needs them.
bool log_gates_judge(Gates *gates, const Dataset *dataset, const RowOptions *options,
                     const Hotspots *hotspots, const HotspotOptions *spot_options, Error *error);
