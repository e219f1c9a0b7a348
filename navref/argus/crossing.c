#include "navref/argus/crossing.h"

#include "navref/argus/argus.h"

static const float FRAME_SECONDS = 0.05f;
static const float ANKLE_HEIGHT = 2;               // u
static const float GAP_AHEAD = 32, GAP_DEPTH = 16; // u
static const float LEAST_PROGRESS = 1;             // u in a frame

enum { MOST_FRAMES = 200 };

const NavQuakeEntity *nav_quake_portal_at(const NavWorld *world, NavVec feet)
{
    const NavQuakeMap *map = nav_world_quake(world);
    NavBox body = nav_box_moved(nav_quake_hull(), feet);
    for (uint32_t i = map ? map->solid_count : 0; map && i < map->entity_count; i++) {
        const NavQuakeEntity *entity = &map->entities[i];
        if ((entity->kind == NAV_QUAKE_TELEPORTER || entity->kind == NAV_QUAKE_PUSH) &&
            entity->senses && nav_boxes_overlap(body, entity->sensor))
            return entity;
    }
    return NULL;
}

bool nav_quake_hurts_at(const NavWorld *world, NavVec feet)
{
    return nav_world_contents(world, nav_raised(feet, ANKLE_HEIGHT)) &
           (NAV_LAVA | NAV_SLIME | NAV_HURT);
}

typedef struct {
    const NavQuakeSpace *space;
    NavVec to;
    NavCrossingRules rules;
    NavQuakeBody body;
    float ground_z; // where it last stood
    bool has_jumped;
} Walker;

static bool should_jump(const Walker *walker, NavVec heading)
{
    if (walker->rules.gait != NAV_GAIT_JUMP || walker->has_jumped)
        return false;
    NavVec way = nav_sub(walker->to, walker->body.position);
    NavVec ahead = nav_along(walker->body.position, heading, GAP_AHEAD);
    NavTrace down = nav_quake_ray(walker->space, nav_raised(ahead, NAV_QUAKE_ORIGIN_HEIGHT),
                                  nav_raised(ahead, -GAP_DEPTH));
    return down.fraction == 1 ||
           (way.z > NAV_ARGUS_CLIMB_RISE && nav_length_across(way) < NAV_ARGUS_CLIMB_RANGE);
}

// False when it can get no farther.
static bool stride(Walker *walker)
{
    NavQuakeBody *body = &walker->body;
    NavGait gait = walker->rules.gait;
    NavVec before = body->position, heading = nav_heading(before, walker->to);
    float left = nav_distance_across(before, walker->to);
    body->velocity = nav_scale(heading, NAV_ARGUS_SPEED);
    walker->ground_z = before.z;
    if (should_jump(walker, heading)) {
        walker->has_jumped = true;
        body->velocity.z = NAV_ARGUS_JUMP_SPEED;
        body->on_ground = false;
        return true;
    }
    NavVec step = nav_scale(heading, nav_min(left, NAV_ARGUS_SPEED * FRAME_SECONDS));
    if (nav_quake_walk(walker->space, body, step, gait != NAV_GAIT_FIRM)) {
        if (walker->rules.eases_off)
            body->velocity = (NavVec){0, 0, 0};
        return body->on_ground || gait >= NAV_GAIT_DROP;
    }
    if (!walker->rules.slides)
        return false;
    body->on_ground = false;
    nav_quake_fall(walker->space, body, FRAME_SECONDS);
    return nav_distance_across(body->position, walker->to) < left - LEAST_PROGRESS;
}

static void fly(Walker *walker)
{
    NavQuakeBody *body = &walker->body;
    NavVec heading = nav_heading(body->position, walker->to);
    float most_gain = NAV_ARGUS_ACCELERATION * NAV_ARGUS_SPEED * FRAME_SECONDS;
    float lacking = NAV_ARGUS_AIR_SPEED - nav_dot(body->velocity, heading);
    body->velocity = nav_along(body->velocity, heading, nav_clamp(lacking, 0, most_gain));
    nav_quake_fall(walker->space, body, FRAME_SECONDS);
}

static NavCrossingEnd travel(Walker *walker)
{
    const NavWorld *world = walker->space->world;
    const NavQuakeBody *body = &walker->body;
    for (int frame = 0; frame < MOST_FRAMES; frame++) {
        float across = nav_distance_across(body->position, walker->to);
        bool level = fabsf(body->position.z - walker->to.z) <= NAV_QUAKE_STEP + walker->rules.reach;
        if (body->on_ground && across <= walker->rules.reach && level)
            return NAV_CROSSED;
        if (body->on_ground && across < LEAST_PROGRESS)
            return NAV_CROSSING_MISSED;
        if (!body->on_ground)
            fly(walker);
        else if (!stride(walker))
            return NAV_CROSSING_BLOCKED;

        const NavQuakeEntity *portal = nav_quake_portal_at(world, body->position);
        if (portal)
            return portal == nav_quake_portal_at(world, walker->to) ? NAV_CROSSED
                                                                    : NAV_CROSSING_TAKEN;
        if (nav_quake_hurts_at(world, body->position))
            return NAV_CROSSING_HURT;
        if (walker->ground_z - body->position.z > NAV_QUAKE_DEEPEST_DROP + NAV_QUAKE_STEP)
            return NAV_CROSSING_FELL;
    }
    return NAV_CROSSING_BLOCKED;
}

NavCrossing nav_quake_cross(const NavQuakeSpace *space, NavVec from, NavVec to,
                            NavCrossingRules rules)
{
    Walker walker = {space, to, rules, {from, .on_ground = true}, from.z, false};
    NavCrossingEnd end = travel(&walker);
    return (NavCrossing){end, walker.body.position};
}
