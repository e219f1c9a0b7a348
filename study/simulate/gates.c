#include "study/check/check_gates.h"
#include "study/simulate/simulation.h"

const char *const SIMULATION_GATE_FUNCTIONS[] = {"errors", "warnings", "missed_marks", NULL};

static size_t count_missed_marks(const Simulation *simulation)
{
    size_t count = 0;
    for (PassMark mark = 0; mark < MARK_COUNT; mark++) {
        bool missed = false;
        ARRAY_EACH(const LadderRow, row, simulation->ladders)
            missed |= ladder_row_misses(row, mark);
        count += missed;
    }
    return count;
}

static bool sent_any_bot(const SimulationArm *arm)
{
    ARRAY_EACH(const CrossingResult, crossed, arm->crossings)
        if (crossed->bots)
            return true;
    return false;
}

bool simulation_gates_judge(Gates *gates, const Simulation *simulation, Error *error)
{
    ARRAY_EACH(Gate, gate, *gates) {
        bool marks = gate_is(gate, "missed_marks");
        if (marks && simulation->arm_count < ARM_COUNT)
            return FAIL(error, "%s: the pass marks compare two arms" HINT "add --fix or --vs-nav",
                        gate->origin);
        if (!marks && !sent_any_bot(&simulation->arms[simulation->arm_count - 1]))
            return FAIL(error,
                        "%s: no link or ladder could be tried, so '%s' would pass for nothing" HINT
                        "run without the gate to see why",
                        gate->origin, gate->text);
        double value =
            (double)(marks ? count_missed_marks(simulation)
                           : simulation_count(simulation,
                                              gate_is(gate, "errors") ? NAV_ERROR : NAV_WARNING));
        gate_judge(gate, value, value, value);
        if (!check_gate_saw_all(gate, &simulation->checks, error))
            return false;
    }
    return true;
}
