#include "stats/reduce/climbs.h"

#include "stats/derived.h"

// In u, u/s and s.
static const float STEP_HEIGHT = 18, BODY_HALF_WIDTH = 16;
static const float FACE_REACH = 32;    // from the ladder's plane to a bot that holds it
static const float LOGGED_REACH = 128; // to a bot that the log says is on a ladder
static const float CLIMB_SPEED = 200, FALLING_SPEED = 260;
static const float ON_FLOOR = 4;               // above or below an area
static const float AT_END = 24, PAST_END = 64; // "back where it began", and "got there"
static const double STAND_SECONDS = 1;
static const double BRIEF_SECONDS = 0.25; // a shorter let-go, or unlogged hold, is no real one

enum { BOUNCE_MOUNTS = 5 };

static const NavLadder *ladder_near(ClimbTracker *tracker, const NavMesh *mesh, NavVec position)
{
    if (nav_distance(position, tracker->clear_center) < tracker->clear_radius)
        return NULL;
    NavNearest nearest = nav_mesh_nearest_ladder(mesh, position, INFINITY);
    tracker->clear_center = position;
    tracker->clear_radius = nearest.distance - LOGGED_REACH;
    return nearest.index != NAV_NONE && nearest.distance <= LOGGED_REACH
               ? &mesh->ladders[nearest.index]
               : NULL;
}

static bool is_falling(const ClimbTracker *tracker, TrackPoint point)
{
    double fallen = tracker->previous.position.z - point.position.z,
           seconds = point.time - tracker->previous.time;
    return tracker->has_previous && seconds > 0 && fallen > FALLING_SPEED * seconds;
}

// From the position alone: at the face, clear of both ends, off any floor, and not falling past.
static bool seems_to_hold(const ClimbTracker *tracker, const NavMesh *mesh, const NavLadder *ladder,
                          TrackPoint point)
{
    NavVec at = point.position;
    float height = ladder->top.z - ladder->bottom.z, margin = fminf(STEP_HEIGHT, height / 4);
    if (at.z <= ladder->bottom.z + margin || at.z >= ladder->top.z - margin)
        return false;
    NavVec along =
        nav_scale(nav_sub(ladder->top, ladder->bottom), (at.z - ladder->bottom.z) / height);
    NavVec offset = nav_sub(at, nav_add(ladder->bottom, along));
    float sideways = offset.x * ladder->normal.y - offset.y * ladder->normal.x;
    if (fabsf(nav_dot(offset, ladder->normal)) > FACE_REACH ||
        fabsf(sideways) > ladder->width / 2 + BODY_HALF_WIDTH)
        return false;
    if (is_falling(tracker, point))
        return false;
    return tracker->holding.ladder == ladder ||
           nav_mesh_nearest_area(mesh, at, ON_FLOOR).index == NAV_NONE;
}

static const char *outcome(const Climb *climb, float z, bool died)
{
    float top = climb->ladder->top.z, bottom = climb->ladder->bottom.z, middle = (top + bottom) / 2;
    // Between two samples a bot covers some of the ladder unseen.
    double unseen = PAST_END + CLIMB_SPEED * (climb->left - climb->last_on.time);
    bool left_at_far_end = (climb->up ? top - climb->last_on.position.z
                                      : climb->last_on.position.z - bottom) <= unseen;
    bool at_far_end =
        climb->up ? z > fmaxf(top - PAST_END, middle) : z < fminf(bottom + PAST_END, middle);
    if (left_at_far_end && at_far_end && !died)
        return "finished";
    return (climb->up ? z <= bottom + AT_END : z >= top - AT_END) ? "back" : "failed";
}

static void count_failure(ClimbTracker *tracker, const Climb *climb, bool finished,
                          const ClimbSink *sink)
{
    if (finished || tracker->failing != climb->ladder)
        tracker->failures = 0;
    tracker->failing = climb->ladder;
    if (!finished && ++tracker->failures == BOUNCE_MOUNTS)
        sink->emit(sink->context, DERIVED_BOUNCE, "", climb->mount, 0);
}

// Judges the climb that the bot has left, by the height that it is at now.
static void judge(ClimbTracker *tracker, float z, bool died, const ClimbSink *sink)
{
    Climb climb = tracker->leaving;
    if (!climb.ladder)
        return;
    tracker->leaving.ladder = NULL;
    const char *result = outcome(&climb, z, died);
    bool finished = strcmp(result, "finished") == 0;
    double seconds = climb.left - climb.mount.time;
    if (!climb.logged && !died && (!finished || climb.fell) && seconds < BRIEF_SECONDS)
        return;
    sink->emit(sink->context, climb.up ? DERIVED_CLIMB_UP : DERIVED_CLIMB_DOWN, result, climb.mount,
               seconds);
    sink->emit(sink->context, DERIVED_LEFT_LADDER, "",
               (TrackPoint){climb.left, climb.last_on.position}, 0);
    bool brushed = climb.travel < STEP_HEIGHT && !finished;
    if (!climb.meant)
        sink->emit(sink->context, DERIVED_UNWANTED_LADDER,
                   brushed ? UNWANTED_BRUSH : UNWANTED_RIDDEN, climb.mount, seconds);
    count_failure(tracker, &climb, finished, sink);
}

static void let_go(ClimbTracker *tracker, double time)
{
    if (!tracker->holding.ladder)
        return;
    tracker->leaving = tracker->holding;
    tracker->leaving.left = time;
    tracker->holding.ladder = NULL;
}

static void mount(ClimbTracker *tracker, const NavLadder *ladder, const ClimbSample *sample,
                  const ClimbSink *sink)
{
    if (tracker->leaving.ladder == ladder &&
        sample->point.time - tracker->leaving.left < BRIEF_SECONDS) {
        tracker->holding = tracker->leaving;
        tracker->leaving.ladder = NULL;
        return;
    }
    float from = tracker->has_previous ? tracker->previous.position.z : sample->point.position.z;
    judge(tracker, from, false, sink);
    tracker->holding = (Climb){ladder, .up = from < (ladder->top.z + ladder->bottom.z) / 2,
                               .logged = sample->grip == GRIP_ON, .mount = sample->point};
}

void climbs_add(ClimbTracker *tracker, const NavMesh *mesh, const ClimbSample *sample,
                const ClimbSink *sink)
{
    TrackPoint point = sample->point;
    const NavLadder *ladder =
        sample->grip == GRIP_OFF ? NULL : ladder_near(tracker, mesh, point.position);
    if (ladder && sample->grip == GRIP_UNKNOWN && !seems_to_hold(tracker, mesh, ladder, point))
        ladder = NULL;
    if (ladder != tracker->holding.ladder) {
        tracker->holding.fell = is_falling(tracker, point);
        let_go(tracker, point.time);
        if (ladder)
            mount(tracker, ladder, sample, sink);
    }
    if (ladder) {
        Climb *climb = &tracker->holding;
        climb->last_on = point;
        climb->meant |= sample->means_to_climb;
        climb->travel = fmaxf(climb->travel, fabsf(point.position.z - climb->mount.position.z));
    } else if (point.time - tracker->leaving.left >= STAND_SECONDS - CLOCK_ROUNDING) {
        judge(tracker, point.position.z, false, sink);
    }
    tracker->previous = point;
    tracker->has_previous = true;
}

void climbs_break(ClimbTracker *tracker, bool died, const ClimbSink *sink)
{
    bool still_on = tracker->holding.ladder;
    let_go(tracker, tracker->previous.time);
    judge(tracker, tracker->previous.position.z, died || still_on, sink);
    *tracker = (ClimbTracker){0};
}
