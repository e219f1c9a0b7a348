// Clusters a simulation's failures into ranked spots.
#include "stats/peaks.h"
#include "study/simulate/simulation.h"

static const float UNSIMULATED_RANGE = 64; // u

typedef struct {
    const Failure *failure;
    const CrossingResult *crossed;
    Arm arm;
    uint32_t peak;
} Member;

typedef ARRAY(Member) Members;

static Members list_members(const Simulation *simulation)
{
    Members members = {0};
    for (Arm arm = 0; arm < simulation->arm_count; arm++)
        ARRAY_EACH(const CrossingResult, crossed, simulation->arms[arm].crossings)
            ARRAY_EACH(const Failure, failure, crossed->failures)
                ARRAY_PUSH(members, (Member){failure, crossed, arm, 0});
    return members;
}

static Peaks label_members(Members *members)
{
    NavVec *points = mem_zeroed(members->count, sizeof *points);
    uint32_t *labels = mem_zeroed(members->count, sizeof *labels);
    for (size_t i = 0; i < members->count; i++)
        points[i] = members->items[i].failure->at;
    Peaks peaks = peaks_find(points, members->count, labels);
    for (size_t i = 0; i < members->count; i++)
        members->items[i].peak = labels[i];
    free(points);
    free(labels);
    return peaks;
}

static bool is_better_example(const Member *member, const SimulatedSpot *spot, NavVec peak)
{
    if (!spot->example || member->arm != spot->arm)
        return !spot->example || member->arm > spot->arm;
    bool lost = member->failure->outcome != NAV_REACHED;
    if (lost != (spot->example->outcome != NAV_REACHED))
        return lost;
    return nav_distance(member->failure->at, peak) < nav_distance(spot->example->at, peak);
}

static void add_member(SimulatedSpot *spot, const Member *member, NavVec peak)
{
    spot->troubled[member->arm]++;
    spot->lost[member->arm] += member->failure->outcome != NAV_REACHED;
    if (is_better_example(member, spot, peak)) {
        spot->example = member->failure;
        spot->crossed = member->crossed;
        spot->arm = member->arm;
    }
}

static void describe(SimulatedSpot *spot, const SimulationArm *arm)
{
    NavVec at = spot->example->at;
    spot->place = place_describe(arm->level.mesh, at, &at, 1);
    spot->unsimulated = unsimulated_near(&arm->experiment, at, UNSIMULATED_RANGE);
}

// With one arm the second's counts are all zero, so the first's decide.
static int worst_first(const void *a, const void *b)
{
    const SimulatedSpot *first = a, *second = b;
    for (int arm = ARM_COUNT - 1; arm >= 0; arm--) {
        if (first->lost[arm] != second->lost[arm])
            return COMPARE(second->lost[arm], first->lost[arm]);
        if (first->troubled[arm] != second->troubled[arm])
            return COMPARE(second->troubled[arm], first->troubled[arm]);
    }
    NavVec p = first->example->at, q = second->example->at;
    return p.x != q.x ? COMPARE(p.x, q.x) : p.y != q.y ? COMPARE(p.y, q.y) : COMPARE(p.z, q.z);
}

void simulation_find_spots(Simulation *simulation)
{
    Members members = list_members(simulation);
    Peaks peaks = label_members(&members);
    SimulatedSpot *spots = mem_zeroed(peaks.count, sizeof *spots);
    ARRAY_EACH(const Member, member, members)
        add_member(&spots[member->peak], member, peaks.items[member->peak]);
    for (SimulatedSpot *spot = spots; spot < spots + peaks.count; spot++) {
        if (!spot->example)
            continue;
        describe(spot, &simulation->arms[spot->arm]);
        ARRAY_PUSH(simulation->spots, *spot);
    }
    ARRAY_SORT(simulation->spots, worst_first);
    free(spots);
    ARRAY_FREE(peaks);
    ARRAY_FREE(members);
}
