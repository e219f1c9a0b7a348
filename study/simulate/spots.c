// One ranked list of what a simulation found, and of the static findings that it did not meet.
#include "stats/peaks.h"
#include "study/simulate/simulation.h"
#include "study/spots/causes.h"

static const float UNSIMULATED_RANGE = 64; // u

// What an episode's own length leaves out: the wait before a bot knows that it is stuck; and for
// a trapped one, its failed routes and the wait to spawn.
static const double STUCK_UNSEEN = 2, TRAPPED_UNSEEN = 3; // s

enum { FEWEST_EPISODES = 2 }; // a bot may be stuck once anywhere

// A failure on a crossing, or else an episode of a match.
typedef struct {
    NavVec at;
    Arm arm;
    const Failure *failure;
    const CrossingResult *crossed;
    const RoamingEpisode *episode;
    uint32_t peak;
} Member;

typedef ARRAY(Member) Members;

static Members list_members(const Simulation *simulation, const CheckFilter *filter)
{
    Members members = {0};
    for (Arm arm = 0; arm < simulation->arm_count; arm++) {
        ARRAY_EACH(const CrossingResult, crossed, simulation->arms[arm].crossings)
            ARRAY_EACH(const Failure, failure, crossed->failures)
                ARRAY_PUSH(members, (Member){failure->at, arm, failure, .crossed = crossed});
        ARRAY_EACH(const RoamingEpisode, episode, simulation->arms[arm].roaming.episodes)
            if (filter->radius == 0 || nav_distance(episode->at, filter->near) <= filter->radius)
                ARRAY_PUSH(members, (Member){episode->at, arm, .episode = episode});
    }
    return members;
}

static Peaks label_members(Members *members)
{
    NavVec *points = mem_zeroed(members->count, sizeof *points);
    uint32_t *labels = mem_zeroed(members->count, sizeof *labels);
    for (size_t i = 0; i < members->count; i++)
        points[i] = members->items[i].at;
    Peaks peaks = peaks_find(points, members->count, labels);
    for (size_t i = 0; i < members->count; i++)
        members->items[i].peak = labels[i];
    free(points);
    free(labels);
    return peaks;
}

// A crossing on which a bot was lost is the shortest way to see the trouble again, unless the bot
// had strayed far from it.
static int worth_as_example(const Member *member)
{
    if (member->episode)
        return 2;
    const Crossing *crossing = &member->crossed->crossing;
    bool near = nav_distance_to_segment(member->at, crossing->start, crossing->end) <= PEAK_RADIUS;
    return member->failure->outcome == NAV_REACHED ? 0 : near ? 3 : 1;
}

static bool is_better_example(const Member *member, const Member *example, NavVec peak)
{
    if (!example || member->arm != example->arm)
        return !example || member->arm > example->arm;
    if (worth_as_example(member) != worth_as_example(example))
        return worth_as_example(member) > worth_as_example(example);
    return nav_distance(member->at, peak) < nav_distance(example->at, peak);
}

static void count_member(SimulatedSpot *spot, const Member *member, const SimulationArm *arm)
{
    SpotCounts *counts = &spot->counts[member->arm];
    if (member->episode) {
        counts->episodes++;
        counts->trapped += member->episode->trapped;
        counts->seconds_lost += (member->episode->seconds +
                                 (member->episode->trapped ? TRAPPED_UNSEEN : STUCK_UNSEEN)) /
                                (double)arm->roaming.matches.count;
    } else {
        counts->troubled++;
        counts->lost += member->failure->outcome != NAV_REACHED;
    }
}

static bool shows_trouble(const SpotCounts *counts)
{
    return counts->troubled || counts->episodes >= FEWEST_EPISODES;
}

static void describe(SimulatedSpot *spot, const Member *example, NavVec at,
                     const Simulation *simulation)
{
    const SimulationArm *arm = &simulation->arms[example->arm];
    const SpotCounts *last = &spot->counts[simulation->arm_count - 1];
    const RoamingEpisode *episode = example->episode;
    spot->at = at;
    spot->arm = example->arm;
    spot->crossed = example->crossed;
    spot->example = episode ? (Failure){episode->at, episode->start, episode->goal, episode->agent,
                                        episode->trapped ? NAV_NO_PATH : NAV_STUCK}
                            : *example->failure;
    spot->unsimulated = unsimulated_near(&arm->experiment, spot->at, UNSIMULATED_RANGE);
    spot->place = place_describe(arm->level.mesh, spot->at, &spot->at, 1);
    spot->severity = last->lost ? NAV_ERROR : shows_trouble(last) ? NAV_WARNING : NAV_NOTE;
}

static void add_simulated_spots(Simulation *simulation, const CheckFilter *filter)
{
    Members members = list_members(simulation, filter);
    Peaks peaks = label_members(&members);
    SimulatedSpot *spots = mem_zeroed(peaks.count, sizeof *spots);
    const Member **examples = mem_zeroed(peaks.count, sizeof *examples);
    const Member **centrals = mem_zeroed(peaks.count, sizeof *centrals);
    ARRAY_EACH(const Member, member, members) {
        count_member(&spots[member->peak], member, &simulation->arms[member->arm]);
        if (is_better_example(member, examples[member->peak], peaks.items[member->peak]))
            examples[member->peak] = member;
        NavVec peak = peaks.items[member->peak];
        const Member **central = &centrals[member->peak];
        if (!*central || nav_distance(member->at, peak) < nav_distance((*central)->at, peak))
            *central = member;
    }
    for (size_t i = 0; i < peaks.count; i++) {
        if (!shows_trouble(&spots[i].counts[ARM_BASE]) &&
            !shows_trouble(&spots[i].counts[ARM_CHANGE]))
            continue;
        describe(&spots[i], examples[i], centrals[i]->at, simulation);
        ARRAY_PUSH(simulation->spots, spots[i]);
    }
    free(spots);
    free(examples);
    free(centrals);
    ARRAY_FREE(peaks);
    ARRAY_FREE(members);
}

// One fault is one finding, so a static one that explains a spot is not listed again.
static void add_static_findings(Simulation *simulation, const CheckList *list)
{
    const NavFindings *all = &list->checked->findings;
    bool *explains = mem_zeroed(all->count, sizeof *explains);
    ARRAY_EACH(SimulatedSpot, spot, simulation->spots) {
        spot->finding = cause_at(list->checked, spot->at);
        if (spot->finding)
            explains[spot->finding - all->items] = true;
    }
    ARRAY_EACH(const FindingGroup, group, list->groups) {
        const NavFinding *first = group->items[0];
        bool listed = false;
        ARRAY_EACH(const NavFinding *const, finding, *group)
            listed |= explains[*finding - all->items];
        if (!listed && (first->severity != NAV_NOTE || check_filter_has_kinds(list->filter)))
            ARRAY_PUSH(simulation->spots,
                       (SimulatedSpot){first->position, first->severity, .finding = first,
                                       .group = group, .arm = (Arm)(simulation->arm_count - 1)});
    }
    free(explains);
}

static int compare_counts(const SpotCounts *first, const SpotCounts *second)
{
    return first->seconds_lost != second->seconds_lost
               ? COMPARE(second->seconds_lost, first->seconds_lost)
           : first->lost != second->lost ? COMPARE(second->lost, first->lost)
                                         : COMPARE(second->troubled, first->troubled);
}

// With one arm the second's counts are all zero, so the first's decide.
static int worst_first(const void *a, const void *b)
{
    const SimulatedSpot *first = a, *second = b;
    for (int arm = ARM_COUNT - 1; arm >= 0; arm--) {
        int order = compare_counts(&first->counts[arm], &second->counts[arm]);
        if (order)
            return order;
    }
    if (first->group && second->group)
        return COMPARE(first->group, second->group);
    return compare_positions(first->at, second->at);
}

void simulation_find_spots(Simulation *simulation)
{
    add_simulated_spots(simulation, simulation->checks.filter);
    add_static_findings(simulation, &simulation->checks);
    ARRAY_SORT(simulation->spots, worst_first);
}

size_t simulation_count(const Simulation *simulation, NavSeverity severity)
{
    size_t count = 0;
    ARRAY_EACH(const SimulatedSpot, spot, simulation->spots)
        count += spot->severity == severity;
    return count;
}
