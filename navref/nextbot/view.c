#include "navref/nextbot/view.h"

static const float YAW_RATE = 1000;               // degrees/s; pitch turns at half that
static const float STEADY_RATE = 100;             // degrees/s
static const float SETTLE_SECONDS = 0.3f;         // of steadiness, before an equal request is taken
static const double STEADY_LAG = 2 * PLAYER_TICK; // s until the game sees that a swing is over
static const float RAMP_SECONDS = 0.25f;          // from a new target to the full rate
static const float EASING_COSINE = 0.7f;          // of the error, past which the rate eases off
static const float EASED_ANGLE = 0.0314f;     // radians of the quarter sine that are left on target
static const float ON_TARGET_COSINE = 0.98f;  // 11.5 degrees
static const float SWING_COSINE = -0.173648f; // 100 degrees, after which the view pauses
static const float SHORTEST_PAUSE = 0.27f, LONGEST_PAUSE = 0.33f; // s
static const float SAME_TARGET = 1;                               // u
static const float QUARTER_TURN = 1.5707964f;
static const float NEGLIGIBLE_ERROR = 0.001f; // radians

void nav_nextbot_view_reset(View *view, float yaw, float pitch)
{
    PlayerAxes axes = nav_player_axes(yaw, pitch);
    *view = (View){.yaw = yaw,
                   .pitch = pitch,
                   .axes = axes,
                   .target = {INFINITY, INFINITY, INFINITY},
                   .on_target = true,
                   .steady_since = -INFINITY,
                   .paused_at = axes.forward};
}

void nav_nextbot_view_hold(View *view, float yaw, float pitch, double until)
{
    view->yaw = yaw;
    view->pitch = pitch;
    view->axes = nav_player_axes(yaw, pitch);
    view->pause_ends = fmax(view->pause_ends, until);
}

// The wait is a whole number of ticks, so the rounding of the game's float clock decides its end.
static bool is_swinging(const View *view, double now)
{
    return (float)now - (float)view->steady_since < SETTLE_SECONDS;
}

void nav_nextbot_view_request(View *view, NavVec target, LookPriority priority, float seconds,
                              double now)
{
    if (priority == view->priority ? is_swinging(view, now)
                                   : priority < view->priority && now < view->expires)
        return;
    view->priority = priority;
    view->expires = now + seconds;
    if (nav_distance(target, view->target) < SAME_TARGET)
        return;
    view->target = target;
    view->targeted = now;
    view->on_target = false;
}

static float turn_rate(const View *view, float cosine, double now)
{
    float rate = YAW_RATE * nav_min((float)(now - view->targeted) / RAMP_SECONDS, 1);
    if (cosine <= EASING_COSINE)
        return rate;
    float left = (1 - cosine) / (1 - EASING_COSINE);
    return rate * nav_sin(EASED_ANGLE + (QUARTER_TURN - EASED_ANGLE) * left);
}

void nav_nextbot_view_turn(View *view, NavVec eye, double now, NavRandom *random)
{
    if ((view->on_target && now >= view->expires) || now < view->pause_ends)
        return;
    if (nav_dot(view->axes.forward, view->paused_at) < SWING_COSINE) {
        view->paused_at = view->axes.forward;
        view->pause_ends = now + nav_random_between(random, SHORTEST_PAUSE, LONGEST_PAUSE);
        return;
    }

    NavVec wanted = nav_unit(nav_sub(view->target, eye));
    float cosine = nav_dot(wanted, view->axes.forward);
    view->on_target |= cosine > ON_TARGET_COSINE;
    if (nav_distance(wanted, view->axes.forward) < NEGLIGIBLE_ERROR)
        return;

    float most = turn_rate(view, cosine, now) * PLAYER_TICK;
    float yaw_error =
        nav_atan2(0 - nav_dot(wanted, view->axes.right), nav_dot(wanted, view->axes.ahead));
    float pitch_error =
        -nav_asin(nav_clamp(wanted.z, -1, 1)) / NAV_RADIANS_PER_DEGREE - view->pitch;
    float turn = nav_clamp(yaw_error / NAV_RADIANS_PER_DEGREE, -most, most);
    float dip = nav_clamp(pitch_error, -most / 2, most / 2);
    if (nav_max(fabsf(turn), fabsf(dip)) > STEADY_RATE * PLAYER_TICK)
        view->steady_since = now + STEADY_LAG;

    view->yaw += turn;
    view->yaw += view->yaw > 180 ? -360.0f : view->yaw < -180 ? 360.0f : 0;
    view->pitch += dip;
    view->axes = nav_player_axes(view->yaw, view->pitch);
}
