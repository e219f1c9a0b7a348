#include "study/replay/evidence.h"

#include "stats/peaks.h"

static const double CONFIDENCE = 0.90;  // of an interval, so 95 % for its lower bound
static const double LEAST_USUAL = 0.02; // any follower fails this often, if only by its start

enum { UNUSUAL_SPOTS = 10 }; // the logs' first; every other place is ordinary

static const StartSource *source_of(const Replay *replay, const Attempt *attempt)
{
    static const StartSource GIVEN = {.kind = FROM_FAILED_PASS};
    return replay->focus.given ? &replay->origin.sources.items[attempt->start->group] : &GIVEN;
}

StartKind start_kind_of(const Replay *replay, const Attempt *attempt)
{
    return source_of(replay, attempt)->kind;
}

bool is_from_clean_pass(const Replay *replay, const Attempt *attempt)
{
    return start_kind_of(replay, attempt) == FROM_CLEAN_PASS;
}

// Without walls, bots fall where real ones cannot.
static bool had_trouble(const Replay *replay, const Attempt *attempt)
{
    float cut_off = source_of(replay, attempt)->cut_off_seconds;
    return attempt->troubled &&
           (cut_off == 0 ||
            replay->arms.items[0].trouble_seconds.items[attempt->trial] <= cut_off) &&
           !(replay->experiment.origin.world->approximated && attempt->outcome == NAV_DIED);
}

// A goal that snag guessed may be one that no real bot had.
static bool had_same_trouble(const Replay *replay, const Attempt *attempt)
{
    if (!replay->focus.given)
        return had_trouble(replay, attempt);
    return attempt->kinds & replay->logged.kinds && had_trouble(replay, attempt) &&
           !(attempt->outcome == NAV_NO_PATH && source_of(replay, attempt)->goal_is_guessed);
}

static bool had_other_trouble(const Replay *replay, const Attempt *attempt)
{
    return had_trouble(replay, attempt) && !had_same_trouble(replay, attempt);
}

static Share share_that(const Replay *replay, bool (*did)(const Replay *, const Attempt *))
{
    Share share = {0};
    size_t by_outcome[NAV_OUTCOME_COUNT] = {0}, passes = 0;
    ARRAY_EACH(const Attempt, attempt, replay->arms.items[0].attempts) {
        if (is_from_clean_pass(replay, attempt))
            continue;
        share.trials++;
        if (!did(replay, attempt))
            continue;
        share.count++;
        if (++by_outcome[attempt->outcome] > share.alike) {
            share.alike++;
            if (!share.typical || share.typical->outcome != attempt->outcome)
                share.typical = attempt;
        }
    }
    size_t last = SIZE_MAX;
    ARRAY_EACH(const StartSource, source, replay->origin.sources) {
        if (source->kind != FROM_CLEAN_PASS && source->pass != last) {
            passes++;
            last = source->pass;
        }
    }
    double units = (double)(replay->focus.given ? passes : share.trials);
    share.arrived = by_outcome[NAV_REACHED];
    share.share = (double)share.count / (double)share.trials;
    share.least = wilson_bounds(share.share * units, units, CONFIDENCE).low;
    return share;
}

static bool is_ordinary(const MapSpots *map, NavVec place)
{
    for (size_t i = 0; i < map->spots.count && i < UNUSUAL_SPOTS; i++)
        if (focus_holds(&(Focus){true, map->spots.items[i].inner}, place))
            return false;
    return true;
}

// The worst ordinary place is left out too, since most trials go the same way, and one fault there
// would stand for all places.
static double usual_share(const Replay *replay)
{
    const ReplayArm *arm = replay->arms.items;
    ARRAY(NavVec) points = {0};
    ARRAY_EACH(const NavVec, place, arm->elsewhere)
        if (is_ordinary(replay->logged.map, *place))
            ARRAY_PUSH(points, *place);
    uint32_t *labels = mem_zeroed(points.count, sizeof *labels);
    Peaks peaks = peaks_find(points.items, points.count, labels);
    size_t troubled = 0, places = 0;
    for (size_t i = 0; i < points.count; i++)
        troubled += labels[i] != 0;
    ARRAY_FREE(peaks);
    ARRAY_FREE(points);
    free(labels);
    ARRAY_EACH(const Attempt, attempt, arm->attempts)
        places += attempt->other_places;
    return places ? fmax((double)troubled / (double)places, LEAST_USUAL) : LEAST_USUAL;
}

static SimulatedPasses count_passes(const Replay *replay, StartKind kind)
{
    SimulatedPasses count = {0};
    ARRAY_EACH(const Attempt, attempt, replay->arms.items[0].attempts) {
        if (source_of(replay, attempt)->kind == kind && attempt->came_by) {
            count.passes++;
            count.failed += had_same_trouble(replay, attempt);
            count.uncounted += attempt->troubled && !had_same_trouble(replay, attempt);
        }
    }
    return count;
}

static double failed_share(SimulatedPasses count)
{
    return count.passes ? (double)count.failed / (double)count.passes : 0;
}

// Failed passes are over-sampled, so each sort of pass gets the weight that it has in the logs.
// Trouble that only a bot put down at the spot has is no pass, and so gives no rate.
static double rate_per_pass(const Replay *replay, const Evidence *evidence)
{
    double failing = logged_rate(&replay->logged);
    double rate = failing * failed_share(evidence->of_failed) +
                  (1 - failing) * failed_share(evidence->of_clean);
    return (evidence->same.count || !evidence->of_failed.passes) && rate == 0 ? NAN : rate;
}

static float distance_from_logs(const Replay *replay)
{
    const Spot *spot = replay->logged.spot;
    float least = INFINITY;
    ARRAY_EACH(const Attempt, attempt, replay->arms.items[0].attempts) {
        for (size_t i = 0; spot && had_same_trouble(replay, attempt) && i < spot->episodes; i++)
            least = nav_min(least, nav_distance(attempt->trouble_at, spot->members[i].position));
    }
    return isinf(least) ? 0 : least;
}

Evidence evidence_weigh(const Replay *replay)
{
    Evidence evidence = {share_that(replay, had_same_trouble),
                         share_that(replay, had_other_trouble),
                         usual_share(replay),
                         .apart = distance_from_logs(replay),
                         .of_failed = count_passes(replay, FROM_FAILED_PASS),
                         .of_clean = count_passes(replay, FROM_CLEAN_PASS)};
    evidence.rate = rate_per_pass(replay, &evidence);
    return evidence;
}
