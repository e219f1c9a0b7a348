// The path follower at a ladder waypoint. It seldom gets an update there, since an action takes
// over first, so most climbs are made without the locomotor knowing.
#include "navref/nextbot/ladder.h"

static const float HAND_OVER_RANGE = 100; // u from the entry end
static const float LINE_UP_RANGE = 50;    // u across from the foot
static const float DESCENT_NOTICE = 50;   // u across from the top
static const float CIRCLING_STRIDE = 10;  // u sideways
static const float LOOK_OFFSET = 50;      // u from the ladder's plane
static const float LOOK_UP_SECONDS = 2, LOOK_DOWN_SECONDS = 1;

static void pass_waypoint(Nextbot *bot)
{
    if (nextbot_after(bot, nextbot_goal(bot)))
        bot->following.goal++;
    else
        bot->path.count = 0;
}

static void look_along(Nextbot *bot, LadderWay way)
{
    NavVec end =
        nav_along(ladder_exit(way), way.ladder->normal, way.up ? -LOOK_OFFSET : LOOK_OFFSET);
    nav_nextbot_view_request(&bot->view, nav_raised(end, bot->agent->base.crouch_height), LOOK_HIGH,
                             way.up ? LOOK_UP_SECONDS : LOOK_DOWN_SECONDS, nextbot_now(bot));
}

static void circle_to_the_front(Nextbot *bot, const NavLadder *ladder)
{
    NavVec outward = nav_heading(ladder->bottom, bot->player.position);
    NavVec around = {-outward.y, outward.x, 0};
    float radius = LADDER_MOUNT_RANGE * (2 - nav_max(nav_dot(outward, ladder->normal), 0));
    float stride = nav_dot(around, ladder->normal) < 0 ? -CIRCLING_STRIDE : CIRCLING_STRIDE;
    nav_nextbot_approach(bot,
                         nav_along(nav_along(ladder->bottom, outward, radius), around, stride));
}

static bool follow_up(Nextbot *bot, LadderWay way)
{
    NavVec feet = bot->player.position;
    if (feet.z > way.ladder->top.z - bot->agent->base.step_height) {
        pass_waypoint(bot);
        return !bot->path.count;
    }
    look_along(bot, way);
    float range = nav_distance_across(feet, way.ladder->bottom);
    if (range >= LINE_UP_RANGE)
        return false;
    if (!ladder_is_lined_up(way.ladder, feet)) {
        circle_to_the_front(bot, way.ladder);
        return true;
    }
    nav_nextbot_approach(bot, way.ladder->bottom);
    if (range < LADDER_MOUNT_RANGE)
        nav_nextbot_claim_ladder(bot, way, nextbot_goal(bot)->area);
    return true;
}

static bool follow_down(Nextbot *bot, LadderWay way)
{
    const NavAgent *body = &bot->agent->base;
    NavVec feet = bot->player.position;
    if (feet.z >= way.ladder->bottom.z + body->step_height) {
        look_along(bot, way);
        NavVec mount = nav_along(way.ladder->top, way.ladder->normal, body->width / 2);
        if (nav_distance_across(feet, mount) >= LADDER_MOUNT_RANGE && !nextbot_is_on_ladder(bot))
            return false;
        nav_nextbot_claim_ladder(bot, way, nextbot_goal(bot)->area);
    }
    pass_waypoint(bot);
    return true;
}

// A bot that a ladder has grabbed on its way to that ladder's top goes straight on down.
static void skip_to_a_coming_descent(Nextbot *bot)
{
    NavVec feet = bot->player.position;
    float jump = bot->agent->max_jump;
    for (const Waypoint *next = nextbot_goal(bot); next; next = nextbot_after(bot, next)) {
        if (next->kind != WAYPOINT_LADDER_DOWN)
            continue;
        const NavLadder *ladder = nextbot_waypoint_way(bot, next).ladder;
        if (ladder->length > jump && fabsf(ladder->top.z - feet.z) < jump &&
            nav_distance_across(feet, ladder->top) < DESCENT_NOTICE) {
            bot->following.goal = (uint32_t)(next - bot->path.points);
            return;
        }
    }
}

bool nav_nextbot_follow_ladder(Nextbot *bot)
{
    if (bot->locomotor.claim.state != CLAIM_NONE)
        return true;
    // One that starts on its ladder is already climbing, so it goes straight to the hand-over.
    if (bot->placed_on_ladder && bot->path.points[1].ladder != NAV_NONE) {
        bot->following.goal = 1;
        return true;
    }
    if (bot->following.goal > 0 && nextbot_goal(bot)->ladder == NAV_NONE &&
        nextbot_is_on_ladder(bot))
        skip_to_a_coming_descent(bot);
    if (nextbot_goal(bot)->ladder == NAV_NONE)
        return false;
    LadderWay way = nextbot_waypoint_way(bot, nextbot_goal(bot));
    return way.up ? follow_up(bot, way) : follow_down(bot, way);
}

void nav_nextbot_hand_over_to_ladder(Nextbot *bot)
{
    if (!bot->agent->neo_rules || !bot->path.count || nextbot_goal(bot)->ladder == NAV_NONE)
        return;
    LadderWay way = nextbot_waypoint_way(bot, nextbot_goal(bot));
    if (nextbot_is_on_ladder(bot))
        nav_nextbot_begin_climb(bot, way);
    else if (nav_distance(bot->player.position, ladder_entry(way)) < HAND_OVER_RANGE)
        nav_nextbot_begin_approach(bot, way);
}
