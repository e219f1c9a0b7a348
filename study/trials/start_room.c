#include "study/trials/start_room.h"

#include <stdio.h>

static const float MAP_MARGIN = 1024; // u; a start farther outside the map is a mistake

NavFit start_fit(const NavAgent *agent, const NavLevel *level, NavVec position)
{
    return nav_agent_fit(agent, level->world, position, agent->width / 2);
}

static float distance_outside(const NavObstacle *obstacle, NavVec point)
{
    NavVec offset = nav_sub(point, obstacle->base);
    if (offset.z > obstacle->size.z || offset.z < -NAV_ARRIVAL_HEIGHT)
        return INFINITY;
    if (obstacle->round)
        return nav_length_across(offset) - obstacle->size.x / 2;
    float angle = obstacle->yaw / NAV_DEGREES_PER_RADIAN, cosine = nav_cos(angle),
          sine = nav_sin(angle);
    return nav_max(fabsf(offset.x * cosine + offset.y * sine) - obstacle->size.x / 2,
                   fabsf(offset.y * cosine - offset.x * sine) - obstacle->size.y / 2);
}

const NavChange *obstacle_near(const NavChange *changes, uint32_t count, double seconds,
                               NavVec point, float range)
{
    while (count && changes[count - 1].seconds > seconds)
        count--;
    const NavChange *nearest = NULL;
    for (const NavChange *change = changes; change < changes + count; change++) {
        float distance = distance_outside(&change->obstacle, point);
        bool stands = change->kind == NAV_CHANGE_OBSTACLE && distance < range;
        for (const NavChange *later = change + 1; stands && later < changes + count; later++)
            stands =
                later->kind > NAV_CHANGE_OBSTACLE_GONE || strcmp(later->name, change->name) != 0;
        if (stands) {
            nearest = change;
            range = distance;
        }
    }
    return nearest;
}

static bool is_in_an_obstacle(const Script *script, const Start *start, char why[NAV_REFUSAL_BYTES])
{
    uint32_t count;
    NavChange *changes = changes_of_group(&script->changes, start->group, &count);
    const NavChange *holder =
        obstacle_near(changes, count, start->bot.enter_seconds, start->bot.position, 0);
    bool is_inside = holder && holder->obstacle.mode == NAV_OBSTACLE_CARVES;
    if (is_inside)
        snprintf(why, NAV_REFUSAL_BYTES, "it is inside the obstacle '%.80s'", holder->name);
    free(changes);
    return is_inside;
}

bool start_is_possible(const Experiment *experiment, const Start *start, const NavAgent *agent,
                       char why[NAV_REFUSAL_BYTES])
{
    const NavFollower *follower = experiment->follower;
    const NavLevel *level = &experiment->origin;
    NavVec at = start->bot.position;
    if (follower->admits && !follower->admits(level, agent, at, why))
        return false;
    if (follower->keeps_to_mesh)
        return !is_in_an_obstacle(&experiment->script, start, why);
    NavBox map =
        nav_box_grown(nav_box_union(level->world->bounds, level->mesh->bounds), MAP_MARGIN);
    if (!nav_boxes_overlap(map, (NavBox){at, at})) {
        float distance = nav_mesh_nearest_area(level->mesh, at, INFINITY).distance;
        snprintf(why, NAV_REFUSAL_BYTES, "it is outside the map, %.0f %s from the nearest area",
                 frame_length_out(&experiment->frame, distance), frame_unit(&experiment->frame));
        return false;
    }
    NavFit fit = start_fit(agent, level, at);
    if (!fit.found)
        snprintf(why, NAV_REFUSAL_BYTES, "it is inside '%.80s'",
                 level->world->parts[fit.part].name);
    return fit.found;
}
