#include "study/trials/start_room.h"

#include <string.h>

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
