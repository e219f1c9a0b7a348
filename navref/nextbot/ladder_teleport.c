// A climb whose way up is blocked begins with a teleport to in front of the ladder.
#include "navref/nextbot/ladder.h"

static const float HEADROOM_WANTED = 100; // u
static const float CLEARANCE = 2;         // u between the hull and the ladder
static const float FURTHEST_SLIDE = 16;   // u toward the face
static const float RESTING_GAP = 1;       // u

static NavTrace sweep_hull(Nextbot *bot, NavVec from, NavVec to)
{
    NavBox hull = nav_agent_hull(&bot->agent->base, bot->player.crouched);
    return nextbot_sweep(&bot->senses, hull, from, to);
}

// The hull never turns, so against a turned ladder a corner leads. False when there is no room.
static bool find_clear_spot(Nextbot *bot, const NavLadder *ladder, NavVec *spot)
{
    const NavAgent *body = &bot->agent->base;
    NavVec normal = ladder->normal;
    float reach = body->width / 2 * (fabsf(normal.x) + fabsf(normal.y));
    *spot = nav_along(ladder_beside(ladder, bot->player.position), normal, reach + CLEARANCE);

    NavTrace down = sweep_hull(bot, nav_raised(*spot, body->step_height), *spot);
    if (!down.start_solid)
        *spot = down.end;
    NavTrace in = sweep_hull(bot, *spot, nav_along(*spot, normal, -FURTHEST_SLIDE));
    if (!in.start_solid && in.fraction < 1)
        *spot = nav_along(in.end, normal, RESTING_GAP);
    return !sweep_hull(bot, *spot, *spot).start_solid;
}

void nav_nextbot_teleport_if_blocked(Nextbot *bot, const NavLadder *ladder)
{
    NavVec feet = bot->player.position;
    float rise = nav_clamp(ladder->top.z - feet.z, 0, HEADROOM_WANTED);
    if (sweep_hull(bot, feet, nav_raised(feet, rise)).fraction == 1)
        return;

    // Stock neither tests the spot nor turns the view.
    NavVec spot = nav_along(ladder_beside(ladder, feet), ladder->normal,
                            bot->agent->base.width / 2 + CLEARANCE);
    if (nextbot_uses_fix(bot, NAV_FIX_SAFE_TELEPORT) && !find_clear_spot(bot, ladder, &spot))
        return;
    NEXTBOT_NARRATE(bot, &spot, "finds its way up blocked, and teleports to");
    bot->player.position = spot;
    bot->player.velocity = (NavVec){0, 0, 0};
    nav_nextbot_reset_locomotor(bot);
    if (nextbot_uses_fix(bot, NAV_FIX_TELEPORT_TURNS_VIEW)) {
        float yaw = nav_atan2(-ladder->normal.y, -ladder->normal.x) / NAV_RADIANS_PER_DEGREE;
        nav_nextbot_view_reset(&bot->view, yaw, 0);
    }
}
