// The Approach action: from near a ladder's end to holding it.
#include "navref/nextbot/ladder.h"

static const double APPROACH_SECONDS = 3;
static const float LINE_UP_SHARE = 0.8f; // of the present distance
static const float NEAREST_LINE_UP = 10; // u from the entry end
static const float FURTHEST_LINE_UP = 100;
static const float HANG_CLEARANCE = 2;     // u between the hull and the face
static const float STANDING_CLEARANCE = 4; // u, likewise, under a hanging foot

static void start_clocks(Nextbot *bot)
{
    bot->action.ends = nextbot_now(bot) + APPROACH_SECONDS;
    nav_nextbot_choose_way_over_top(bot);
}

void nav_nextbot_begin_approach(Nextbot *bot, LadderWay way)
{
    bot->action = (LadderAction){.kind = ACTION_APPROACH, .way = way};
    NEXTBOT_NARRATE(bot, NULL, "approaches ladder %u, to go %s", way.ladder->id,
                    way.up ? "up" : "down");
    start_clocks(bot);
}

void nav_nextbot_mount(Nextbot *bot)
{
    bot->player.velocity = (NavVec){0, 0, 0};
    nav_nextbot_begin_climb(bot, bot->action.way);
}

// Heads for the ladder's normal through the entry end, on the bot's own side.
static void line_up(Nextbot *bot, float range)
{
    LadderWay way = bot->action.way;
    float distance = nav_clamp(LINE_UP_SHARE * range, NEAREST_LINE_UP, FURTHEST_LINE_UP);
    bool behind = ladder_depth(way.ladder, bot->player.position) < 0;
    nav_nextbot_approach(
        bot, nav_along(ladder_entry(way), way.ladder->normal, behind ? -distance : distance));
}

static void close_in(Nextbot *bot)
{
    LadderWay way = bot->action.way;
    NavVec feet = bot->player.position, entry = ladder_entry(way);
    float range = nav_distance_across(feet, entry);
    if (range >= LADDER_MOUNT_RANGE) {
        line_up(bot, range);
        return;
    }
    // No key is pressed on the update that mounts, so the locomotor's letting go is a fall.
    if (nextbot_is_on_ladder(bot)) {
        nav_nextbot_mount(bot);
        return;
    }
    nav_nextbot_approach(bot, entry);
    if (!way.up || ladder_is_lined_up(way.ladder, feet))
        bot->keys |= KEY_FORWARD;
}

// From on top no press takes a bot down, so it goes to where a descending bot hangs.
static void descend_from_in_front(Nextbot *bot)
{
    const NavLadder *ladder = bot->action.way.ladder;
    const NavAgent *body = &bot->agent->base;
    NavVec feet = bot->player.position;
    NavVec hang = nav_along(ladder->top, ladder->normal, body->width / 2 + HANG_CLEARANCE);
    float on_top = ladder->top.z - (nextbot_is_grounded(bot) ? body->step_height : 0);
    nextbot_ladder_look(bot, ladder->bottom);
    if (feet.z < on_top)
        close_in(bot);
    else if (ladder_depth(ladder, feet) > 0 &&
             nav_distance_across(feet, hang) >= LADDER_MOUNT_RANGE)
        line_up(bot, nav_distance_across(feet, ladder->top));
    else
        nav_nextbot_approach(bot, hang);
}

// Under a hanging foot a crouched hull fits, but can neither stand nor touch the face.
static bool makes_room_to_stand(Nextbot *bot)
{
    const NavLadder *ladder = bot->action.way.ladder;
    const NavAgent *body = &bot->agent->base;
    NavVec feet = bot->player.position;
    if (!bot->action.way.up || ladder->bottom.z - feet.z <= body->step_height ||
        !bot->player.crouched || !nextbot_is_grounded(bot) ||
        !nextbot_uses_fix(bot, NAV_FIX_STAND_BELOW_FOOT))
        return false;
    bot->locomotor.duck_ends = 0;
    float clear = body->width / 2 + STANDING_CLEARANCE;
    NavVec spot = nav_along(ladder->bottom, ladder->normal, clear);
    if (ladder_depth(ladder, feet) < clear || nav_distance_across(feet, spot) > LADDER_MOUNT_RANGE)
        nav_nextbot_approach(bot, spot);
    return true;
}

static bool gives_up(Nextbot *bot)
{
    LadderWay way = bot->action.way;
    NavVec feet = bot->player.position;
    if (nextbot_now(bot) >= bot->action.ends) {
        NEXTBOT_NARRATE(bot, NULL, "has not mounted ladder %u in time", way.ladder->id);
        nav_trial_report_event(bot->trial, bot->shared, NAV_EVENT_LADDER_TIMEOUT);
        return true;
    }
    if (nav_distance(feet, ladder_exit(way)) >= nav_distance(feet, ladder_entry(way)))
        return false;
    NEXTBOT_NARRATE(bot, NULL, "ends its approach, being nearer the ladder's other end");
    return true;
}

void nav_nextbot_run_approach(Nextbot *bot)
{
    LadderAction *action = &bot->action;
    if (bot->shared->frozen && nextbot_uses_fix(bot, NAV_FIX_WAIT_OUT_FREEZE)) {
        start_clocks(bot);
    } else if (gives_up(bot)) {
        action->kind = ACTION_NONE;
    } else if (action->approach.over_top) {
        nav_nextbot_back_over_top(bot);
    } else if (!action->way.up && nextbot_uses_fix(bot, NAV_FIX_MOUNT_FROM_FRONT)) {
        descend_from_in_front(bot);
    } else {
        nextbot_ladder_look(bot, nav_at_height(ladder_entry(action->way), nextbot_eye(bot).z));
        if (!makes_room_to_stand(bot))
            close_in(bot);
    }
}
