// snag check --simulate: the mode of `check` that sends bots over the mesh.
#pragma once

#include "cli/command.h"
#include "report/check/overview.h"
#include "study/check/check_files.h"
#include "study/check/check_filter.h"
#include "study/gates/gate.h"

extern const Option SIMULATE_OPTIONS[]; // --simulate, and those that need it

// An error when an option of one mode is given in the other.
bool check_simulate_options_agree(const Invocation *invocation, Error *error);

// What either mode lists, and how it is judged.
typedef struct {
    CheckFilter filter;
    size_t top, top_for_scripts; // 0 for all
    Gates gates;
} CheckQuestion;

// Runs on one level or two, and fills in the report.
bool check_simulate(Invocation *invocation, const CheckedFiles *files, size_t level_count,
                    CheckQuestion *question, MeshReport *out, Error *error);
