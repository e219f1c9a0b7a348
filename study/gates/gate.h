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

// What an undecided gate counts as.
typedef enum { UNDECIDED_PASSES, UNDECIDED_FAILS, UNDECIDED_FAILS_WITHOUT_DATA } UndecidedRule;

typedef struct {
    char *text, *origin;
    char *function; // "ratio", "new_spots"
    char *argument; // "stuck"; NULL when there are no brackets
    GateRelation relation;
    double limit;
    UndecidedRule undecided;

    GateResult result;
    double value, low, high; // NAN when unknown
    char *reason;            // why it is undecided, or fails whatever its value; or NULL
    bool lacks_data;         // it is undecided for want of data, and not because of noise
} Gate;

typedef ARRAY(Gate) Gates;

// Adds the gate in `text`. `functions` lists those allowed, as "ratio()" or "new_spots", ended by
// NULL.
bool gates_add(Gates *gates, const char *text, const char *origin, const char *const *functions,
               Error *error);

// It passes when all of [low, high] meets its limit, and fails when none of it does.
void gate_judge(Gate *gate, double value, double low, double high);
void gate_leave_undecided(Gate *gate, const char *reason);
PRINTF_LIKE(2) void gate_lack_data(Gate *gate, const char *format, ...); // unless it has failed
void gate_fail(Gate *gate, const char *reason);

bool gate_is(const Gate *gate, const char *function);
bool gate_meets(const Gate *gate, double value);
bool gate_holds(const Gate *gate);

void gates_reset(Gates *gates); // to be judged again
void gates_free(Gates *gates);
