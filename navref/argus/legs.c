// The bot's own imitation of a player's movement, on top of a monster's steps.
#include "navref/argus/bot.h"

static const float FRICTION = 4;     // per s
static const float STOP_SPEED = 100; // u/s

static void accelerate(ArgusBot *bot, float most_speed)
{
    NavVec direction = argus_direction(bot->heading);
    float lacking = most_speed - nav_dot(bot->body.velocity, direction);
    float most_gain = NAV_ARGUS_ACCELERATION * bot->agent->speed * bot->frame_seconds;
    bot->body.velocity = nav_along(bot->body.velocity, direction, nav_clamp(lacking, 0, most_gain));
}

static void rub(ArgusBot *bot)
{
    NavVec velocity = nav_at_height(bot->body.velocity, 0);
    float speed = nav_length(velocity);
    float left = speed - bot->frame_seconds * FRICTION * nav_max(speed, STOP_SPEED);
    bot->body.velocity = nav_scale(velocity, left > 0 ? left / speed : 0);
}

static void take_step(ArgusBot *bot)
{
    NavQuakeBody *body = &bot->body;
    float speed = nav_length(body->velocity), heading = truncf(argus_bearing(body->velocity));
    bool deflected = nav_argus_deflect(bot, &heading);
    if (deflected)
        body->velocity = nav_scale(argus_direction(heading), speed);
    NavVec step = nav_scale(argus_direction(heading), speed * bot->frame_seconds);
    if (nav_quake_walk(&bot->space, body, step, false))
        return;
    if (!deflected && argus_has_fix(bot, NAV_FIX_GRATING) &&
        nav_quake_walk(&bot->space, body, step, true))
        nav_trial_report_fix(bot->trial, bot->public, NAV_FIX_GRATING);
    else
        body->on_ground = false; // so that the engine slides it along the obstacle
}

void nav_argus_move(ArgusBot *bot)
{
    NavQuakeBody *body = &bot->body;
    if (!body->on_ground) {
        accelerate(bot, bot->stands ? 0 : NAV_ARGUS_AIR_SPEED);
    } else if (bot->wants_jump) {
        body->velocity.z = bot->agent->jump_speed;
        body->on_ground = false;
        nav_trial_report_event(bot->trial, bot->public, "jump");
    } else if (bot->stands) {
        body->velocity = (NavVec){0, 0, 0};
        body->on_ground = false; // the floor may have moved away
    } else {
        rub(bot);
        accelerate(bot, bot->agent->speed);
        take_step(bot);
    }
    if (!body->on_ground)
        nav_quake_fall(&bot->space, body, bot->frame_seconds);
}
