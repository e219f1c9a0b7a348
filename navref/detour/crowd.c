// What engines add to Detour's crowd: stopping, braking, re-pathing, and coming back onto the mesh.
#include "navref/detour/live.h"

#include <stdlib.h>

static const float AT_THE_GOAL = 0.1f; // m, for an agent with no stopping distance
static const float BRAKING_RADII = 2;  // from its goal, at which Detour slows an agent down

enum { ABSENT = -1 };

typedef struct {
    int agent; // Detour's index for it, or ABSENT
    bool is_post, has_goal;
    bool must_plan, rushing;
    NavCrowdParams params;
    uint32_t pass;
    NavVec wanted;    // the goal as it was given
    NavFoothold goal; // and as the mesh has it
    NavCrowdView view;
} Member;

struct NavCrowd {
    NavSurface *surface;
    const NavBridge *bridge;
    dtCrowd *native;
    dtNavMeshQuery *query;
    uint64_t revision; // of the surface, at the last step
    NavPass passes[NAV_FILTER_BITS];
    uint32_t pass_count, capacity;
    Member members[];
};

NavCrowd *nav_crowd_new(NavSurface *surface, uint32_t capacity, float largest_radius)
{
    NavCrowd *crowd = calloc(1, sizeof *crowd + capacity * sizeof *crowd->members);
    if (!crowd)
        return NULL;
    crowd->surface = surface;
    crowd->bridge = surface->bridge;
    crowd->capacity = capacity;
    crowd->native = crowd->bridge->crowd_new(surface->mesh, capacity, largest_radius);
    crowd->query = crowd->bridge->query_new(surface->mesh);
    for (uint32_t i = 0; i < capacity; i++)
        crowd->members[i].agent = ABSENT;
    if (crowd->native && crowd->query)
        return crowd;
    nav_crowd_free(crowd);
    return NULL;
}

void nav_crowd_free(NavCrowd *crowd)
{
    if (!crowd)
        return;
    for (uint32_t i = 0; i < crowd->pass_count; i++)
        nav_surface_release(crowd->surface, &crowd->passes[i]);
    crowd->bridge->crowd_free(crowd->native);
    crowd->bridge->query_free(crowd->query);
    free(crowd);
}

static bool same_passes(const NavPass *a, const NavPass *b)
{
    bool same = a->flag == b->flag;
    for (int i = 0; i < NAV_AREA_TYPE_COUNT; i++)
        same &= a->costs[i] == b->costs[i];
    return same;
}

static const NavProblem *choose_pass(NavCrowd *crowd, const NavFilter *filter, uint32_t *index)
{
    static const NavProblem TOO_MANY = {"a crowd's agents may have 16 different masks and costs",
                                        "let some agents share theirs"};
    NavPass pass;
    const NavProblem *problem = nav_surface_lock_with(crowd->surface, filter, true, &pass);
    if (problem)
        return problem;
    nav_unlock(&crowd->surface->lock);
    for (*index = 0; *index < crowd->pass_count && !same_passes(&crowd->passes[*index], &pass);)
        ++*index;
    if (*index < crowd->pass_count || *index == NAV_FILTER_BITS) {
        nav_surface_release(crowd->surface, &pass);
        return *index == NAV_FILTER_BITS ? &TOO_MANY : NULL;
    }
    crowd->passes[crowd->pass_count++] = pass;
    crowd->bridge->crowd_set_pass(crowd->native, *index, &pass);
    return NULL;
}

void nav_crowd_remove(NavCrowd *crowd, uint32_t index)
{
    if (crowd->members[index].agent != ABSENT)
        crowd->bridge->crowd_remove(crowd->native, crowd->members[index].agent);
    crowd->members[index] = (Member){.agent = ABSENT};
}

static NavFoothold foothold(const NavCrowd *crowd, const Member *member, NavVec point, NavVec reach)
{
    return nav_surface_foothold(crowd->surface, crowd->query, &crowd->passes[member->pass], point,
                                reach);
}

const NavProblem *nav_crowd_place(NavCrowd *crowd, uint32_t index, const NavCrowdParams *params,
                                  NavVec position, NavVec velocity)
{
    static const NavProblem OFF_MESH = {
        "the agent is off the mesh, or on an area that it may not use",
        "place it within 2 m of the mesh"};
    Member member = {.params = *params};
    const NavProblem *problem = choose_pass(crowd, &params->filter, &member.pass);
    if (problem)
        return problem;
    nav_lock_to_read(&crowd->surface->lock);
    NavFoothold at = foothold(crowd, &member, position, NAV_QUERY_REACH);
    if (at.polygon) {
        nav_crowd_remove(crowd, index);
        member.agent = crowd->bridge->crowd_add(crowd->native, params, member.pass, at, velocity);
        member.view = (NavCrowdView){.position = at.point, .velocity = velocity};
        crowd->members[index] = member;
    }
    nav_unlock(&crowd->surface->lock);
    return at.polygon ? NULL : &OFF_MESH;
}

void nav_crowd_place_post(NavCrowd *crowd, uint32_t index, NavVec base, float radius, float height)
{
    NavCrowdParams post = {.radius = radius, .height = height};
    nav_crowd_remove(crowd, index);
    nav_lock_to_read(&crowd->surface->lock);
    int agent =
        crowd->bridge->crowd_add(crowd->native, &post, 0, (NavFoothold){0, base}, (NavVec){0});
    nav_unlock(&crowd->surface->lock);
    crowd->members[index] = (Member){.agent = agent, .is_post = true, .view.position = base};
}

void nav_crowd_send(NavCrowd *crowd, uint32_t index, NavVec goal)
{
    Member *member = &crowd->members[index];
    member->wanted = goal;
    member->has_goal = member->must_plan = true;
}

void nav_crowd_move(NavCrowd *crowd, uint32_t index, NavVec offset)
{
    Member *member = &crowd->members[index];
    if (member->agent == ABSENT)
        return;
    nav_lock_to_read(&crowd->surface->lock);
    crowd->bridge->crowd_move(crowd->native, member->agent, crowd->query, offset);
    nav_unlock(&crowd->surface->lock);
    member->view.position = crowd->bridge->crowd_read(crowd->native, member->agent).position;
}

// Detour never looks at an agent again once the floor has gone from under it.
static void bring_back(NavCrowd *crowd, Member *member)
{
    float radius = member->params.radius;
    NavFoothold at = foothold(crowd, member, member->view.position,
                              (NavVec){radius, member->params.height, radius});
    if (!at.polygon)
        return;
    crowd->bridge->crowd_remove(crowd->native, member->agent);
    member->agent =
        crowd->bridge->crowd_add(crowd->native, &member->params, member->pass, at, (NavVec){0});
    member->view.state = NAV_CROWD_IDLE;
    member->must_plan = member->has_goal;
}

static void prepare(NavCrowd *crowd, Member *member, bool surface_changed)
{
    if (member->view.state == NAV_CROWD_OFF_MESH && surface_changed)
        bring_back(crowd, member);
    member->must_plan |= surface_changed && member->has_goal && member->params.repaths;
    if (!member->must_plan || member->view.state == NAV_CROWD_ON_LINK)
        return;
    member->goal = foothold(crowd, member, member->wanted, NAV_QUERY_REACH);
    crowd->bridge->crowd_send(crowd->native, member->agent, member->goal);
    member->must_plan = member->rushing = false;
    member->view.lacks_path = !member->goal.polygon;
    member->view.state = NAV_CROWD_PLANNING;
}

static void stop(NavCrowd *crowd, Member *member, NavCrowdState state)
{
    crowd->bridge->crowd_send(crowd->native, member->agent, (NavFoothold){0});
    member->has_goal = member->rushing = false;
    member->view.state = state;
}

static void finish_path(NavCrowd *crowd, Member *member, float seconds)
{
    const NavCrowdParams *params = &member->params;
    NavVec left = nav_sub(member->goal.point, member->view.position);
    left.y = 0;
    float distance = nav_length(left), stride = nav_length(member->view.velocity) * seconds;
    if (distance <= nav_max(params->stopping_distance, nav_max(AT_THE_GOAL, stride))) {
        stop(crowd, member, NAV_CROWD_ARRIVED);
    } else if (!params->brakes && distance <= BRAKING_RADII * params->radius + stride) {
        member->rushing = true;
        crowd->bridge->crowd_drive(crowd->native, member->agent,
                                   nav_scale(left, params->speed / distance));
    }
}

static void review(NavCrowd *crowd, Member *member, float seconds)
{
    NavCrowdReading now = crowd->bridge->crowd_read(crowd->native, member->agent);
    NavCrowdView *view = &member->view;
    view->position = now.position;
    view->velocity = now.valid ? now.velocity : (NavVec){0};
    if (!now.valid || now.on_link) {
        view->state = now.valid ? NAV_CROWD_ON_LINK : NAV_CROWD_OFF_MESH;
        view->lacks_path |= !now.valid;
    } else if (member->has_goal && now.replanning && !member->params.repaths) {
        stop(crowd, member, NAV_CROWD_IDLE);
        view->lacks_path = true;
    } else if (now.planning) {
        view->state = NAV_CROWD_PLANNING;
    } else if (now.has_path || member->rushing) {
        view->state = NAV_CROWD_WALKING;
        view->lacks_path = now.ends_short;
        if (member->rushing || (now.end_in_sight && !now.ends_short))
            finish_path(crowd, member, seconds);
    } else if (view->state != NAV_CROWD_ARRIVED) {
        view->state = NAV_CROWD_IDLE;
        view->lacks_path |= member->has_goal;
    }
}

void nav_crowd_step(NavCrowd *crowd, float seconds)
{
    Member *end = crowd->members + crowd->capacity;
    nav_lock_to_read(&crowd->surface->lock);
    bool changed = crowd->revision != crowd->surface->revision;
    crowd->revision = crowd->surface->revision;
    for (Member *member = crowd->members; member < end; member++)
        if (member->agent != ABSENT && !member->is_post)
            prepare(crowd, member, changed);
    crowd->bridge->crowd_step(crowd->native, seconds);
    for (Member *member = crowd->members; member < end; member++)
        if (member->agent != ABSENT && !member->is_post)
            review(crowd, member, seconds);
    nav_unlock(&crowd->surface->lock);
}

NavCrowdView nav_crowd_view(const NavCrowd *crowd, uint32_t index)
{
    return crowd->members[index].view;
}
