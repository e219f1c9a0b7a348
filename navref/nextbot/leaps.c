// When to jump up a ledge or across a gap.
#include "navref/nextbot/bot.h"

static const float CLIMB_NOTICE = 75; // u along the path
static const float GAP_NOTICE = 64;
static const float WALL_RANGE_SHORTFALL = 1; // u under the hull's width
static const float LIFT = 0.1f;              // u; keeps a sweep off a surface of just that height
static const float LAUNCH_RANGE = 25;        // u across from a climb waypoint
static const uint32_t MOST_CAP_JUMPS = 3;

// A waypoint of `kind` that was just passed, or lies within `range` along the path; else NULL.
static const Waypoint *coming(const Nextbot *bot, WaypointKind kind, float range)
{
    const Waypoint *waypoint = nextbot_goal(bot);
    if (waypoint[-1].kind == kind)
        return waypoint - 1;
    float distance = nav_distance(bot->player.position, waypoint->position);
    for (; waypoint && distance < range; waypoint = nextbot_after(bot, waypoint)) {
        if (waypoint->kind == kind)
            return waypoint;
        distance += waypoint->length;
    }
    return NULL;
}

typedef struct {
    NavVec feet, heading;
    float depth;  // u that the hull must get past the wall
    float height; // of the planned ledge, or NAN
} LedgeQuery;

// Whether the hull, crouched at `height` above the feet, gets onto a floor past the wall. `ledge`
// gets that floor's edge.
static bool try_ledge(Nextbot *bot, const LedgeQuery *query, float wall, float height,
                      NavVec *ledge)
{
    const NavAgent *body = &bot->agent->base;
    NavBox hull = nav_agent_hull(body, true);
    float reach = nav_max(body->width - WALL_RANGE_SHORTFALL, wall + query->depth + LIFT);
    NavVec from = nav_raised(query->feet, height);
    NavTrace over = nextbot_sweep(&bot->senses, hull, from, nav_along(from, query->heading, reach));
    if (over.start_solid || over.fraction * reach - wall <= query->depth)
        return false;
    NavTrace down =
        nextbot_sweep(&bot->senses, hull, over.end, nav_raised(over.end, -body->step_height / 2));
    *ledge = nav_at_height(nav_along(from, query->heading, wall + body->width / 2), down.end.z);
    return down.fraction < 1 && down.normal.z >= NAV_GROUND_NORMAL_Z &&
           !(fabsf(down.end.z - query->height) > body->crouch_height);
}

// How high a jump can go. Under an overhang the bot backs the query off, and tries again.
static float find_headroom(Nextbot *bot, LedgeQuery *query)
{
    const NavNextbotAgent *agent = bot->agent;
    NavBox box = nav_nextbot_probe_box(agent, agent->base.width);
    NavVec feet = query->feet, back = nav_along(feet, query->heading, -agent->base.width / 4);
    NavTrace up = nextbot_sweep(&bot->senses, box, feet, nav_raised(feet, agent->max_jump));
    if (!nav_trace_is_clear(up)) {
        NavTrace again = nextbot_sweep(&bot->senses, box, back, nav_raised(back, agent->max_jump));
        if (!again.start_solid && again.fraction > up.fraction) {
            query->feet = back;
            up = again;
        }
    }
    return up.fraction * agent->max_jump;
}

static bool find_ledge(Nextbot *bot, LedgeQuery *query, NavVec *ledge)
{
    const NavNextbotAgent *agent = bot->agent;
    float step = agent->base.step_height, range = agent->base.width - WALL_RANGE_SHORTFALL;
    float headroom = find_headroom(bot, query);
    if (headroom <= step + LIFT)
        return false;
    NavBox probe = nav_nextbot_probe_box(agent, agent->base.width);
    probe.max.z = headroom;
    NavTrace wall = nextbot_sweep(&bot->senses, probe, query->feet,
                                  nav_along(query->feet, query->heading, range));
    if (wall.fraction == 1)
        return false;

    for (int rung = 0;; rung++) {
        float height = nav_min(step + LIFT + (float)rung * step / 2, headroom);
        if (try_ledge(bot, query, wall.fraction * range, height, ledge))
            return true;
        if (height == headroom)
            return false;
    }
}

// The search for a ledge looks for a floor beyond a cap this thin.
static bool trusts_wall_cap(Nextbot *bot, const Waypoint *goal)
{
    const NavArea *cap = &bot->trial->level->mesh->areas[goal[1].area];
    Following *following = &bot->following;
    NavVec feet = bot->player.position;
    if (following->cap_goal != following->goal)
        following->cap_jumps = 0;
    following->cap_goal = following->goal;
    if (!cap->ladders_down || following->cap_jumps == MOST_CAP_JUMPS ||
        nav_distance_across(feet, goal->position) >= LAUNCH_RANGE ||
        nextbot_area_depth(cap, nav_heading(feet, cap->center)) >= bot->agent->base.width ||
        !nextbot_uses_fix(bot, NAV_FIX_CLIMB_WALL_CAP))
        return false;
    following->cap_jumps++;
    return true;
}

static bool finds_climb(Nextbot *bot, NavVec *ledge)
{
    const NavMesh *mesh = bot->trial->level->mesh;
    const NavNextbotAgent *agent = bot->agent;
    const Waypoint *goal = nextbot_goal(bot);
    NavVec feet = bot->player.position;
    bool planned = goal->kind == WAYPOINT_CLIMB, stuck = bot->locomotor.monitor.stuck;
    *ledge = planned ? nav_rectangle_closest(mesh, goal[1].area, feet) : goal->position;
    if (agent->trusts_climbs)
        return planned;
    if (planned && trusts_wall_cap(bot, goal))
        return true;
    if (nextbot_area_is(bot, NAV_AREA_STAIRS) ||
        mesh->areas[goal->area].attributes & NAV_AREA_STAIRS ||
        (!stuck && !coming(bot, WAYPOINT_CLIMB, CLIMB_NOTICE)))
        return false;

    // Under the upper area itself, its closest point gives no direction.
    NavVec toward = planned && nav_distance_across(feet, *ledge) == 0 ? goal[1].position : *ledge;
    LedgeQuery query = {feet, nav_heading(feet, toward), agent->base.width / 2, NAN};
    if (planned) {
        query.depth =
            nav_min(query.depth, nextbot_area_depth(&mesh->areas[goal[1].area], query.heading));
        query.height = ledge->z;
    } else if (!stuck) {
        float look_ahead = 2 * (agent->base.width - WALL_RANGE_SHORTFALL);
        if (nav_nextbot_is_passable(&bot->senses, feet, nav_along(feet, query.heading, look_ahead)))
            return false;
    }
    return find_ledge(bot, &query, ledge);
}

// The gap waypoint whose edge the bot has come to, or NULL.
static const Waypoint *gap_underfoot(Nextbot *bot)
{
    const Waypoint *gap = coming(bot, WAYPOINT_GAP, GAP_NOTICE);
    if (!gap)
        return NULL;
    NavVec ahead = nav_along(bot->player.position, gap->forward, bot->agent->base.width / 2);
    return nav_nextbot_is_gap(&bot->senses, ahead) ? gap : NULL;
}

void nav_nextbot_consider_leaps(Nextbot *bot)
{
    if (!nextbot_is_grounded(bot) || nav_nextbot_is_jumping(bot))
        return;
    NavVec ledge;
    if (finds_climb(bot, &ledge)) {
        NEXTBOT_NARRATE(bot, &ledge, "jumps for a ledge at");
        nav_nextbot_leap(bot, LEAP_CLIMB, ledge);
        return;
    }
    const Waypoint *gap = gap_underfoot(bot);
    if (gap) {
        bot->following.goal = (uint32_t)(gap - bot->path.points) + 1;
        NEXTBOT_NARRATE(bot, &gap[1].position, "jumps a gap toward");
        nav_nextbot_leap(bot, LEAP_GAP, gap[1].position);
    }
}
