// The bot's own imitation of a player's movement, on top of a monster's steps.
#include "navref/argus/bot.h"

static const float FRICTION = 4;                        // per s
static const float STOP_SPEED = 100;                    // u/s
static const float LIP_DROP = 120;                      // u
static const float LIP_SLOW = 80, LIP_STEP_SPEED = 240; // u/s
static const float FASTEST_LEAP = 330;                  // u/s
static const double LEAP_PAUSE = 1; // s, after a lip step or a look across a gap

// Each frame of swimming keeps a share of the level speed and adds a stroke; speeds are in u/s.
static const float SWIM_SHARE = 0.8f, STROKE = 60, SURFACING = 120, TREADING = 50,
                   HAULING_OUT = 225;
static const float BANK_REACH = 24, BANK_LOW = 32, BANK_HIGH = 48; // u ahead, and above the feet

static void accelerate(ArgusBot *bot, float most_speed)
{
    NavVec direction = argus_direction(bot->heading);
    float lacking = most_speed - nav_dot(bot->body.velocity, direction);
    float most_gain = NAV_ARGUS_ACCELERATION * bot->agent->speed * bot->server->frame_seconds;
    bot->body.velocity = nav_along(bot->body.velocity, direction, nav_clamp(lacking, 0, most_gain));
}

static void rub(ArgusBot *bot)
{
    NavVec velocity = nav_at_height(bot->body.velocity, 0);
    float speed = nav_length(velocity);
    float left = speed - bot->server->frame_seconds * FRICTION * nav_max(speed, STOP_SPEED);
    bot->body.velocity = nav_scale(velocity, left > 0 ? left / speed : 0);
}

static void jump(ArgusBot *bot)
{
    bot->body.velocity.z = bot->agent->jump_speed;
    bot->body.on_ground = false;
    argus_log(bot, "jump");
}

// With no route to trust, it jumps a gap that it meets at speed, if it would land well.
static bool leaps(ArgusBot *bot, float heading, float speed)
{
    if (bot->mode == MODE_FOLLOWING || argus_is_on_ride(bot) || speed < ARGUS_FAST ||
        speed > FASTEST_LEAP || bot->now < bot->next_leap)
        return false;
    bot->next_leap = bot->now + LEAP_PAUSE;
    return nav_argus_jump_lands(bot, heading);
}

static void take_step(ArgusBot *bot)
{
    NavQuakeBody *body = &bot->body;
    float speed = nav_length(body->velocity), heading = truncf(argus_bearing(body->velocity));
    float ahead = heading;
    bool deflected = nav_argus_deflect(bot, &heading);
    if (deflected && leaps(bot, ahead, speed)) {
        jump(bot);
        return;
    }
    if (deflected)
        body->velocity = nav_scale(argus_direction(heading), speed);
    NavVec step = nav_scale(argus_direction(heading), speed * bot->server->frame_seconds);
    if (nav_quake_walk(&bot->space, body, step, false))
        return;
    if (!deflected && argus_has_fix(bot, NAV_FIX_GRATING) &&
        nav_quake_walk(&bot->space, body, step, true))
        nav_trial_report_fix(bot->trial, bot->public, NAV_FIX_GRATING);
    else
        body->on_ground = false; // so that the engine slides it along the obstacle
}

static bool step_off_lip(ArgusBot *bot)
{
    if (bot->mode != MODE_FOLLOWING || !argus_has_fix(bot, NAV_FIX_LIP_STEP))
        return false;
    NavVec way = nav_sub(argus_node(bot)->center, bot->body.position);
    if (way.z >= -LIP_DROP || bot->now < bot->next_leap ||
        nav_length_across(bot->body.velocity) >= LIP_SLOW ||
        !nav_argus_heading_is_safe(bot, argus_bearing(way), ARGUS_LONG_PROBE))
        return false;
    bot->body.velocity = nav_scale(argus_direction(argus_bearing(way)), LIP_STEP_SPEED);
    bot->body.on_ground = false;
    bot->next_leap = bot->now + LEAP_PAUSE;
    nav_trial_report_fix(bot->trial, bot->public, NAV_FIX_LIP_STEP);
    return true;
}

static void run(ArgusBot *bot)
{
    rub(bot);
    accelerate(bot, bot->agent->speed);
    if (argus_is_on_jump(bot) && nav_length_across(bot->body.velocity) >= ARGUS_FAST &&
        nav_argus_at_gap(bot)) {
        jump(bot);
        bot->hop = NAV_LINK_WALK; // a link gives one jump
    } else if (!step_off_lip(bot)) {
        take_step(bot);
    }
}

static void stand(ArgusBot *bot)
{
    NavQuakeBody *body = &bot->body;
    NavVec below = nav_raised(body->position, -1);
    body->velocity = (NavVec){0, 0, 0};
    body->on_ground = nav_quake_sweep(&bot->space, body->position, below).fraction < 1;
}

static bool is_blocked_at(const ArgusBot *bot, float height)
{
    NavVec from = nav_raised(bot->body.position, height);
    NavVec to = nav_along(from, argus_direction(bot->heading), BANK_REACH);
    return nav_quake_ray(&bot->space, from, to).fraction < 1;
}

static void swim(ArgusBot *bot)
{
    NavQuakeBody *body = &bot->body;
    bool at_bank =
        bot->hop == NAV_LINK_SWIM && is_blocked_at(bot, BANK_LOW) && !is_blocked_at(bot, BANK_HIGH);
    body->velocity =
        nav_along(nav_scale(body->velocity, SWIM_SHARE), argus_direction(bot->heading), STROKE);
    body->velocity.z = at_bank ? HAULING_OUT : bot->depth == DEPTH_UNDER ? SURFACING : TREADING;
    body->on_ground = false;
}

void nav_argus_move(ArgusBot *bot)
{
    NavQuakeBody *body = &bot->body;
    if (bot->depth == DEPTH_UNDER || (bot->depth == DEPTH_WAIST && !body->on_ground))
        swim(bot);
    else if (!body->on_ground)
        accelerate(bot, bot->stands ? -INFINITY : NAV_ARGUS_AIR_SPEED);
    else if (bot->wants_jump)
        jump(bot);
    else if (bot->stands)
        stand(bot);
    else
        run(bot);
}
