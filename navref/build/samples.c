#include "navref/build/samples.h"

#include "navref/argus/crossing.h"
#include "navref/grow.h"

// Walls stand at multiples of 16 u, and a sample on a plane could test as inside it.
static const float GRID_OFFSET = 1;  // u
static const float HEIGHT_GRAIN = 8; // heights are rounded up to 1/8 u, so they print exactly

enum { MOST_COLUMNS = 1 << 24, MOST_SAMPLES = 1 << 21 };

// Goes down one column of the player's hull.
typedef struct {
    Samples *samples;
    const NavHullNode *nodes;
    NavQuakeSpace bare, fixed;
    bool bottom_check, in_open, failed;
    float x, y;
} Plumb;

// The engine passes four solid corners without looking under the middle, where a slot may be.
static bool is_firm(const NavQuakeSpace *space, NavVec feet)
{
    return nav_quake_has_bottom(space, feet) &&
           nav_quake_ray(space, feet, nav_raised(feet, -2 * NAV_QUAKE_STEP)).fraction < 1;
}

static void add_sample(Plumb *plumb, float origin_z)
{
    Samples *samples = plumb->samples;
    float floor = ceilf((origin_z - NAV_QUAKE_ORIGIN_HEIGHT) * HEIGHT_GRAIN) / HEIGHT_GRAIN;
    NavVec feet = {plumb->x, plumb->y, floor + NAV_TRACE_GAP};
    const NavWorld *world = plumb->bare.world;
    if (nav_quake_sweep(&plumb->fixed, feet, feet).start_solid || nav_quake_hurts_at(world, feet) ||
        nav_quake_world_contents(world, nav_at_height(feet, origin_z)) & NAV_SOLID)
        return;
    if (plumb->bottom_check && !is_firm(&plumb->bare, feet))
        samples->overhangs++;
    else if (samples->count < MOST_SAMPLES)
        NAV_APPEND(samples->feet, samples->count, plumb->failed, feet);
}

// `slope` is the upward part of the normal of the plane at `top`.
static void descend(Plumb *plumb, int32_t at, float top, float bottom, float slope)
{
    while (at >= 0) {
        const NavHullNode *node = &plumb->nodes[at];
        NavVec normal = node->plane.normal;
        float level = normal.x * plumb->x + normal.y * plumb->y - node->plane.distance;
        bool top_in_front = level + normal.z * top >= 0;
        at = top_in_front ? node->front : node->back;
        if (top_in_front == (level + normal.z * bottom >= 0))
            continue;
        float cut = nav_clamp(-level / normal.z, bottom, top);
        if (cut < top) {
            descend(plumb, at, top, cut, slope);
            slope = fabsf(normal.z);
        }
        if (cut == bottom)
            return;
        at = top_in_front ? node->back : node->front;
        top = cut;
    }
    bool solid = ~at & NAV_SOLID;
    if (solid && plumb->in_open && slope > NAV_GROUND_NORMAL_Z)
        add_sample(plumb, top);
    plumb->in_open = !solid;
}

static float grid_line_before(float coordinate)
{
    return floorf(coordinate / SAMPLE_SPACING) * SAMPLE_SPACING + GRID_OFFSET;
}

NavWaypointStatus nav_samples_take(Samples *samples, const NavQuakeSpace *space, bool bottom_check)
{
    const NavWorld *world = space->world;
    const NavQuakeMap *map = nav_world_quake(world);
    NavBox bounds = map->entities->bounds;
    *samples =
        (Samples){.west = grid_line_before(bounds.min.x), .south = grid_line_before(bounds.min.y)};
    float columns = ceilf((bounds.max.x - samples->west) / SAMPLE_SPACING);
    float rows = ceilf((bounds.max.y - samples->south) / SAMPLE_SPACING);
    if (columns < 1 || rows < 1)
        return NAV_WAYPOINTS_NO_FLOOR;
    if (columns * rows > (float)MOST_COLUMNS)
        return NAV_WAYPOINTS_TOO_LARGE;
    samples->columns = (uint32_t)columns;
    samples->rows = (uint32_t)rows;
    uint32_t cells = samples->columns * samples->rows;
    samples->column_starts = calloc((size_t)cells + 1, sizeof *samples->column_starts);

    Plumb plumb = {samples, map->nodes,   nav_quake_bare_space(world),
                   *space,  bottom_check, .failed = !samples->column_starts};
    plumb.fixed.mask |= NAV_MOVER;
    for (uint32_t cell = 0; cell < cells && !plumb.failed; cell++) {
        uint32_t column = cell % samples->columns, row = cell / samples->columns;
        plumb.x = samples->west + (float)column * SAMPLE_SPACING;
        plumb.y = samples->south + (float)row * SAMPLE_SPACING;
        plumb.in_open = false;
        descend(&plumb, map->entities->roots[NAV_HULL_PLAYER], bounds.max.z + NAV_QUAKE_HEIGHT,
                bounds.min.z, 0);
        samples->column_starts[cell + 1] = samples->count;
    }
    return plumb.failed                     ? NAV_WAYPOINTS_NO_MEMORY
           : samples->count == MOST_SAMPLES ? NAV_WAYPOINTS_TOO_LARGE
           : samples->count                 ? NAV_WAYPOINTS_MADE
                                            : NAV_WAYPOINTS_NO_FLOOR;
}

void nav_samples_free(Samples *samples)
{
    free(samples->feet);
    free(samples->column_starts);
}

typedef struct {
    uint32_t first, end;
} Span;

// The samples of the column that is `east` and `north` columns from the one nearest `place`.
static Span column_by(const Samples *samples, NavVec place, int east, int north)
{
    float column = roundf((place.x - samples->west) / SAMPLE_SPACING) + (float)east;
    float row = roundf((place.y - samples->south) / SAMPLE_SPACING) + (float)north;
    if (column < 0 || row < 0 || column >= (float)samples->columns || row >= (float)samples->rows)
        return (Span){0, 0};
    uint32_t cell = (uint32_t)row * samples->columns + (uint32_t)column;
    return (Span){samples->column_starts[cell], samples->column_starts[cell + 1]};
}

uint32_t nav_sample_beyond(const Samples *samples, uint32_t sample, int direction, float down,
                           float up, float range)
{
    static const int STEPS[SAMPLE_DIRECTIONS][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                                    {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    NavVec feet = samples->feet[sample];
    for (int far = 1; (float)far * SAMPLE_SPACING <= range; far++) {
        Span span = column_by(samples, feet, far * STEPS[direction][0], far * STEPS[direction][1]);
        for (uint32_t i = span.first; i < span.end; i++)
            if (samples->feet[i].z <= feet.z + up && samples->feet[i].z >= feet.z - down)
                return i;
    }
    return NAV_NONE;
}

uint32_t nav_sample_beside(const Samples *samples, uint32_t sample, int direction)
{
    return nav_sample_beyond(samples, sample, direction, NAV_QUAKE_STEP, NAV_QUAKE_STEP,
                             SAMPLE_SPACING);
}

uint32_t nav_sample_nearest(const Samples *samples, NavVec place, float range,
                            bool (*suits)(void *context, NavVec feet), void *context)
{
    uint32_t nearest = NAV_NONE;
    int reach = (int)ceilf(range / SAMPLE_SPACING), side = 2 * reach + 1;
    for (int cell = 0; cell < side * side; cell++) {
        Span span = column_by(samples, place, cell % side - reach, cell / side - reach);
        for (uint32_t i = span.first; i < span.end; i++) {
            float distance = nav_distance(place, samples->feet[i]);
            if (distance < range && (!suits || suits(context, samples->feet[i]))) {
                range = distance;
                nearest = i;
            }
        }
    }
    return nearest;
}
