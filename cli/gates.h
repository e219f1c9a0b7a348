// --gate and --undecided, for any command that has gates.
#pragma once

#include "cli/command.h"
#include "study/gates/gate.h"

extern const Option GATE_OPTIONS[];

// `functions` are those that the command can judge; see gates_add.
bool read_gates(const Invocation *invocation, const char *const *functions, Gates *gates,
                Error *error);

// Sets the exit status from judged gates, and warns of each that did not pass.
void conclude_gates(Invocation *invocation, const Gates *gates);

// That, and adds them to the result.
void report_gates(Invocation *invocation, const Gates *gates, Result *result);
