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
    ARRAY_PUSH(*gates, (Gate){mem_string(text), mem_string(origin),
                              .undecided = UNDECIDED_FAILS_WITHOUT_DATA, GATE_UNDECIDED, NAN, NAN,
                              NAN, NULL});
    Gate *gate = &ARRAY_LAST(*gates);
    if (!parse(gate))
        return FAIL(error,
                    "%s: '%.100s' is not a gate" HINT
                    "write it like 'ratio(stuck)<=1.1' or 'new_spots==0', in quotes",
                    origin, text);
    return check_function(gate, functions, error);
}

bool gate_is(const Gate *gate, const char *function)
{
    return strcmp(gate->function, function) == 0;
}

bool gate_meets(const Gate *gate, double value)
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
    free(gate->reason);
    gate->reason = NULL;
    if (isnan(low) || isnan(high))
        gate_leave_undecided(gate, "there is no interval");
    else if (gate_meets(gate, low) && gate_meets(gate, high))
        gate->result = GATE_PASS;
    else if (gate_meets(gate, low) || gate_meets(gate, high) ||
             (low < gate->limit && gate->limit < high))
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

void gate_lack_data(Gate *gate, const char *format, ...)
{
    if (gate->result == GATE_FAIL || gate->lacks_data)
        return;
    Text reason = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&reason, format, arguments);
    va_end(arguments);
    gate_leave_undecided(gate, text_string(&reason));
    gate->lacks_data = true;
    text_free(&reason);
}

void gate_fail(Gate *gate, const char *reason)
{
    gate_leave_undecided(gate, reason);
    gate->result = GATE_FAIL;
}

bool gate_holds(const Gate *gate)
{
    if (gate->result != GATE_UNDECIDED)
        return gate->result == GATE_PASS;
    return gate->undecided == UNDECIDED_PASSES ||
           (gate->undecided == UNDECIDED_FAILS_WITHOUT_DATA && !gate->lacks_data);
}

void gates_reset(Gates *gates)
{
    ARRAY_EACH(Gate, gate, *gates) {
        gate_judge(gate, NAN, NAN, NAN);
        gate->lacks_data = false;
    }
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
