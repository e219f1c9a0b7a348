#include "study/gates/gate.h"

#include "core/number.h"
#include "core/suggest.h"

#include <math.h>

const char *const GATE_RESULT_NAMES[] = {"pass", "fail", "undecided"};

static const char *const RELATIONS[GATE_RELATION_COUNT] = {"<=", ">=", "==", "<", ">"};

static char *trimmed_copy(Slice slice)
{
    slice = slice_trim(slice);
    return mem_substring(slice.start, slice.length);
}

static bool parse(Gate *gate)
{
    size_t name_length = strcspn(gate->text, "(<>=!");
    gate->function = trimmed_copy((Slice){gate->text, name_length});
    Slice rest = slice_of(gate->text + name_length);
    if (slice_skip(&rest, "(")) {
        const char *close = strrchr(rest.start, ')');
        if (!close)
            return false;
        gate->argument = trimmed_copy((Slice){rest.start, (size_t)(close - rest.start)});
        rest = slice_trim(slice_of(close + 1));
    }
    while (gate->relation < GATE_RELATION_COUNT && !slice_skip(&rest, RELATIONS[gate->relation]))
        gate->relation++;
    return gate->relation < GATE_RELATION_COUNT && number_parse(slice_trim(rest), &gate->limit) &&
           (!gate->argument || *gate->argument);
}

static bool check_function(const Gate *gate, const char *const *functions, Error *error)
{
    char *typed = mem_format("%s%s", gate->function, gate->argument ? "()" : "");
    Suggestion suggestion = {.typed = typed};
    for (; *functions && strcmp(*functions, typed) != 0; functions++)
        suggest_offer(&suggestion, *functions);
    if (!*functions)
        error_set(error, "%s: this command has no gate on '%.60s'" HINT "%s", gate->origin, typed,
                  suggest_advice(&suggestion));
    suggest_free(&suggestion);
    free(typed);
    return *functions;
}

bool gates_add(Gates *gates, const char *text, const char *origin, const char *const *functions,
               Error *error)
{
    ARRAY_PUSH(*gates, (Gate){mem_string(text), mem_string(origin), .result = GATE_UNDECIDED, NAN,
                              NAN, NAN, NULL});
    Gate *gate = &ARRAY_LAST(*gates);
    if (!parse(gate))
        return FAIL(error,
                    "%s: '%.100s' is not a gate" HINT
                    "write it like 'ratio(stuck)<=1.1' or 'new_spots==0', in quotes",
                    origin, text);
    return check_function(gate, functions, error);
}

static bool meets(const Gate *gate, double value)
{
    switch (gate->relation) {
    case GATE_AT_MOST:
        return value <= gate->limit;
    case GATE_AT_LEAST:
        return value >= gate->limit;
    case GATE_UNDER:
        return value < gate->limit;
    case GATE_OVER:
        return value > gate->limit;
    default:
        return value == gate->limit;
    }
}

void gate_judge(Gate *gate, double value, double low, double high)
{
    gate->value = value;
    gate->low = low;
    gate->high = high;
    if (isnan(low) || isnan(high))
        gate_leave_undecided(gate, "there is no interval");
    else if (meets(gate, low) && meets(gate, high))
        gate->result = GATE_PASS;
    else if (meets(gate, low) || meets(gate, high) || (low < gate->limit && gate->limit < high))
        gate_leave_undecided(gate, "its interval spans the limit");
    else
        gate->result = GATE_FAIL;
}

void gate_leave_undecided(Gate *gate, const char *reason)
{
    gate->result = GATE_UNDECIDED;
    free(gate->reason);
    gate->reason = mem_string(reason);
}

bool gates_hold(const Gates *gates, bool undecided_fails)
{
    ARRAY_EACH(const Gate, gate, *gates) {
        if (gate->result == GATE_FAIL || (gate->result == GATE_UNDECIDED && undecided_fails))
            return false;
    }
    return true;
}

void gates_free(Gates *gates)
{
    ARRAY_EACH(Gate, gate, *gates) {
        free(gate->text);
        free(gate->origin);
        free(gate->function);
        free(gate->argument);
        free(gate->reason);
    }
    ARRAY_FREE(*gates);
}
