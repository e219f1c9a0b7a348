#include "stats/reduce/loops.h"

static const float STRIDE = 48;                // u between the points that are kept: less is jitter
static const float WIDEST_LOOP = 680;          // u
static const float ON_TRAIL = 48;              // u
static const float ROUNDING = 2;               // u, of the largest coordinates
static const float SAME_HEADING = 0.5f;        // the cosine of 60 degrees
static const double SHORTEST_LAP = 128;        // u
static const double LONGEST_STRAY = 256;       // u off the trail, after which the loop is over
static const double LEAST_RETRACED_WIDTHS = 4; // two more laps of a shuttle
static const double LEAST_RETRACED_SHARE = 0.7;
static const float PACING_WIDTH = 128, HOP_HEIGHT = 64; // u: a smaller loop is a confined run
static const double LEAST_ROUNDNESS = 0.3; // of a circle: its narrow axis over its long one

static const float LEAST_GAIN = 32;    // u nearer to the goal
static const float CHANCE_GAIN = 0.5f; // of the width that it wanders over
// A way round an obstacle also leads away from the goal, but is at most about 3 times as long as
// the ground that it covers is wide.
static const double WANDERING_WIDTHS = 4.5;

static void stretch_add(Stretch *stretch, TrackPoint point)
{
    NavBox here = {point.position, point.position};
    if (stretch->points == 0)
        *stretch = (Stretch){point, point, .box = here};
    NavVec offset = nav_sub(point.position, stretch->first.position);
    stretch->box = nav_box_union(stretch->box, here);
    stretch->path += nav_distance(stretch->last.position, point.position);
    stretch->last = point;
    stretch->points++;
    stretch->sum[0] += offset.x;
    stretch->sum[1] += offset.y;
    stretch->sum[2] += offset.z;
    stretch->xx += (double)offset.x * offset.x;
    stretch->xy += (double)offset.x * offset.y;
    stretch->yy += (double)offset.y * offset.y;
}

static NavVec stretch_size(const Stretch *stretch)
{
    return nav_sub(stretch->box.max, stretch->box.min);
}

static StillRun stretch_run(const Stretch *stretch, Stillness kind)
{
    NavVec mean = {(float)(stretch->sum[0] / stretch->points),
                   (float)(stretch->sum[1] / stretch->points),
                   (float)(stretch->sum[2] / stretch->points)};
    NavVec middle = nav_add(stretch->first.position, mean), size = stretch_size(stretch);
    return (StillRun){stretch->first.time, stretch->last.time,
                      kind == STILL_BOUNCING ? nav_at_height(middle, stretch->box.min.z) : middle,
                      kind, .width = nav_max(size.x, size.y)};
}

// By the axes of the points' covariance, as seen from above.
static bool is_round(const Stretch *stretch)
{
    double x = stretch->sum[0] / stretch->points, y = stretch->sum[1] / stretch->points;
    double xx = stretch->xx / stretch->points - x * x, yy = stretch->yy / stretch->points - y * y,
           xy = stretch->xy / stretch->points - x * y;
    double mean = (xx + yy) / 2, spread = sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
    return mean - spread >= LEAST_ROUNDNESS * LEAST_ROUNDNESS * (mean + spread);
}

static float longest_side(NavVec size)
{
    return nav_max(fabsf(size.x), nav_max(fabsf(size.y), fabsf(size.z)));
}

// STILL_NO when it is no loop.
static Stillness loop_kind(const Stretch *loop)
{
    NavVec size = stretch_size(loop);
    float across = nav_length_across(size);
    if (loop->last.time - loop->first.time < LOOP_SECONDS ||
        loop->retraced < LEAST_RETRACED_WIDTHS * longest_side(size) ||
        loop->retraced < LEAST_RETRACED_SHARE * loop->judged ||
        (across <= PACING_WIDTH && size.z <= HOP_HEIGHT))
        return STILL_NO;
    return size.z > across || across <= PACING_WIDTH ? STILL_BOUNCING
           : is_round(loop)                          ? STILL_CIRCLING
           : across <= WIDEST_LOOP                   ? STILL_SHUTTLING
                                                     : STILL_NO;
}

bool loops_running(const LoopTracker *tracker)
{
    return tracker->retracing && loop_kind(&tracker->loop) != STILL_NO;
}

bool loops_covers(const LoopTracker *tracker, NavVec point)
{
    const NavBox *box = &tracker->stretch.box;
    NavBox grown = nav_box_union(*box, (NavBox){point, point});
    return tracker->retracing && longest_side(nav_sub(grown.max, box->max)) <= ON_TRAIL &&
           longest_side(nav_sub(grown.min, box->min)) <= ON_TRAIL;
}

static bool end_loop(LoopTracker *tracker, StillRun *ended)
{
    bool running = loops_running(tracker);
    if (running)
        *ended = stretch_run(&tracker->loop, loop_kind(&tracker->loop));
    tracker->retracing = false;
    return running;
}

static const TrailPoint *trail_at(const LoopTracker *tracker, size_t index)
{
    return &tracker->trail[index % TRAIL_POINTS];
}

// Whether the step to one point of the trail follows the step to an earlier one.
static bool follows(const LoopTracker *tracker, size_t later, size_t earlier)
{
    const TrailPoint *to = trail_at(tracker, later), *old_to = trail_at(tracker, earlier);
    NavVec old_from = trail_at(tracker, earlier - 1)->point.position;
    NavVec step = nav_sub(to->point.position, trail_at(tracker, later - 1)->point.position),
           old_step = nav_sub(old_to->point.position, old_from);
    float along = nav_dot(step, old_step);
    return along > 0 && to->path - old_to->path >= SHORTEST_LAP &&
           along * along >=
               SAME_HEADING * SAME_HEADING * nav_dot(step, step) * nav_dot(old_step, old_step) &&
           nav_distance_to_segment(to->point.position, old_from, old_to->point.position) <=
               ON_TRAIL;
}

// The oldest point whose step is still in the ring.
static size_t oldest_step(const LoopTracker *tracker)
{
    return tracker->count > TRAIL_POINTS ? tracker->count - TRAIL_POINTS + 1 : 1;
}

// The latest step in this neighbourhood that the newest one follows; 0 when there is none.
static size_t find_last_lap(const LoopTracker *tracker)
{
    size_t newest = tracker->count - 1;
    NavVec here = trail_at(tracker, newest)->point.position;
    for (size_t i = newest - 1, oldest = oldest_step(tracker); i >= oldest; i--) {
        const TrailPoint *old = trail_at(tracker, i);
        float apart = longest_side(nav_sub(old->point.position, here));
        if (apart > WIDEST_LOOP)
            break;
        // No part of a step is nearer than its end by more than its length, which rules out most.
        double length = old->path - trail_at(tracker, i - 1)->path;
        if (apart - length <= ON_TRAIL + ROUNDING && follows(tracker, newest, i))
            return i;
    }
    return 0;
}

static bool is_followed(const LoopTracker *tracker, size_t index)
{
    for (size_t later = index + 1; later < tracker->count; later++) {
        if (follows(tracker, later, index))
            return true;
    }
    return false;
}

// The loop is noticed a lap or two late, so it begins as far back as the trail has been retraced.
static void begin_loop(LoopTracker *tracker, size_t first)
{
    while (first > oldest_step(tracker) && is_followed(tracker, first - 1))
        first--;
    tracker->retracing = true;
    tracker->loop = (Stretch){0};
    tracker->stretch = (Stretch){0};
    for (size_t i = first; i + 1 < tracker->count; i++)
        stretch_add(&tracker->stretch, trail_at(tracker, i)->point);
}

// Only a bot that has come much farther than the crow flies is worth a search of its trail.
static bool has_turned_back(LoopTracker *tracker, const TrailPoint *newest)
{
    NavVec away = nav_sub(newest->point.position, tracker->anchor.point.position);
    if (longest_side(away) > WIDEST_LOOP)
        tracker->anchor = *newest;
    return newest->path - tracker->anchor.path >= 2 * nav_length(away) + SHORTEST_LAP;
}

bool loops_add(LoopTracker *tracker, TrackPoint point, StillRun *ended)
{
    if (!tracker->count) {
        if (!tracker->trail)
            tracker->trail = mem_resize(NULL, TRAIL_POINTS, sizeof *tracker->trail);
        tracker->anchor = tracker->trail[tracker->count++] = (TrailPoint){point, 0};
        return false;
    }
    const TrailPoint *last = trail_at(tracker, tracker->count - 1);
    float step = nav_distance(last->point.position, point.position);
    if (step < STRIDE)
        return false;
    TrailPoint newest = {point, last->path + step};
    tracker->trail[tracker->count++ % TRAIL_POINTS] = newest;
    tracker->has_turned = has_turned_back(tracker, &newest) || tracker->retracing;
    if (!tracker->has_turned)
        return false;

    size_t lap = find_last_lap(tracker);
    if (!tracker->retracing && !lap)
        return false;
    if (!tracker->retracing)
        begin_loop(tracker, lap);
    Stretch *stretch = &tracker->stretch;
    stretch_add(stretch, point);
    stretch->judged += step;
    if (longest_side(stretch_size(stretch)) > WIDEST_LOOP)
        return end_loop(tracker, ended);
    if (lap) {
        stretch->retraced += step;
        tracker->loop = *stretch;
    }
    // Two points are always allowed, since sparse samples cut a loop's corners.
    return stretch->path - tracker->loop.path > LONGEST_STRAY &&
           stretch->points - tracker->loop.points > 2 && end_loop(tracker, ended);
}

bool loops_break(LoopTracker *tracker, StillRun *ended)
{
    tracker->count = 0;
    return end_loop(tracker, ended);
}

double loops_seconds_still(const LoopTracker *tracker, double time)
{
    return tracker->count ? time - trail_at(tracker, tracker->count - 1)->point.time : 0;
}

void loops_free(LoopTracker *tracker)
{
    free(tracker->trail);
}

bool progress_break(ProgressTracker *tracker, StillRun *ended)
{
    bool running = progress_running(tracker);
    if (running)
        *ended = stretch_run(&tracker->lost, STILL_WANDERING);
    tracker->stretch.points = tracker->lost.points = 0;
    return running;
}

bool progress_add(ProgressTracker *tracker, TrackPoint point, NavVec goal, StillRun *ended)
{
    Stretch *stretch = &tracker->stretch;
    float distance = nav_distance(point.position, goal);
    float gain = progress_running(tracker)
                     ? nav_max(LEAST_GAIN, CHANCE_GAIN * longest_side(stretch_size(&tracker->lost)))
                     : LEAST_GAIN;
    if (stretch->points == 0 || distance <= tracker->nearest - gain) {
        bool ends = progress_break(tracker, ended);
        tracker->nearest = distance;
        stretch_add(stretch, point);
        return ends;
    }
    if (nav_distance(stretch->last.position, point.position) < STRIDE)
        return false;
    stretch_add(stretch, point);
    if (point.time - stretch->first.time >= WANDERING_SECONDS &&
        stretch->path >= WANDERING_WIDTHS * nav_length(stretch_size(stretch)))
        tracker->lost = *stretch;
    return false;
}
