#include "navref/detour/scenery.h"

#include <stdlib.h>
#include <string.h>

static const float MOVE_THRESHOLD = NAV_METRES(0.1);
static const double SETTLING_SECONDS = 0.5;

enum { POSTS_PER_PROP = 6 }; // an agent minds no more neighbours than this

static NavCarve shape_of(const NavObstacle *obstacle)
{
    NavVec size = nav_scale(obstacle->size, (float)(1 / NAV_UNITS_PER_METRE));
    return (NavCarve){nav_to_tiles(obstacle->base),           size.x / 2,     size.y / 2, size.z,
                      obstacle->yaw * NAV_RADIANS_PER_DEGREE, obstacle->round};
}

// Agents only avoid circles, so a box is a row of them along its length.
static float post_radius(const NavCarve *shape)
{
    return nav_max(nav_min(shape->half_width, shape->half_depth),
                   nav_max(shape->half_width, shape->half_depth) / POSTS_PER_PROP);
}

static NavProp *find_prop(NavScenery *scenery, const char *name)
{
    for (uint32_t i = 0; i < scenery->prop_count; i++)
        if (strcmp(scenery->props[i].name, name) == 0)
            return &scenery->props[i];
    return NULL;
}

bool nav_scenery_open(NavScenery *scenery, NavSurface *surface, const NavChange *changes,
                      uint32_t change_count)
{
    *scenery = (NavScenery){surface, changes, change_count,
                            .props = calloc(change_count + 1, sizeof *scenery->props)};
    for (uint32_t i = 0; scenery->props && i < change_count; i++) {
        if (changes[i].kind != NAV_CHANGE_OBSTACLE)
            continue;
        NavCarve shape = shape_of(&changes[i].obstacle);
        if (changes[i].obstacle.mode != NAV_OBSTACLE_CARVES)
            scenery->largest_post = nav_max(scenery->largest_post, post_radius(&shape));
        if (!find_prop(scenery, changes[i].name))
            scenery->props[scenery->prop_count++] = (NavProp){.name = changes[i].name};
    }
    scenery->post_count = scenery->largest_post > 0 ? scenery->prop_count * POSTS_PER_PROP : 0;
    return scenery->props != NULL;
}

void nav_scenery_close(NavScenery *scenery)
{
    free(scenery->props);
    *scenery = (NavScenery){0};
}

static void set_posts(NavScenery *scenery, const NavProp *prop)
{
    NavCarve shape = shape_of(&prop->obstacle);
    float radius = post_radius(&shape), half = nav_max(shape.half_width, shape.half_depth);
    float count = prop->present && !prop->carved ? ceilf(half / radius) : 0;
    NavVec along = shape.half_width >= shape.half_depth
                       ? (NavVec){nav_cos(shape.yaw), 0, -nav_sin(shape.yaw)}
                       : (NavVec){nav_sin(shape.yaw), 0, nav_cos(shape.yaw)};
    count = nav_min(count, POSTS_PER_PROP);
    for (uint32_t i = 0; i < POSTS_PER_PROP; i++) {
        uint32_t member =
            scenery->first_post + (uint32_t)(prop - scenery->props) * POSTS_PER_PROP + i;
        float offset = count > 1 ? (half - radius) * (2 * (float)i / (count - 1) - 1) : 0;
        if ((float)i < count)
            nav_crowd_place_post(scenery->crowd, member, nav_along(shape.base, along, offset),
                                 radius, shape.height);
        else
            nav_crowd_remove(scenery->crowd, member);
    }
}

static const NavProblem *show(NavScenery *scenery, NavProp *prop, bool carved)
{
    NavCarve shape = shape_of(&prop->obstacle);
    const NavProblem *problem = NULL;
    if (carved || prop->carved)
        problem = nav_surface_carve(scenery->surface, (uint32_t)(prop - scenery->props),
                                    carved ? &shape : NULL);
    prop->carved = carved;
    if (scenery->crowd && scenery->post_count)
        set_posts(scenery, prop);
    return problem;
}

static const NavProblem *put_obstacle(NavScenery *scenery, NavProp *prop, const NavChange *change)
{
    NavObstacleMode mode = change->obstacle.mode;
    bool moved =
        prop->present && nav_distance(prop->rested_at, change->obstacle.base) > MOVE_THRESHOLD;
    bool carves = mode == NAV_OBSTACLE_CARVES || (mode == NAV_OBSTACLE_CARVES_WHEN_STILL &&
                                                  !moved && (prop->carved || !prop->present));
    if (moved || !prop->present) {
        prop->rested_at = change->obstacle.base;
        prop->resting_since = change->seconds;
    }
    prop->obstacle = change->obstacle;
    prop->present = true;
    return show(scenery, prop, carves);
}

static const NavProblem *make_change(NavScenery *scenery, const NavChange *change)
{
    if (change->kind == NAV_CHANGE_LINK_ON || change->kind == NAV_CHANGE_LINK_OFF)
        return nav_surface_switch_link(scenery->surface, change->name,
                                       change->kind == NAV_CHANGE_LINK_ON);
    NavProp *prop = find_prop(scenery, change->name);
    if (!prop)
        return NULL;
    if (change->kind == NAV_CHANGE_OBSTACLE)
        return put_obstacle(scenery, prop, change);
    prop->present = false;
    return show(scenery, prop, false);
}

const NavProblem *nav_scenery_advance(NavScenery *scenery, double seconds)
{
    const NavProblem *problem = NULL;
    while (!problem && scenery->next_change < scenery->change_count &&
           scenery->changes[scenery->next_change].seconds <= seconds)
        problem = make_change(scenery, &scenery->changes[scenery->next_change++]);
    for (uint32_t i = 0; !problem && i < scenery->prop_count; i++) {
        NavProp *prop = &scenery->props[i];
        if (prop->present && !prop->carved &&
            prop->obstacle.mode == NAV_OBSTACLE_CARVES_WHEN_STILL &&
            seconds - prop->resting_since >= SETTLING_SECONDS)
            problem = show(scenery, prop, true);
    }
    return problem;
}
