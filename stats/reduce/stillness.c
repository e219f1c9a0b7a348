#include "stats/reduce/stillness.h"

typedef struct {
    float radius; // u across
    double seconds;
    size_t steps; // at least: a bot may go far and come back between two sparse samples
    Stillness kind;
} Rule;

static const Rule RULES[DETECTOR_COUNT] = {
    {FROZEN_RADIUS, FROZEN_SECONDS, 1, STILL_FROZEN},
    {128, CONFINED_SECONDS, 3, STILL_CONFINED},
};

static const float HALF_HEIGHT = 64;   // u: stuck bots hop
static const double PACING_SPEED = 32; // u/s

static const double WINDING = 4; // a path over its reach; a walk with one U-turn is at most 3

static inline bool within(NavVec a, NavVec b, const Rule *rule)
{
    float dx = a.x - b.x, dy = a.y - b.y;
    return dx * dx + dy * dy <= rule->radius * rule->radius && fabsf(a.z - b.z) <= HALF_HEIGHT;
}

static void extend_run(Detector *detector, TrackPoint point)
{
    detector->path += nav_distance_across(detector->last.position, point.position);
    detector->reach =
        nav_max(detector->reach, nav_distance_across(detector->first.position, point.position));
    detector->sum[0] += point.position.x;
    detector->sum[1] += point.position.y;
    detector->sum[2] += point.position.z;
    detector->samples++;
    detector->last = point;
}

static StillRun end_run(Detector *detector, const Rule *rule)
{
    double seconds = detector->last.time - detector->first.time, samples = detector->samples;
    bool pacing = rule->kind == STILL_CONFINED && detector->path >= PACING_SPEED * seconds;
    bool heads_on = !pacing && detector->reach >= rule->radius / 2 &&
                    detector->path <= WINDING * detector->reach;
    detector->running = false;
    return (StillRun){detector->first.time,
                      detector->last.time,
                      {(float)(detector->sum[0] / samples), (float)(detector->sum[1] / samples),
                       (float)(detector->sum[2] / samples)},
                      pacing ? STILL_PACING : rule->kind,
                      .headway = heads_on ? (float)(detector->path / seconds) : 0};
}

// Begins a run at the anchor if every later sample is near it.
static bool try_anchor(Detector *detector, const Rule *rule, const TrackPoint *history,
                       size_t newest)
{
    TrackPoint first = history[detector->anchor];
    if (detector->breaker > detector->anchor &&
        !within(history[detector->breaker].position, first.position, rule))
        return false;
    for (size_t i = newest; i > detector->anchor; i--) {
        if (!within(history[i].position, first.position, rule)) {
            detector->breaker = i;
            return false;
        }
    }
    size_t anchor = detector->anchor;
    *detector = (Detector){.running = true, .first = first, .last = first};
    for (size_t i = anchor; i <= newest; i++)
        extend_run(detector, history[i]);
    return true;
}

// No circle holds two samples that are farther apart than it is wide, so the anchors up to the
// first of them can go unjudged.
static inline void drop_hopeless_anchors(Detector *detector, const Rule *rule,
                                         const TrackPoint *history, size_t newest)
{
    if (detector->marker < detector->anchor)
        detector->marker = newest;
    NavVec step = nav_sub(history[newest].position, history[detector->marker].position);
    float width = 2 * rule->radius + 1; // and a little, for rounding
    if (step.x * step.x + step.y * step.y > width * width) {
        detector->anchor = detector->marker + 1;
        detector->marker = newest;
    }
}

// An anchor is judged only once it is old enough, and against the newest sample first, so a
// moving bot costs one comparison a sample.
static inline size_t advance(Detector *detector, const Rule *rule, const TrackPoint *history,
                             size_t newest, StillRun *ended)
{
    TrackPoint point = history[newest];
    if (detector->running) {
        detector->anchor = newest;
        if (!within(point.position, detector->first.position, rule)) {
            *ended = end_run(detector, rule);
            return 1;
        }
        extend_run(detector, point);
        return 0;
    }
    drop_hopeless_anchors(detector, rule, history, newest);
    double oldest = point.time - rule->seconds + CLOCK_ROUNDING;
    for (; detector->anchor + rule->steps <= newest && history[detector->anchor].time <= oldest;
         detector->anchor++) {
        if (within(point.position, history[detector->anchor].position, rule) &&
            try_anchor(detector, rule, history, newest)) {
            detector->anchor = newest;
            break;
        }
    }
    return 0;
}

// Drops the samples that no detector needs, if they are half of the history; else it will grow.
static void forget_old_samples(StillnessTracker *tracker)
{
    size_t unneeded = tracker->history.count - 1;
    for (size_t i = 0; i < DETECTOR_COUNT; i++)
        unneeded =
            tracker->detectors[i].anchor < unneeded ? tracker->detectors[i].anchor : unneeded;
    if (unneeded < tracker->history.count / 2)
        return;
    tracker->history.count -= unneeded;
    memmove(tracker->history.items, tracker->history.items + unneeded,
            tracker->history.count * sizeof(TrackPoint));
    for (size_t i = 0; i < DETECTOR_COUNT; i++) {
        tracker->detectors[i].anchor -= unneeded;
        tracker->detectors[i].breaker = 0;
        tracker->detectors[i].marker = tracker->history.count - 1;
    }
}

size_t stillness_add(StillnessTracker *tracker, double time, NavVec position,
                     StillRun ended[DETECTOR_COUNT])
{
    if (tracker->history.count) {
        if (time - tracker->newest_time < LEAST_SPACING)
            return 0;
        if (tracker->history.count == tracker->history.capacity)
            forget_old_samples(tracker);
    }
    size_t newest = tracker->history.count;
    tracker->newest_time = time;
    ARRAY_PUSH(tracker->history, (TrackPoint){time, position});
    size_t count =
        advance(&tracker->detectors[0], &RULES[0], tracker->history.items, newest, ended);
    count +=
        advance(&tracker->detectors[1], &RULES[1], tracker->history.items, newest, ended + count);
    tracker->idle_until = time + LONGEST_IDLE;
    for (size_t i = 0; i < DETECTOR_COUNT; i++) {
        const Detector *detector = &tracker->detectors[i];
        double due = detector->running ? time
                                       : tracker->history.items[detector->anchor].time +
                                             RULES[i].seconds - 2 * CLOCK_ROUNDING;
        tracker->idle_until = due < tracker->idle_until ? due : tracker->idle_until;
    }
    return count;
}

size_t stillness_break(StillnessTracker *tracker, StillRun ended[DETECTOR_COUNT])
{
    size_t count = 0;
    for (size_t i = 0; i < DETECTOR_COUNT; i++) {
        if (tracker->detectors[i].running)
            ended[count++] = end_run(&tracker->detectors[i], &RULES[i]);
        tracker->detectors[i] = (Detector){0};
    }
    tracker->history.count = 0;
    tracker->idle_until = -INFINITY;
    return count;
}

void stillness_excuse_pacing(StillnessTracker *tracker)
{
    Detector *confined = &tracker->detectors[CONFINED_DETECTOR];
    if (tracker->history.count && !confined->running)
        *confined = (Detector){.anchor = tracker->history.count - 1};
}

void stillness_free(StillnessTracker *tracker)
{
    ARRAY_FREE(tracker->history);
}
