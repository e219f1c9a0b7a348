// The senses that find areas.
#include "navref/nextbot/senses.h"

static const float DEEPEST_AREA_UNDER = 120; // u
static const float LOST_AREA_RANGE = 50;     // u

// A ray that begins in a solid is not stopped by it, as long as it gets out.
static bool ray_arrives(Senses *senses, NavVec from, NavVec to)
{
    senses->traces++;
    const NavWorld *world = senses->level->world;
    return nav_world_trace(world, (NavBox){0}, from, to, nextbot_sight_mask(senses)).fraction == 1;
}

typedef struct {
    Senses *senses;
    NavVec point;
    bool needs_sight;
    uint32_t area;
    float distance;
} Nearest;

static bool is_in_solid(const Senses *senses, NavVec point)
{
    return nav_world_contents(senses->level->world, point) & nextbot_sight_mask(senses);
}

static bool sees(Senses *senses, NavVec point, NavVec closest)
{
    float step = senses->agent->base.step_height;
    if (is_in_solid(senses, point) && !is_in_solid(senses, nav_raised(point, step)))
        point.z += step;
    if (!ray_arrives(senses, point, nav_at_height(closest, point.z + step)))
        return false;
    return fabsf(closest.z - point.z) <= step ||
           ray_arrives(senses, nav_raised(closest, step), nav_at_height(closest, point.z));
}

static void consider_nearest(void *context, uint32_t area)
{
    Nearest *nearest = context;
    NavVec closest = nav_rectangle_closest(nearest->senses->level->mesh, area, nearest->point);
    float distance = nav_distance(closest, nearest->point);
    if (distance < nearest->distance &&
        (!nearest->needs_sight || sees(nearest->senses, nearest->point, closest))) {
        nearest->area = area;
        nearest->distance = distance;
    }
}

// The mesh's own nearest area is usually the answer, and trying it first narrows the search.
static uint32_t find_nearest(Senses *senses, NavVec point, float range, bool needs_sight)
{
    const NavMesh *mesh = senses->level->mesh;
    uint32_t likely = nav_mesh_nearest_area(mesh, point, range).index;
    float ground;
    if (likely == NAV_NONE || !nav_nextbot_ground_height(senses, point, &ground))
        return NAV_NONE;
    Nearest nearest = {senses, point, needs_sight, NAV_NONE, range};
    consider_nearest(&nearest, likely);
    nav_mesh_visit_areas(mesh, nav_box_grown((NavBox){point, point}, nearest.distance),
                         consider_nearest, &nearest);
    return nearest.area;
}

uint32_t nav_nextbot_nearest_area(Senses *senses, NavVec point)
{
    return find_nearest(senses, point, INFINITY, false);
}

uint32_t nav_nextbot_nearest_area_in_sight(Senses *senses, NavVec point, float range)
{
    return find_nearest(senses, point, range, true);
}

// The highest area that covers a point, with its surface above `floor` and not above `ceiling`.
typedef struct {
    const NavMesh *mesh;
    NavVec point;
    float floor, ceiling;
    uint32_t area;
} Highest;

static void consider_highest(void *context, uint32_t area)
{
    Highest *highest = context;
    if (!nav_rectangle_covers(highest->mesh, area, highest->point))
        return;
    float height = nav_rectangle_height(highest->mesh, area, highest->point);
    if (height > highest->floor && height <= highest->ceiling) {
        highest->floor = height;
        highest->area = area;
    }
}

uint32_t nav_nextbot_area_under(const Senses *senses, NavVec feet, float depth)
{
    Highest highest = {senses->level->mesh, feet, feet.z - depth,
                       feet.z + senses->agent->base.step_height, NAV_NONE};
    NavBox column = {nav_at_height(feet, highest.floor), nav_at_height(feet, highest.ceiling)};
    nav_mesh_visit_areas(highest.mesh, column, consider_highest, &highest);
    return highest.area;
}

bool nav_nextbot_area_contains(const Senses *senses, uint32_t area, NavVec point)
{
    const NavMesh *mesh = senses->level->mesh;
    if (!nav_rectangle_covers(mesh, area, point))
        return false;
    Highest rival = {mesh, point, nav_rectangle_height(mesh, area, point),
                     point.z + senses->agent->base.step_height, NAV_NONE};
    if (rival.floor > rival.ceiling)
        return false;
    // A level floor's bounds have no thickness, so a deck above it is never a rival.
    nav_mesh_visit_areas(mesh, mesh->areas[area].bounds, consider_highest, &rival);
    return rival.area == NAV_NONE;
}

uint32_t nav_nextbot_refresh_area(Senses *senses, uint32_t known, NavVec feet)
{
    const NavMesh *mesh = senses->level->mesh;
    float step = senses->agent->base.step_height;
    if (known != NAV_NONE && nav_rectangle_covers(mesh, known, feet) &&
        fabsf(nav_rectangle_height(mesh, known, feet) - feet.z) <= step)
        return known;

    uint32_t area = nav_nextbot_area_under(senses, feet, DEEPEST_AREA_UNDER);
    if (area != NAV_NONE) {
        NavVec over_it = nav_raised(nav_rectangle_closest(mesh, area, feet), step);
        if (over_it.z >= feet.z || ray_arrives(senses, feet, over_it))
            return area;
    }
    area = nav_nextbot_nearest_area_in_sight(senses, feet, LOST_AREA_RANGE);
    return area != NAV_NONE ? area : known;
}
