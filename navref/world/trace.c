// A box swept against convex shapes. Each of a shape's planes is pushed out by the box's reach,
// and the path of the box's centre is clipped against them all.
#include "navref/world/shapes.h"

// Positions are floats, so a box that slides along a slope drifts a little into it and out. These
// keep that from stopping it, and from ever carrying it deep enough to count as inside.
static const double TOUCHING = 1.0 / 64;       // u behind a plane that is still outside
static const double DEEPEST_DRIFT = 1.0 / 128; // u
static const double DRIFT = 1.0 / 512;         // u toward a plane, in one sweep, that is parallel

static const double HAIRLINE = 1e-6;     // of the way; a triangle is entered and left at once
static const float BOUNDS_SLACK = 0.02f; // u

typedef struct {
    double x, y, z;
} Point;

typedef struct {
    Point start, move; // of the box's centre
    NavVec half;       // of its size
    bool is_ray;
    uint32_t mask;
    const NavShapes *shapes;

    const NavShape *hit, *inside;
    bool all_solid;
    double stop; // of `hit`; below 0 when it is already nearer than the gap
    float limit; // shapes that are first met beyond this fraction cannot matter
    NavVec normal;
    Point per_move, padded_half; // 1 / move, and `half` with room for the gap, for the tree
} Sweep;

// The stretch of the path that is behind all of one shape's planes so far.
typedef struct {
    double enter, leave, stop;
    NavVec normal;
    bool starts_outside, ends_outside;
} Clip;

static const Clip WHOLE_PATH = {.enter = -INFINITY, .leave = INFINITY, .stop = -INFINITY};

// `height` is the start's over the pushed plane, and `approach` how much of it the move loses.
// False means that the shape is missed, or met later than another.
static inline bool clip_by(Clip *clip, const Sweep *sweep, double height, double approach,
                           NavVec normal)
{
    double end_height = height - approach;
    if (height <= -TOUCHING) {
        clip->ends_outside |= end_height > -TOUCHING;
        if (end_height > 0 && height / approach < clip->leave)
            clip->leave = height / approach;
        return true;
    }
    if (end_height > 0)
        return false;
    clip->starts_outside = true;
    if (approach <= 0 || (approach <= DRIFT && end_height > -DEEPEST_DRIFT))
        // A ray that ran freely along every face would slip between two solids that meet.
        return sweep->is_ray && normal.z < NAV_GROUND_NORMAL_Z;
    double enter = height / approach, stop = (height - NAV_TRACE_GAP) / approach;
    if (enter > clip->enter)
        clip->enter = enter;
    if (stop > clip->stop) {
        clip->stop = stop;
        clip->normal = normal;
    }
    return stop <= sweep->stop;
}

static inline bool clip_by_bounds(Clip *clip, const Sweep *sweep, const NavBox *box)
{
    Point at = sweep->start, move = sweep->move;
    NavVec half = sweep->half;
    return clip_by(clip, sweep, at.z - half.z - box->max.z, -move.z, (NavVec){0, 0, 1}) &&
           clip_by(clip, sweep, box->min.z - at.z - half.z, move.z, (NavVec){0, 0, -1}) &&
           clip_by(clip, sweep, at.x - half.x - box->max.x, -move.x, (NavVec){1, 0, 0}) &&
           clip_by(clip, sweep, box->min.x - at.x - half.x, move.x, (NavVec){-1, 0, 0}) &&
           clip_by(clip, sweep, at.y - half.y - box->max.y, -move.y, (NavVec){0, 1, 0}) &&
           clip_by(clip, sweep, box->min.y - at.y - half.y, move.y, (NavVec){0, -1, 0});
}

static inline double along(NavVec normal, Point point)
{
    return normal.x * point.x + normal.y * point.y + normal.z * point.z;
}

static inline float reach_along(NavVec normal, const Sweep *sweep)
{
    return nav_dot((NavVec){fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)}, sweep->half);
}

static bool clip_by_planes(Clip *clip, const Sweep *sweep, const NavShape *solid)
{
    for (uint32_t i = 0; i < solid->plane_count; i++) {
        const NavPlane *plane = &sweep->shapes->planes[solid->first + i];
        NavVec normal = plane->normal;
        double height = along(normal, sweep->start) - reach_along(normal, sweep) - plane->distance;
        if (!clip_by(clip, sweep, height, -along(normal, sweep->move), normal))
            return false;
    }
    return true;
}

// Settles ties the same way in any order of visiting. A ladder flush with its wall can be held.
static bool goes_before(const NavShape *shape, const NavShape *other)
{
    if (!other)
        return true;
    uint32_t ladder = shape->contents & NAV_LADDER;
    return ladder != (other->contents & NAV_LADDER) ? ladder != 0 : shape < other;
}

static void sweep_shape(Sweep *sweep, const NavShape *shape)
{
    Clip clip = WHOLE_PATH;
    if (!clip_by_planes(&clip, sweep, shape) || !clip_by_bounds(&clip, sweep, &shape->bounds))
        return;
    if (!clip.starts_outside) {
        sweep->all_solid |= !clip.ends_outside;
        if (goes_before(shape, sweep->inside))
            sweep->inside = shape;
        return;
    }
    if (clip.enter == -INFINITY || clip.enter > clip.leave + HAIRLINE)
        return;
    if (clip.stop < sweep->stop || (clip.stop == sweep->stop && goes_before(shape, sweep->hit))) {
        sweep->hit = shape;
        sweep->stop = clip.stop;
        sweep->normal = clip.normal;
        sweep->limit = nav_max((float)clip.stop, 0);
    }
}

static inline void narrow(double *enter, double *leave, double low, double high, double per_move)
{
    double a = low * per_move, b = high * per_move;
    double first = a < b ? a : b, last = a < b ? b : a;
    *enter = first > *enter ? first : *enter;
    *leave = last < *leave ? last : *leave;
}

static float fraction_to_box(void *context, const NavBox *box)
{
    const Sweep *sweep = context;
    Point at = sweep->start, per_move = sweep->per_move;
    Point half = sweep->padded_half;
    double enter = 0, leave = 1;
    narrow(&enter, &leave, box->min.x - half.x - at.x, box->max.x + half.x - at.x, per_move.x);
    narrow(&enter, &leave, box->min.y - half.y - at.y, box->max.y + half.y - at.y, per_move.y);
    narrow(&enter, &leave, box->min.z - half.z - at.z, box->max.z + half.z - at.z, per_move.z);
    return enter <= leave ? (float)enter : INFINITY;
}

static void sweep_indexed(void *context, uint32_t index)
{
    Sweep *sweep = context;
    if (sweep->shapes->items[index].contents & sweep->mask)
        sweep_shape(sweep, &sweep->shapes->items[index]);
}

// Finite for a move of 0, so that no product is NaN.
static double inverse(double move)
{
    return 1 / (move == 0 ? 1e-30 : move);
}

static inline void sweep_begin(Sweep *sweep, const NavBox *hull, NavVec from, NavVec to)
{
    NavVec half = nav_scale(nav_sub(hull->max, hull->min), 0.5f), middle = nav_add(hull->min, half);
    sweep->start =
        (Point){(double)from.x + middle.x, (double)from.y + middle.y, (double)from.z + middle.z};
    sweep->move = (Point){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
    sweep->half = half;
    sweep->is_ray = half.x == 0 && half.y == 0;
    sweep->hit = sweep->inside = NULL;
    sweep->all_solid = false;
    sweep->stop = sweep->limit = 1;
}

static inline NavTrace sweep_result(const Sweep *sweep, NavVec from, NavVec to)
{
    NavTrace trace = {.fraction = 1, .end = to, .part = NAV_NO_PART};
    const NavShape *named = sweep->hit && !sweep->all_solid ? sweep->hit : sweep->inside;
    if (!named)
        return trace;
    trace.part = named->part;
    trace.contents = named->contents;
    trace.start_solid = sweep->inside != NULL;
    trace.all_solid = sweep->all_solid;
    if (sweep->all_solid) {
        trace.fraction = 0;
        trace.end = from;
    } else if (sweep->hit) {
        double fraction = sweep->stop > 0 ? sweep->stop : 0;
        trace.fraction = (float)fraction;
        trace.end = (NavVec){(float)(from.x + sweep->move.x * fraction),
                             (float)(from.y + sweep->move.y * fraction),
                             (float)(from.z + sweep->move.z * fraction)};
        trace.normal = sweep->normal;
    }
    return trace;
}

static NavTrace trace_by_tree(const NavShapes *shapes, const NavBox *hull, NavVec from, NavVec to,
                              uint32_t mask)
{
    Sweep sweep = {.shapes = shapes, .mask = mask};
    sweep_begin(&sweep, hull, from, to);
    double gap = 2 * NAV_TRACE_GAP;
    sweep.padded_half = (Point){sweep.half.x + gap, sweep.half.y + gap, sweep.half.z + gap};
    sweep.per_move = (Point){inverse(sweep.move.x), inverse(sweep.move.y), inverse(sweep.move.z)};
    nav_box_tree_search(&shapes->tree, fraction_to_box, &sweep.limit, sweep_indexed, &sweep);
    return sweep_result(&sweep, from, to);
}

NavTrace nav_shapes_trace(const NavWorld *world, const NavBox *hull, NavVec from, NavVec to,
                          uint32_t mask)
{
    const NavShapes *shapes = world->shapes;
    NavBox swept = nav_box_grown(nav_box_swept(*hull, from, to), BOUNDS_SLACK);
    uint32_t near[NAV_GRID_MOST_ITEMS], count = nav_grid_list(&shapes->grid, &swept, near);
    if (count == NAV_GRID_CROWDED)
        return trace_by_tree(shapes, hull, from, to, mask);
    if (!count)
        return (NavTrace){.fraction = 1, .end = to, .part = NAV_NO_PART};

    Sweep sweep;
    sweep_begin(&sweep, hull, from, to);
    sweep.shapes = shapes;
    for (uint32_t i = 0; i < count; i++) {
        const NavShape *shape = &shapes->items[near[i]];
        if ((shape->contents & mask) && nav_boxes_overlap(shape->bounds, swept))
            sweep_shape(&sweep, shape);
    }
    return sweep_result(&sweep, from, to);
}

NavTrace nav_shape_trace(const NavShapes *shapes, const NavShape *shape, NavBox hull, NavVec from,
                         NavVec to)
{
    Sweep sweep = {.shapes = shapes};
    sweep_begin(&sweep, &hull, from, to);
    sweep_shape(&sweep, shape);
    return sweep_result(&sweep, from, to);
}

NavTrace nav_trace_box(NavBox obstacle, NavBox hull, NavVec from, NavVec to)
{
    NavShape shape = {.bounds = obstacle, .part = NAV_NO_PART};
    return nav_shape_trace(&(NavShapes){0}, &shape, hull, from, to);
}
