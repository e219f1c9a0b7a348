// Sets each ladder's results side by side, and judges the pass marks.
#include "study/simulate/simulation.h"

static const float SAME_LADDER = 48; // u that its two ends may have moved, together

// Regenerating a mesh reuses ids, so they say nothing.
static LadderRow *row_at(Simulation *simulation, const Crossing *crossing)
{
    LadderRow *nearest = NULL;
    float least = SAME_LADDER;
    ARRAY_EACH(LadderRow, row, simulation->ladders) {
        if (row->arms[ARM_CHANGE] || row->up != crossing->up)
            continue;
        const Crossing *base = &row->arms[ARM_BASE]->crossing;
        float moved =
            nav_distance(base->start, crossing->start) + nav_distance(base->end, crossing->end);
        if (moved < least) {
            least = moved;
            nearest = row;
        }
    }
    return nearest;
}

void simulation_match_ladders(Simulation *simulation)
{
    for (Arm arm = 0; arm < simulation->arm_count; arm++) {
        ARRAY_EACH(const CrossingResult, crossed, simulation->arms[arm].crossings) {
            const Crossing *crossing = &crossed->crossing;
            if (crossing->ladder == NAV_NONE)
                break;
            LadderRow *row = arm == ARM_CHANGE ? row_at(simulation, crossing) : NULL;
            if (!row) {
                ARRAY_PUSH(simulation->ladders, (LadderRow){.up = crossing->up});
                row = &ARRAY_LAST(simulation->ladders);
            }
            row->id = simulation->arms[arm].level.mesh->ladders[crossing->ladder].id;
            row->arms[arm] = crossed;
        }
    }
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
