#include "study/simulate/simulation.h"

const char *const SWEEP_GATE_FUNCTIONS[] = {"errors", "warnings", "missed_marks", NULL};

static size_t count_spots(const Sweep *sweep, bool with_lost_bots)
{
    size_t last = sweep->arm_count - 1, count = 0;
    ARRAY_EACH(const SweepSpot, spot, sweep->spots)
        count += spot->troubled[last] && (spot->lost[last] > 0) == with_lost_bots;
    return count;
}

static size_t count_missed_marks(const Sweep *sweep)
{
    size_t count = 0;
    for (PassMark mark = 0; mark < MARK_COUNT; mark++) {
        bool missed = false;
        ARRAY_EACH(const LadderRow, row, sweep->ladders)
            missed |= ladder_row_misses(row, mark);
        count += missed;
    }
    return count;
}

static bool sent_any_bot(const SweepArm *arm)
{
    ARRAY_EACH(const Tally, tally, arm->tallies)
        if (tally->bots)
            return true;
    return false;
}

bool sweep_gates_judge(Gates *gates, const Sweep *sweep, Error *error)
{
    ARRAY_EACH(Gate, gate, *gates) {
        bool marks = strcmp(gate->function, "missed_marks") == 0;
        if (marks && sweep->arm_count < ARM_COUNT)
            return FAIL(error, "%s: the pass marks compare two arms" MEND "add --fix or --vs-nav",
                        gate->origin);
        if (!marks && !sent_any_bot(&sweep->arms[sweep->arm_count - 1]))
            return FAIL(error,
                        "%s: no link or ladder could be tried, so '%s' would pass for nothing" MEND
                        "run without the gate to see why",
                        gate->origin, gate->text);
        double value = (double)(marks ? count_missed_marks(sweep)
                                      : count_spots(sweep, strcmp(gate->function, "errors") == 0));
        gate_judge(gate, value, value, value);
    }
    return true;
}
