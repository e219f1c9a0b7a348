// navref/detour.h: crowds.
#include "navref/detour/public.h"

#include <stdlib.h>

static const float SMALLEST = 0.01f, LARGEST = 10000; // of an agent's sizes and rates

enum { MOST_AGENTS = 65535 };

typedef struct {
    enum { SLOT_FREE, SLOT_AGENT, SLOT_POST } use;
    bool goal_is_new; // since the last step
    NavCrowdParams params;
} Slot;

struct NavrefCrowd {
    NavCrowd *inner;
    float largest_radius;
    size_t capacity;
    Slot slots[];
};

static const NavProblem BAD_AGENT = {
    "a radius, height, speed or acceleration is under 0.01, another setting is out of range, or "
    "the radius is over the crowd's largest",
    "start from navref_agent_defaults()"};

NavrefAgentSettings navref_agent_defaults(void)
{
    NavVoxels baked = nav_bake_defaults().voxels;
    return (NavrefAgentSettings){.radius = baked.agent_radius,
                                 .height = baked.agent_height,
                                 .speed = NAV_USUAL_SPEED,
                                 .acceleration = NAV_USUAL_ACCELERATION,
                                 .avoidance = NAV_BEST_AVOIDANCE,
                                 .auto_braking = 1,
                                 .auto_repath = 1};
}

const NavrefError *navref_crowd_new(NavrefMesh *mesh, size_t capacity, float largest_radius,
                                    NavrefCrowd **crowd)
{
    static const NavProblem BAD_CROWD = {
        "a crowd's capacity is over 65,535, or its largest radius is under 0.01 m or NaN",
        "give the most agents that it will hold, and the widest one's radius"};
    *crowd = NULL;
    if (capacity > MOST_AGENTS || !nav_is_within(largest_radius, SMALLEST, LARGEST))
        return &BAD_CROWD;
    NavrefCrowd *made = calloc(1, sizeof *made + capacity * sizeof *made->slots);
    NavCrowd *inner =
        made ? nav_crowd_new(mesh->surface, (uint32_t)capacity, largest_radius) : NULL;
    if (!inner) {
        free(made);
        return &NAV_NO_MEMORY;
    }
    *made = (NavrefCrowd){inner, largest_radius, capacity};
    *crowd = made;
    return NULL;
}

void navref_crowd_free(NavrefCrowd *crowd)
{
    if (crowd)
        nav_crowd_free(crowd->inner);
    free(crowd);
}

static const NavProblem *find_room(const NavrefCrowd *crowd, NavrefPoint position, float radius,
                                   float height, size_t *slot)
{
    static const NavProblem FULL = {"the crowd is full", "make it with a larger capacity"};
    for (*slot = 0; *slot < crowd->capacity && crowd->slots[*slot].use != SLOT_FREE;)
        ++*slot;
    if (!nav_public_fits(position))
        return &NAV_BAD_POINT;
    if (!nav_is_within(radius, SMALLEST, crowd->largest_radius) ||
        !nav_is_within(height, SMALLEST, LARGEST))
        return &BAD_AGENT;
    return *slot < crowd->capacity ? NULL : &FULL;
}

static const NavProblem *read_settings(const NavrefAgentSettings *settings, NavCrowdParams *params)
{
    if (!nav_is_within(settings->speed, SMALLEST, LARGEST) ||
        !nav_is_within(settings->acceleration, SMALLEST, LARGEST) ||
        !nav_is_within(settings->stopping_distance, 0, LARGEST) ||
        !nav_is_within(settings->separation, 0, LARGEST) || settings->avoidance < 0 ||
        settings->avoidance > NAV_BEST_AVOIDANCE)
        return &BAD_AGENT;
    *params = (NavCrowdParams){.radius = settings->radius,
                               .height = settings->height,
                               .speed = settings->speed,
                               .acceleration = settings->acceleration,
                               .stopping_distance = settings->stopping_distance,
                               .separation = settings->separation,
                               .neighbour_range = NAV_NEIGHBOUR_RADII * settings->radius,
                               .shortcut_range = NAV_SHORTCUT_RADII * settings->radius,
                               .avoidance = (unsigned)settings->avoidance,
                               .brakes = settings->auto_braking,
                               .repaths = settings->auto_repath};
    return nav_filter_from_public(&settings->filter, &params->filter);
}

const NavrefError *navref_crowd_add(NavrefCrowd *crowd, const NavrefAgentSettings *settings,
                                    NavrefPoint position, size_t *agent)
{
    Slot slot = {.use = SLOT_AGENT};
    const NavProblem *problem =
        find_room(crowd, position, settings->radius, settings->height, agent);
    if (!problem)
        problem = read_settings(settings, &slot.params);
    if (!problem)
        problem = nav_crowd_place(crowd->inner, (uint32_t)*agent, &slot.params,
                                  nav_from_public(position), (NavVec){0});
    if (!problem)
        crowd->slots[*agent] = slot;
    return problem;
}

const NavrefError *navref_crowd_add_post(NavrefCrowd *crowd, NavrefPoint base, float radius,
                                         float height, size_t *post)
{
    const NavProblem *problem = find_room(crowd, base, radius, height, post);
    if (problem)
        return problem;
    nav_crowd_place_post(crowd->inner, (uint32_t)*post, nav_from_public(base), radius, height);
    crowd->slots[*post] = (Slot){.use = SLOT_POST};
    return NULL;
}

void navref_crowd_remove(NavrefCrowd *crowd, size_t agent)
{
    if (agent >= crowd->capacity)
        return;
    nav_crowd_remove(crowd->inner, (uint32_t)agent);
    crowd->slots[agent].use = SLOT_FREE;
}

static const NavProblem *check_order(const NavrefCrowd *crowd, size_t agent, NavrefPoint point)
{
    static const NavProblem NO_AGENT = {"the crowd has no agent of that number",
                                        "use the number that navref_crowd_add gave"};
    if (agent >= crowd->capacity || crowd->slots[agent].use != SLOT_AGENT)
        return &NO_AGENT;
    return nav_public_fits(point) ? NULL : &NAV_BAD_POINT;
}

const NavrefError *navref_crowd_set_goal(NavrefCrowd *crowd, size_t agent, NavrefPoint goal)
{
    const NavProblem *problem = check_order(crowd, agent, goal);
    if (problem)
        return problem;
    nav_crowd_send(crowd->inner, (uint32_t)agent, nav_from_public(goal));
    crowd->slots[agent].goal_is_new = true;
    return NULL;
}

const NavrefError *navref_crowd_warp(NavrefCrowd *crowd, size_t agent, NavrefPoint position)
{
    const NavProblem *problem = check_order(crowd, agent, position);
    if (!problem)
        problem = nav_crowd_place(crowd->inner, (uint32_t)agent, &crowd->slots[agent].params,
                                  nav_from_public(position), (NavVec){0});
    if (!problem)
        crowd->slots[agent].goal_is_new = false;
    return problem;
}

const NavrefError *navref_crowd_move(NavrefCrowd *crowd, size_t agent, NavrefPoint offset)
{
    const NavProblem *problem = check_order(crowd, agent, offset);
    if (!problem)
        nav_crowd_move(crowd->inner, (uint32_t)agent, nav_from_public(offset));
    return problem;
}

const NavrefError *navref_crowd_step(NavrefCrowd *crowd, float seconds)
{
    static const NavProblem BAD_STEP = {"a step is not from 0 to 1 s",
                                        "give seconds, and take several steps for a longer time"};
    if (!nav_is_within(seconds, 0, 1))
        return &BAD_STEP;
    if (seconds == 0)
        return NULL;
    nav_crowd_step(crowd->inner, seconds);
    for (size_t i = 0; i < crowd->capacity; i++)
        crowd->slots[i].goal_is_new = false;
    return NULL;
}

NavrefAgent navref_crowd_agent(const NavrefCrowd *crowd, size_t agent)
{
    static const NavrefAgentState STATES[] = {
        [NAV_CROWD_IDLE] = NAVREF_AGENT_IDLE,       [NAV_CROWD_PLANNING] = NAVREF_AGENT_PLANNING,
        [NAV_CROWD_WALKING] = NAVREF_AGENT_WALKING, [NAV_CROWD_ON_LINK] = NAVREF_AGENT_ON_LINK,
        [NAV_CROWD_ARRIVED] = NAVREF_AGENT_ARRIVED, [NAV_CROWD_OFF_MESH] = NAVREF_AGENT_OFF_MESH};
    if (agent >= crowd->capacity || crowd->slots[agent].use == SLOT_FREE)
        return (NavrefAgent){.state = NAVREF_AGENT_ABSENT};
    NavCrowdView view = nav_crowd_view(crowd->inner, (uint32_t)agent);
    // It has not arrived at a goal that it has only just been given.
    bool rests = view.state == NAV_CROWD_IDLE || view.state == NAV_CROWD_ARRIVED;
    if (rests && crowd->slots[agent].goal_is_new)
        view = (NavCrowdView){NAV_CROWD_PLANNING, false, view.position, view.velocity};
    return (NavrefAgent){STATES[view.state], view.lacks_path, nav_to_public(view.position),
                         nav_to_public(view.velocity)};
}
