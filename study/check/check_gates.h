// The gates that a check's findings can decide.
#pragma once

#include "study/check/check_list.h"
#include "study/gates/gate.h"

extern const char *const CHECK_GATE_FUNCTIONS[];

// An error when a judged gate passed, though something that the user asked about was not looked at.
bool check_gate_saw_all(const Gate *gate, const CheckList *list, Error *error);

// A gate on a kind that was not looked for is an error, since it could never fail.
bool check_gates_judge(Gates *gates, const CheckList *list, Error *error);
