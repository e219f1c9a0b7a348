// A bot's view, which chases a target point and lags it by tenths of a second.
#pragma once

#include "navref/nextbot/player.h"
#include "navref/trial/random.h"

typedef enum { LOOK_PATH, LOOK_HIGH, LOOK_HIGHEST } LookPriority;

// Times are in s since the trial began.
typedef struct {
    float yaw, pitch; // degrees
    PlayerAxes axes;

    NavVec target;
    LookPriority priority;
    double targeted, expires;
    bool on_target; // it has been, since the target was set

    double steady_since;
    NavVec paused_at; // the forward direction where it last paused
    double pause_ends;
} View;

void nav_nextbot_view_reset(View *view, float yaw, float pitch);

// Turns it at once and keeps it there. It then goes on toward the target that it had.
void nav_nextbot_view_hold(View *view, float yaw, float pitch, double until);

// The request is refused while a higher one lasts, or an equal one has the view still swinging.
void nav_nextbot_view_request(View *view, NavVec target, LookPriority priority, float seconds,
                              double now);

// Once a tick.
void nav_nextbot_view_turn(View *view, NavVec eye, double now, NavRandom *random);
