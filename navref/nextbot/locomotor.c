// Turns "go there" into keys, sees a jump through, and notices when the bot is stuck.
#include "navref/nextbot/ladder.h"

static const float KEY_THRESHOLD = 0.25f; // of the direction, along a key's axis
static const float FACE_SECONDS = 0.1f;
static const float LEAP_LOOK_SECONDS = 0.25f;
static const float LEAP_LOOK_DISTANCE = 100; // u
static const double SHORTEST_JUMP_SECONDS = 0.5;
static const double DUCK_PRESS_SECONDS = 0.3;
static const double IDLE_SECONDS = 0.25;    // without a request to move
static const float STUCK_RADIUS = 100;      // u
static const float SLOWEST_ESCAPE = 0.1f;   // of the run speed; any slower is stuck
static const float ESCAPE_ALLOWANCE = 0.1f; // u/s
static const double STUCK_REPEAT_SECONDS = 1;
static const float LEAST_TRAVEL = 10; // u/s that count as a direction

static uint32_t key_for(float part, uint32_t positive, uint32_t negative)
{
    return part > KEY_THRESHOLD ? positive : part < -KEY_THRESHOLD ? negative : 0;
}

void nav_nextbot_press_toward(Nextbot *bot, NavVec heading)
{
    bot->keys |= key_for(nav_dot(heading, bot->view.axes.ahead), KEY_FORWARD, KEY_BACK) |
                 key_for(nav_dot(heading, bot->view.axes.right), KEY_RIGHT, KEY_LEFT);
}

void nav_nextbot_approach(Nextbot *bot, NavVec target)
{
    const NavNextbotAgent *agent = bot->agent;
    if (bot->locomotor.claim.state == CLAIM_CLIMBING && nextbot_is_on_ladder(bot))
        nav_nextbot_press_along_ladder(bot);
    else
        nav_nextbot_press_toward(bot, nav_heading(bot->player.position, target));
    // Any turn or fall tips it over its walking speed, and the sprint then keeps it there.
    if (agent->sprint && bot->locomotor.speed > agent->speed * agent->weapon_factor)
        bot->keys |= KEY_SPRINT;
    bot->locomotor.monitor.move_requested = nextbot_now(bot);
}

void nav_nextbot_face(Nextbot *bot, NavVec target)
{
    nav_nextbot_view_request(&bot->view, nav_at_height(target, nextbot_eye(bot).z), LOOK_PATH,
                             FACE_SECONDS, nextbot_now(bot));
}

void nav_nextbot_jump(Nextbot *bot)
{
    bot->keys |= KEY_JUMP;
    bot->locomotor.jumping = true;
    bot->locomotor.jumped = nextbot_now(bot);
    bot->locomotor.duck_ends = 0;
}

bool nav_nextbot_is_jumping(const Nextbot *bot)
{
    return bot->locomotor.jumping &&
           (!nextbot_is_grounded(bot) ||
            nextbot_now(bot) - bot->locomotor.jumped < SHORTEST_JUMP_SECONDS);
}

void nav_nextbot_leap(Nextbot *bot, LeapKind kind, NavVec landing)
{
    nav_nextbot_jump(bot);
    bot->locomotor.leap = kind;
    bot->locomotor.landing = landing;
    bot->locomotor.left_ground = false;
}

static float believed_speed(const Nextbot *bot)
{
    return bot->agent->run_speed * bot->agent->weapon_factor;
}

static void continue_leap(Nextbot *bot)
{
    Locomotor *locomotor = &bot->locomotor;
    NavVec heading = nav_heading(bot->player.position, locomotor->landing);
    nav_nextbot_view_request(&bot->view, nav_along(nextbot_eye(bot), heading, LEAP_LOOK_DISTANCE),
                             LOOK_HIGHEST, LEAP_LOOK_SECONDS, nextbot_now(bot));
    if (!locomotor->left_ground) {
        if (!nav_nextbot_is_jumping(bot))
            nav_nextbot_jump(bot);
        if (locomotor->leap == LEAP_GAP)
            bot->player.velocity =
                nav_at_height(nav_scale(heading, believed_speed(bot)), bot->player.velocity.z);
        locomotor->left_ground = !nextbot_is_grounded(bot);
    } else if (nextbot_is_grounded(bot)) {
        locomotor->leap = LEAP_NONE;
    }
    nav_nextbot_approach(bot, locomotor->landing);
}

static void reset_anchor(Nextbot *bot)
{
    bot->locomotor.monitor.anchor = bot->player.position;
    bot->locomotor.monitor.anchored = nextbot_now(bot);
}

void nav_nextbot_clear_stuck(Nextbot *bot)
{
    bot->locomotor.monitor.stuck = false;
    reset_anchor(bot);
}

void nav_nextbot_reset_locomotor(Nextbot *bot)
{
    // The press of duck belongs to the keys, and outlasts this.
    bot->locomotor = (Locomotor){.duck_ends = bot->locomotor.duck_ends,
                                 .heading = {1, 0, 0},
                                 .monitor.move_requested = -INFINITY};
    reset_anchor(bot);
}

// A bot that is not asking to move can never become stuck.
static void watch_for_stuck(Nextbot *bot)
{
    StuckMonitor *monitor = &bot->locomotor.monitor;
    double now = nextbot_now(bot);
    float patience = STUCK_RADIUS / (SLOWEST_ESCAPE * believed_speed(bot) + ESCAPE_ALLOWANCE);
    if (now - monitor->move_requested > IDLE_SECONDS) {
        reset_anchor(bot);
    } else if (nav_distance(bot->player.position, monitor->anchor) > STUCK_RADIUS) {
        nav_nextbot_clear_stuck(bot);
    } else if (monitor->stuck ? now >= monitor->next_report : now - monitor->anchored > patience) {
        if (monitor->stuck)
            monitor->next_report = now + STUCK_REPEAT_SECONDS;
        monitor->stuck = true;
        nav_nextbot_on_failure(bot, NAV_FAILURE_STUCK);
    }
}

static void note_travel(Locomotor *locomotor, NavVec velocity)
{
    locomotor->speed = nav_length(velocity);
    if (nav_length_across(velocity) > LEAST_TRAVEL)
        locomotor->heading = nav_unit(nav_at_height(velocity, 0));
}

// This comes last, so a jump's release of the key is undone in the air and on a CROUCH area.
static void press_duck(Nextbot *bot)
{
    const NavNextbotAgent *agent = bot->agent;
    double now = nextbot_now(bot);
    bool airborne = bot->player.move == NAV_MOVE_AIR && bot->locomotor.claim.state == CLAIM_NONE;
    bool low_area = nextbot_is_grounded(bot) && nextbot_area_is(bot, NAV_AREA_CROUCH);
    bool wriggles = agent->crouches_when_stuck && bot->locomotor.monitor.stuck && (int)now % 2;
    if (airborne || wriggles || (low_area && agent->neo_rules))
        bot->locomotor.duck_ends = now + DUCK_PRESS_SECONDS;
    else if (!agent->neo_rules)
        bot->locomotor.duck_ends = 0;
    if (now < bot->locomotor.duck_ends)
        bot->keys |= KEY_DUCK;
}

void nav_nextbot_run_locomotor(Nextbot *bot)
{
    Locomotor *locomotor = &bot->locomotor;
    nav_nextbot_run_ladder_state(bot);
    locomotor->jumping = nav_nextbot_is_jumping(bot);
    if (locomotor->claim.state != CLAIM_NONE)
        locomotor->leap = LEAP_NONE;
    if (locomotor->leap != LEAP_NONE)
        continue_leap(bot);
    watch_for_stuck(bot);
    note_travel(locomotor, bot->player.velocity);
    press_duck(bot);
}
