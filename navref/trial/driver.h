// Lets a plug-in think for a follower's bots: snag's side of navref/follower.h.
#pragma once

#include "navref/trial/running.h"

#define NAV_FARTHEST_ARRIVAL NAV_METRES(3) // from the goal, at which a plug-in's word is taken

// NavrefCommand in the inner frame. The rest of that goes straight to the NavBot.
typedef struct {
    NavVec velocity, waypoint;
    uint32_t keys;
    float yaw, pitch;
} NavCommand;

typedef struct {
    void (*think)(void *context, uint32_t bot, NavCommand *command); // may be NULL
    void *context;
    float step_seconds;
} NavStock;

typedef struct NavDriver NavDriver;

// NULL means that memory ran out.
NavDriver *nav_driver_new(NavTrial *trial, const NavrefFollower *plugin, NavGameFrame frame,
                          NavStock stock);
void nav_driver_free(NavDriver *driver);

// Makes the plug-in forget the bot.
void nav_driver_place(NavDriver *driver, uint32_t bot);

// `command` comes set to stand still. A plug-in that breaks the rules ends the bot's trial, with a
// `fault` in its result.
void nav_driver_think(NavDriver *driver, uint32_t bot, NavCommand *command);
