#include "navref/walker/body.h"

#include "navref/walker/walker.h"

static const float FLOOR_SNAP = NAV_METRES(0.1);
static const float LEAST_MOVE = 0.001f; // u

enum { MOST_SLIDES = 6 };

typedef struct {
    const NavTrial *trial;
    const NavBot *bot;
    const NavWalkerAgent *agent;
    float floor_normal_z; // the least that it can stand on
} Mover;

static Mover mover_of(const NavTrial *trial, const NavBot *bot)
{
    const NavWalkerAgent *agent = (const NavWalkerAgent *)bot->setup->agent;
    return (Mover){trial, bot, agent, nav_cos(agent->floor_angle * NAV_RADIANS_PER_DEGREE)};
}

static NavTrace sweep(const Mover *mover, NavVec from, NavVec offset)
{
    const NavTrial *trial = mover->trial;
    NavBox hull = nav_agent_hull(&mover->agent->base, false);
    NavVec to = nav_add(from, offset);
    NavTrace trace = nav_level_trace(trial->level, hull, from, to);
    for (const NavBot *other = trial->bots; other < trial->bots + trial->bot_count; other++) {
        if (other == mover->bot || !other->present)
            continue;
        NavTrace met = nav_trace_box(nav_bot_bounds(other), hull, from, to);
        if (!met.start_solid)
            nav_trace_merge(&trace, &met);
    }
    return trace;
}

static bool is_floor(const Mover *mover, const NavTrace *trace)
{
    return trace->fraction < 1 && trace->normal.z >= mover->floor_normal_z;
}

// A slope that is too steep to stand on counts as an upright wall, so it cannot be climbed.
static NavVec slide(const Mover *mover, NavVec from, NavVec offset)
{
    float head_on = nav_cos(mover->agent->least_slide_angle * NAV_RADIANS_PER_DEGREE);
    NavVec intent = nav_unit(nav_at_height(offset, 0));
    for (int i = 0; i < MOST_SLIDES && nav_length(offset) > LEAST_MOVE; i++) {
        NavTrace trace = sweep(mover, from, offset);
        NavVec normal = trace.normal;
        from = trace.end;
        if (trace.fraction == 1 || trace.all_solid)
            break;
        if (fabsf(normal.z) < mover->floor_normal_z && offset.z >= 0) {
            normal = nav_unit(nav_at_height(normal, 0));
            if (-nav_dot(intent, normal) > head_on)
                offset = (NavVec){0, 0, offset.z};
        }
        offset = nav_scale(offset, 1 - trace.fraction);
        offset = nav_along(offset, normal, -nav_dot(offset, normal));
        if (nav_dot(offset, intent) < 0 && offset.z >= 0)
            break;
    }
    return from;
}

// The better of walking on, and of rising a step first.
static NavVec walk(const Mover *mover, NavVec from, NavVec offset)
{
    NavVec level = slide(mover, from, offset), goal = nav_add(from, offset);
    float step = mover->agent->base.step_height;
    if (step == 0 || nav_distance_across(level, goal) <= LEAST_MOVE)
        return level;
    NavVec raised = slide(mover, sweep(mover, from, (NavVec){0, 0, step}).end, offset);
    NavTrace down = sweep(mover, raised, (NavVec){0, 0, from.z - raised.z - NAV_TRACE_GAP});
    bool gains = nav_distance_across(raised, goal) + LEAST_MOVE < nav_distance_across(level, goal);
    return gains && is_floor(mover, &down) ? down.end : level;
}

static void snap_to_floor(const Mover *mover, NavBody *body, float reach)
{
    NavTrace down = sweep(mover, body->position, (NavVec){0, 0, -reach});
    body->move = is_floor(mover, &down) ? NAV_MOVE_WALK : NAV_MOVE_AIR;
    if (body->move == NAV_MOVE_WALK) {
        body->position = down.end;
        body->velocity.z = 0;
    }
}

void nav_walker_settle(const NavTrial *trial, NavBot *bot)
{
    Mover mover = mover_of(trial, bot);
    bot->body.crouched = false;
    snap_to_floor(&mover, &bot->body, FLOOR_SNAP);
}

void nav_walker_move(const NavTrial *trial, NavBot *bot, NavVec wish)
{
    Mover mover = mover_of(trial, bot);
    NavBody *body = &bot->body;
    float seconds = trial->setup->follower->tick_seconds;
    bool grounded = body->move == NAV_MOVE_WALK;
    float rise = grounded ? nav_max(wish.z, 0) : body->velocity.z - mover.agent->gravity * seconds;
    NavVec from = body->position, across = nav_scale(nav_at_height(wish, 0), seconds);
    NavVec moved = grounded ? walk(&mover, from, across) : slide(&mover, from, across);
    body->position = slide(&mover, moved, (NavVec){0, 0, rise * seconds});
    if (rise > 0 && body->position.z - moved.z < rise * seconds / 2)
        rise = 0; // a ceiling
    body->velocity = nav_at_height(nav_scale(nav_sub(body->position, from), 1 / seconds), rise);
    if (rise > 0)
        body->move = NAV_MOVE_AIR;
    else
        snap_to_floor(&mover, body, grounded ? FLOOR_SNAP : 2 * NAV_TRACE_GAP);
    if (nav_length_across(wish) > 0)
        body->yaw = nav_atan2(wish.y, wish.x) * NAV_DEGREES_PER_RADIAN;
}
