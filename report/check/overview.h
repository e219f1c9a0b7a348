// The reports on several meshes as one: a line for each, a total, and then each in full.
#pragma once

#include "navref/check/check.h"
#include "report/render/result.h"

typedef struct {
    const char *path;
    Result result;
    size_t counts[NAV_SEVERITY_COUNT];
    bool gate_failed;
    bool tried_nothing; // in a simulation
} MeshReport;

// Frees the reports' results.
Result overview_of(MeshReport *reports, size_t count, bool simulated);
