// Sets each ladder's results side by side, and judges the pass marks.
#include "stats/infer/distribution.h"
#include "study/mesh/diff_match.h"
#include "study/simulate/simulation.h"

static const double ALPHA = 0.05; // of a test for one direction of one ladder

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

// By the pooled z test.
static bool share_fell(size_t before, size_t of_before, size_t after, size_t of_after)
{
    double n = (double)of_before, m = (double)of_after, pooled = (double)(before + after) / (n + m);
    double fall = (double)before / n - (double)after / m;
    return fall > 0 &&
           normal_two_sided_p(fall / sqrt(pooled * (1 - pooled) * (1 / n + 1 / m))) < ALPHA;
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
    case MARK_RATE:
        return share_fell(base->finished, base->climbs, change->finished, change->climbs) ||
               share_fell(base->arrived, base->bots + base->fallen, change->arrived,
                          change->bots + change->fallen);
    case MARK_STUCK:
        return 2 * fair_coin_at_most(base->metrics[LADDER_STUCK],
                                     base->metrics[LADDER_STUCK] + change->metrics[LADDER_STUCK]) <
               ALPHA;
    default:
        return base->finished && !change->finished;
    }
}
