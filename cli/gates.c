#include "cli/gates.h"
#include "report/gates/gates.h"

const Option GATE_OPTIONS[] = {
    {"gate", "TEST", "exit 1 unless it holds: 'ratio(stuck)<=1.1', 'new_spots==0' (repeatable)",
     OPTION_REPEATS | OPTION_IN_INI, 0},
    {"undecided", "RESULT",
     "pass or fail every undecided gate (default: fail only those that lack data)", OPTION_IN_INI,
     0},
    {0},
};

bool read_gates(const Invocation *invocation, const char *const *functions, Gates *gates,
                Error *error)
{
    size_t chosen = GATE_UNDECIDED;
    bool ok =
        option_choice(invocation, "undecided", GATE_RESULT_NAMES, GATE_UNDECIDED, &chosen, error);
    ARRAY_EACH(const Given, given, invocation->given) {
        if (strcmp(given->option->name, "gate") == 0)
            ok = ok && gates_add(gates, given->value, given->origin, functions, error);
    }
    ARRAY_EACH(Gate, gate, *gates) {
        if (chosen != GATE_UNDECIDED)
            gate->undecided = chosen == GATE_PASS ? UNDECIDED_PASSES : UNDECIDED_FAILS;
    }
    return ok;
}

void conclude_gates(Invocation *invocation, const Gates *gates)
{
    ARRAY_EACH(const Gate, gate, *gates) {
        invocation->gate_failed |= !gate_holds(gate);
        if (gate->result == GATE_FAIL && gate->reason)
            warn(&invocation->warnings, "gate_failed", "The gate %s failed: %s.", gate->text,
                 gate->reason);
        else if (gate->result == GATE_FAIL)
            warn(&invocation->warnings, "gate_failed", "The gate %s failed, at %.4g.", gate->text,
                 gate->value);
        else if (gate->result == GATE_UNDECIDED)
            warn(&invocation->warnings, "gate_undecided",
                 "The gate %s is undecided (%s) and counts as a %s. %s, or choose with "
                 "--undecided.",
                 gate->text, gate->reason, gate_holds(gate) ? "pass" : "fail",
                 gate->lacks_data ? "Supply what is missing" : "Play more matches");
    }
}

void report_gates(Invocation *invocation, const Gates *gates, Result *result)
{
    gates_add_table(&result->document, gates);
    gates_put_json(result->json, gates);
    conclude_gates(invocation, gates);
}
