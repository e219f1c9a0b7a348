// Sets each ladder's tallies side by side, and judges the pass marks.
#include "study/simulate/simulation.h"

static const float SAME_LADDER = 48; // u that its two ends may have moved, together

// Regenerating a mesh reuses ids, so they say nothing.
static LadderRow *row_at(Sweep *sweep, const Crossing *crossing)
{
    LadderRow *nearest = NULL;
    float least = SAME_LADDER;
    ARRAY_EACH(LadderRow, row, sweep->ladders) {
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

void sweep_match_ladders(Sweep *sweep)
{
    for (Arm arm = 0; arm < sweep->arm_count; arm++) {
        ARRAY_EACH(const Tally, tally, sweep->arms[arm].tallies) {
            const Crossing *crossing = &tally->crossing;
            if (crossing->ladder == NAV_NONE)
                break;
            LadderRow *row = arm == ARM_CHANGE ? row_at(sweep, crossing) : NULL;
            if (!row) {
                ARRAY_PUSH(sweep->ladders, (LadderRow){.up = crossing->up});
                row = &ARRAY_LAST(sweep->ladders);
            }
            row->id = sweep->arms[arm].level.mesh->ladders[crossing->ladder].id;
            row->arms[arm] = tally;
        }
    }
}

bool ladder_row_misses(const LadderRow *row, PassMark mark)
{
    static const Tally ABSENT;
    const Tally *base = row->arms[ARM_BASE] ? row->arms[ARM_BASE] : &ABSENT;
    const Tally *change = row->arms[ARM_CHANGE] ? row->arms[ARM_CHANGE] : &ABSENT;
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
