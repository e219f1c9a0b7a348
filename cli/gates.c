#include "cli/gates.h"

const Option GATE_OPTIONS[] = {
    {"gate", "TEST", "exit 1 unless it holds: 'ratio(stuck)<=1.1', 'new_spots==0' (repeatable)",
     OPTION_REPEATS | OPTION_IN_INI, 0},
    {"undecided", "RESULT",
     "what a gate that the data cannot decide counts as: pass (default) or fail", OPTION_IN_INI, 0},
    {0},
};

bool read_gates(const Invocation *invocation, const char *const *functions, Gates *gates,
                Error *error)
{
    size_t unused;
    bool ok =
        option_choice(invocation, "undecided", GATE_RESULT_NAMES, GATE_UNDECIDED, &unused, error);
    ARRAY_EACH(const Given, given, invocation->given) {
        if (strcmp(given->option->name, "gate") == 0)
            ok = ok && gates_add(gates, given->value, given->origin, functions, error);
    }
    return ok;
}

void conclude_gates(Invocation *invocation, const Gates *gates)
{
    const char *undecided = option_text(invocation, "undecided");
    bool undecided_fails = undecided && strcmp(undecided, GATE_RESULT_NAMES[GATE_FAIL]) == 0;
    invocation->gate_failed = !gates_hold(gates, undecided_fails);
    ARRAY_EACH(const Gate, gate, *gates) {
        if (gate->result == GATE_FAIL)
            warn(&invocation->warnings, "gate_failed", "The gate %s failed, at %.4g.", gate->text,
                 gate->value);
        else if (gate->result == GATE_UNDECIDED)
            warn(&invocation->warnings, "gate_undecided",
                 "The gate %s is undecided (%s) and counts as a %s. Play more matches, or choose "
                 "with --undecided.",
                 gate->text, gate->reason, undecided_fails ? "fail" : "pass");
    }
}
