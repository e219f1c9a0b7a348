#include "report/figure/walls.h"

#include "core/array.h"
#include "navref/box_tree.h"

// In u.
static const float RAY_HEIGHT = 32; // over any step, and under any ceiling that a bot ducks for
static const float HIGHEST_STEP = 20, DEEPEST_FLOOR = 128; // under a ray
static const float BESIDE_AREA = 48, PAST_FACE = 1, COARSEST_STEP = 32;

static const float SAME_NORMAL = 0.999f; // cosine
static const float MOST_ROWS = 100000;   // of rays, which bounds the time
enum { MOST_HITS = 64 };                 // in a row

typedef struct {
    NavVec ends[2], normal;
    bool grew; // in the last row
} Wall;

// Rows of rays over one area.
typedef struct {
    const NavWorld *world;
    NavVec along, across; // x and y, or y and x
    float step;
    ARRAY(Wall) open;
    NavFloorVisit *visit;
    void *context;
} Scan;

// A hit stands for one row's width of wall. The other scan takes a wall that lies along the rays.
static void add_hit(Scan *scan, NavVec at, NavVec normal)
{
    float facing = nav_dot(normal, scan->along), turned = nav_dot(normal, scan->across);
    if (fabsf(normal.z) >= NAV_GROUND_NORMAL_Z || fabsf(facing) < fabsf(turned))
        return;
    NavVec half = nav_scale(nav_along(scan->across, scan->along, -turned / facing), scan->step / 2);
    NavVec foot = nav_raised(at, -RAY_HEIGHT), from = nav_sub(foot, half), to = nav_add(foot, half);
    ARRAY_EACH(Wall, wall, scan->open) {
        if (nav_dot(wall->normal, normal) > SAME_NORMAL &&
            nav_distance_across(wall->ends[1], from) < PAST_FACE) {
            wall->ends[1] = to;
            wall->grew = true;
            return;
        }
    }
    ARRAY_PUSH(scan->open, (Wall){{from, to}, normal, true});
}

// A ray may meet stairs that the mesh only roughly follows, and where two solids meet, a face is
// buried. So a wall has open floor at its foot, well below the ray.
static bool rises_from_floor(const NavWorld *world, NavVec at)
{
    NavTrace down =
        nav_world_trace(world, (NavBox){0}, at, nav_raised(at, -DEEPEST_FLOOR), NAV_BLOCKS_BODY);
    return !down.start_solid && down.fraction < 1 && at.z - down.end.z > HIGHEST_STEP;
}

static void cast(Scan *scan, NavVec from, NavVec to)
{
    for (int hits = 0; hits < MOST_HITS; hits++) {
        NavTrace trace = nav_world_trace(scan->world, (NavBox){0}, from, to, NAV_BLOCKS_BODY);
        float left = nav_distance(trace.end, to);
        if (trace.all_solid || left <= PAST_FACE)
            return;
        if (rises_from_floor(scan->world, trace.end))
            add_hit(scan, trace.end, trace.normal);
        from = nav_between(trace.end, to, PAST_FACE / left);
    }
}

static void close_ended(Scan *scan)
{
    size_t kept = 0;
    ARRAY_EACH(const Wall, wall, scan->open) {
        if (wall->grew)
            scan->open.items[kept++] = (Wall){{wall->ends[0], wall->ends[1]}, wall->normal, false};
        else
            scan->visit(scan->context, wall->ends, COUNT_OF(wall->ends));
    }
    scan->open.count = kept;
}

// The rows lie on one grid, so that neighbouring areas draw a wall alike.
static void scan_area(Scan *scan, const NavMesh *mesh, uint32_t area, NavBox box)
{
    long first = lroundf(nav_dot(box.min, scan->across) / scan->step);
    for (long row = first; row < lroundf(nav_dot(box.max, scan->across) / scan->step); row++) {
        NavVec middle = nav_scale(scan->across, ((float)row + 0.5f) * scan->step);
        NavVec ends[] = {nav_along(middle, scan->along, nav_dot(box.min, scan->along)),
                         nav_along(middle, scan->along, nav_dot(box.max, scan->along))};
        for (size_t i = 0; i < COUNT_OF(ends); i++)
            ends[i].z = nav_mesh_closest_on_area(mesh, area, ends[i]).z + RAY_HEIGHT;
        cast(scan, ends[0], ends[1]);
        cast(scan, ends[1], ends[0]);
        close_ended(scan);
    }
    close_ended(scan);
}

// Empty when the area is outside.
static NavBox surroundings(const NavArea *area, NavBox within)
{
    NavBox box = nav_box_grown(area->bounds, BESIDE_AREA);
    if (!nav_boxes_overlap(area->bounds, within))
        return (NavBox){0};
    return (NavBox){nav_box_closest(&within, box.min), nav_box_closest(&within, box.max)};
}

void walls_visit(const NavWorld *world, const NavMesh *mesh, NavBox within, float step,
                 NavFloorVisit *visit, void *context)
{
    if (!world || world->approximated || !mesh->kind->has_surface)
        return;
    float length = 0;
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        NavBox box = surroundings(&mesh->areas[i], within);
        length += box.max.x - box.min.x + box.max.y - box.min.y;
    }
    Scan scan = {world, .step = fmaxf(step, length / MOST_ROWS), .visit = visit,
                 .context = context};
    if (!(scan.step > 0) || scan.step > fmaxf(step, COARSEST_STEP))
        return;
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        for (int along_y = 0; along_y < 2; along_y++) {
            scan.along = (NavVec){(float)!along_y, (float)along_y, 0};
            scan.across = (NavVec){scan.along.y, scan.along.x, 0};
            scan_area(&scan, mesh, i, surroundings(&mesh->areas[i], within));
        }
    }
    ARRAY_FREE(scan.open);
}
