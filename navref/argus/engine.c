#include "navref/argus/engine.h"

static const uint32_t BARE = NAV_SOLID | NAV_TERRAIN | NAV_CLIP;
static const float RESTING_SPEED = 0.1f; // u/s along an axis, under which sliding stops
static const float TOP_SPEED = 2000;     // u/s along an axis

enum { CORNERS = 4, MOST_BUMPS = 4 };

NavQuakeSpace nav_quake_space(const NavWorld *world)
{
    // Only a Quake map says how its doors open; in any other they count as open.
    return (NavQuakeSpace){world,
                           .mask = NAV_BLOCKS_BODY | (nav_world_quake(world) ? NAV_DOOR : 0)};
}

NavQuakeSpace nav_quake_bare_space(const NavWorld *world)
{
    return (NavQuakeSpace){world, .mask = BARE};
}

NavTrace nav_quake_sweep(const NavQuakeSpace *space, NavVec from, NavVec to)
{
    NavTrace trace =
        nav_quake_trace(space->world, space->shifts, nav_quake_hull(), from, to, space->mask);
    for (uint32_t i = 0; i < space->body_count; i++) {
        NavTrace bump = nav_trace_box(space->bodies[i], nav_quake_hull(), from, to);
        bump.start_solid = trace.start_solid |= bump.start_solid;
        bump.all_solid = trace.all_solid |= bump.all_solid;
        if (bump.fraction < trace.fraction)
            trace = bump;
    }
    return trace;
}

NavTrace nav_quake_ray(const NavQuakeSpace *space, NavVec from, NavVec to)
{
    NavTrace trace = nav_quake_trace(space->world, space->shifts, (NavBox){0}, from, to,
                                     space->mask & ~(uint32_t)NAV_CLIP);
    if (trace.all_solid) {
        trace.fraction = 1;
        trace.end = to;
    }
    return trace;
}

bool nav_quake_fit(const NavQuakeSpace *space, NavVec *feet)
{
    static const float NUDGES[] = {0, NAV_QUAKE_PRINT_SLACK, -NAV_QUAKE_PRINT_SLACK};
    for (int i = 0; i < 3 * 3 * 3; i++) {
        NavVec place = nav_add(*feet, (NavVec){NUDGES[i / 3 % 3], NUDGES[i / 9], NUDGES[i % 3]});
        if (!nav_quake_sweep(space, place, place).start_solid) {
            *feet = place;
            return true;
        }
    }
    return false;
}

static NavVec corner_of(NavVec feet, int corner)
{
    return (NavVec){feet.x + (corner & 1 ? NAV_QUAKE_HALF_WIDTH : -NAV_QUAKE_HALF_WIDTH),
                    feet.y + (corner & 2 ? NAV_QUAKE_HALF_WIDTH : -NAV_QUAKE_HALF_WIDTH), feet.z};
}

bool nav_quake_has_bottom(const NavQuakeSpace *space, NavVec feet)
{
    int solid = 0;
    while (solid < CORNERS &&
           nav_quake_world_contents(space->world, nav_raised(corner_of(feet, solid), -1)) &
               NAV_SOLID)
        solid++;
    if (solid == CORNERS)
        return true;

    NavTrace middle = nav_quake_ray(space, feet, nav_raised(feet, -2 * NAV_QUAKE_STEP));
    bool supported = middle.fraction < 1;
    for (int corner = 0; supported && corner < CORNERS; corner++) {
        NavVec top = corner_of(feet, corner);
        NavTrace down = nav_quake_ray(space, top, nav_raised(top, -2 * NAV_QUAKE_STEP));
        supported = down.fraction < 1 && middle.end.z - down.end.z <= NAV_QUAKE_STEP;
    }
    return supported;
}

bool nav_quake_walk(const NavQuakeSpace *space, NavQuakeBody *body, NavVec step,
                    bool partial_ground)
{
    NavVec level = nav_add(body->position, step), low = nav_raised(level, -NAV_QUAKE_STEP);
    NavTrace down = nav_quake_sweep(space, nav_raised(level, NAV_QUAKE_STEP), low);
    if (down.start_solid && !down.all_solid)
        down = nav_quake_sweep(space, level, low);
    if (down.start_solid)
        return false;
    bool lands = down.fraction < 1;
    if (!partial_ground && !(lands && nav_quake_has_bottom(space, down.end)))
        return false;
    body->position = lands ? down.end : level;
    body->on_ground = lands;
    body->ground = down.part;
    return true;
}

static float settled(float speed)
{
    return fabsf(speed) < RESTING_SPEED ? 0 : nav_clamp(speed, -TOP_SPEED, TOP_SPEED);
}

static NavVec along_plane(NavVec velocity, NavVec normal)
{
    NavVec left = nav_along(velocity, normal, -nav_dot(velocity, normal));
    return (NavVec){settled(left.x), settled(left.y), settled(left.z)};
}

// What is left of `velocity` among the planes that a body touches at once.
static NavVec along_planes(NavVec velocity, const NavVec *normals, int count)
{
    for (int i = 0; i < count; i++) {
        NavVec slid = along_plane(velocity, normals[i]);
        bool clear = true;
        for (int j = 0; j < count; j++)
            clear &= j == i || nav_dot(slid, normals[j]) >= 0;
        if (clear)
            return slid;
    }
    NavVec crease = count == 2 ? nav_cross(normals[0], normals[1]) : (NavVec){0, 0, 0};
    return nav_scale(crease, nav_dot(crease, velocity));
}

void nav_quake_fall(const NavQuakeSpace *space, NavQuakeBody *body, float seconds)
{
    body->velocity.z = settled(body->velocity.z - NAV_QUAKE_GRAVITY * seconds);
    body->ground = NAV_NO_PART;
    NavVec first = body->velocity, before_planes = first, normals[MOST_BUMPS];
    for (int bump = 0, count = 0; bump < MOST_BUMPS; bump++) {
        NavTrace trace = nav_quake_sweep(space, body->position,
                                         nav_along(body->position, body->velocity, seconds));
        if (trace.all_solid) {
            body->velocity = (NavVec){0, 0, 0};
            return;
        }
        if (trace.fraction > 0) {
            body->position = trace.end;
            before_planes = body->velocity;
            count = 0;
        }
        if (trace.fraction == 1)
            return;
        if (trace.normal.z > NAV_GROUND_NORMAL_Z && trace.part != NAV_NO_PART) {
            body->on_ground = true;
            body->ground = trace.part;
        }
        seconds -= seconds * trace.fraction;
        normals[count++] = trace.normal;
        body->velocity = along_planes(before_planes, normals, count);
        if (nav_dot(body->velocity, first) <= 0) {
            body->velocity = (NavVec){0, 0, 0};
            return;
        }
    }
}
