// The world's doors, breakables, pushes and teleports, as they stand during one trial.
#pragma once

#include "navref/nextbot/bot.h"

// Times are in s since the trial began.
struct DeviceState {
    float share; // of the way that a door is open
    int heading; // 1 while it opens, -1 while it shuts
    float way;   // 1, or -1 when it swings the other way
    double touched, opened;
    float damage; // that a breakable has taken
    bool gone;    // broken or spent
};

// surroundings.c: lists the special parts near the bot, if it has moved far since it last did.
void nav_nextbot_look_around(Nextbot *bot);

// What its body meets: the world, with doors where they now are, and other solid bodies.
NavTrace nav_nextbot_trace_body(const Nextbot *bot, NavBox hull, NavVec from, NavVec to);

// Sweeps against one part that has a device, where that part now is.
NavTrace nav_nextbot_trace_device(const Nextbot *bot, uint32_t part, NavBox hull, NavVec from,
                                  NavVec to);

// doors.c
NavPose nav_nextbot_door_pose(const NavDevice *door, const DeviceState *state);
void nav_nextbot_touch_door(Nextbot *bot, uint32_t index);
// Once a tick. `bots` are the trial's, which share the states.
void nav_nextbot_move_doors(Nextbot *bots);

// triggers.c: after each move, lets all that the body touches act on it.
void nav_nextbot_touch_devices(Nextbot *bot);

// breaking.c: true when a breakable in its way has taken this update.
bool nav_nextbot_attack_breakable(Nextbot *bot);

static inline const NavWorld *nextbot_world(const Nextbot *bot)
{
    return bot->trial->level->world;
}

static inline DeviceState *nextbot_device_state(const Nextbot *bot, const NavPart *part)
{
    return &bot->devices[part->device - 1];
}

static inline NavBox nextbot_hull(const Nextbot *bot)
{
    return nav_agent_hull(&bot->agent->base, bot->player.crouched);
}
