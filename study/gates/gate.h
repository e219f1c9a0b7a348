// Pass marks for CI: `ratio(stuck)<=1.1`, `total(held)==0`, `new_spots==0`.
#pragma once

#include "core/error.h"

typedef enum { GATE_PASS, GATE_FAIL, GATE_UNDECIDED, GATE_RESULT_COUNT } GateResult;

extern const char *const GATE_RESULT_NAMES[GATE_RESULT_COUNT];

typedef enum {
    GATE_AT_MOST,
    GATE_AT_LEAST,
    GATE_EQUAL,
    GATE_UNDER,
    GATE_OVER,
    GATE_RELATION_COUNT
} GateRelation;

typedef struct {
    char *text, *origin;
    char *function; // "ratio", "new_spots"
    char *argument; // "stuck"; NULL when there are no brackets
    GateRelation relation;
    double limit;

    GateResult result;
    double value, low, high; // NAN when unknown
    char *reason;            // why it is undecided, or NULL
} Gate;

typedef ARRAY(Gate) Gates;

// Adds the gate in `text`. `functions` lists those allowed, as "ratio()" or "new_spots", ended by
// NULL.
bool gates_add(Gates *gates, const char *text, const char *origin, const char *const *functions,
               Error *error);

// It passes when all of [low, high] meets its limit, and fails when none of it does.
void gate_judge(Gate *gate, double value, double low, double high);
void gate_leave_undecided(Gate *gate, const char *reason);

bool gates_hold(const Gates *gates, bool undecided_fails);
void gates_free(Gates *gates);
