// Sets each ladder's results side by side, and judges the pass marks.
#include "study/mesh/diff_match.h"
#include "study/simulate/simulation.h"

static LadderRow *base_row(Simulation *simulation, uint32_t ladder, bool up)
{
    ARRAY_EACH(LadderRow, row, simulation->ladders) {
        if (row->up == up && row->arms[ARM_BASE] && row->arms[ARM_BASE]->crossing.ladder == ladder)
            return row;
    }
    return NULL;
}

void simulation_match_ladders(Simulation *simulation)
{
    Counterparts twins[ARM_COUNT];
    counterparts_find(simulation->arms[ARM_BASE].level.mesh,
                      simulation->arms[simulation->arm_count - 1].level.mesh, &twins[ARM_BASE],
                      &twins[ARM_CHANGE]);
    for (Arm arm = 0; arm < simulation->arm_count; arm++) {
        ARRAY_EACH(const CrossingResult, crossed, simulation->arms[arm].crossings) {
            const Crossing *crossing = &crossed->crossing;
            if (crossing->ladder == NAV_NONE)
                break;
            LadderRow *row =
                arm == ARM_CHANGE
                    ? base_row(simulation, twins[arm].ladders[crossing->ladder], crossing->up)
                    : NULL;
            if (!row) {
                ARRAY_PUSH(simulation->ladders, (LadderRow){.up = crossing->up});
                row = &ARRAY_LAST(simulation->ladders);
            }
            row->id = simulation->arms[arm].level.mesh->ladders[crossing->ladder].id;
            row->arms[arm] = crossed;
        }
    }
    counterparts_free(&twins[ARM_BASE]);
    counterparts_free(&twins[ARM_CHANGE]);
}

bool ladder_row_misses(const LadderRow *row, PassMark mark)
{
    static const CrossingResult ABSENT;
    const CrossingResult *base = row->arms[ARM_BASE] ? row->arms[ARM_BASE] : &ABSENT;
    const CrossingResult *change = row->arms[ARM_CHANGE] ? row->arms[ARM_CHANGE] : &ABSENT;
    switch (mark) {
    case MARK_HELD:
        return change->metrics[LADDER_HELD];
    case MARK_BOUNCE:
        return change->metrics[LADDER_BOUNCE_LOOPS] && !base->metrics[LADDER_BOUNCE_LOOPS];
    case MARK_FALL:
        return change->metrics[LADDER_FALLS];
    default:
        return base->finished && !change->finished;
    }
}
