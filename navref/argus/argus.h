// The follower of Argus, a Quake bot that steers from waypoint to waypoint and moves as a monster
// does. Stock is the bot before any of the fixes below; with all of them it is version 3.71.
#pragma once

#include "navref/trial/follower.h"

#define NAV_ARGUS_SPEED 320.0f      // u/s
#define NAV_ARGUS_JUMP_SPEED 270.0f // u/s
#define NAV_ARGUS_AIR_SPEED 30.0f   // u/s toward its heading, beyond which it gains none in the air
#define NAV_ARGUS_ACCELERATION 10.0f // of its speed, each second
#define NAV_ARGUS_ARRIVAL 48.0f // u across, and up or down, within which it has reached a waypoint
#define NAV_ARGUS_CLIMB_RISE 24.0f  // u; it jumps at a target that is higher than this
#define NAV_ARGUS_CLIMB_RANGE 80.0f // u across, and nearer than this
#define NAV_ARGUS_LEASH 340.0f      // u across from its waypoint, beyond which it asks for a route
#define NAV_ARGUS_EYE_HEIGHT 46.0f  // u above the feet
#define NAV_ARGUS_BUTTON_RANGE 1024.0f  // u within which it looks for a door's button
#define NAV_ARGUS_SHOT_RANGE 600.0f     // u within which it shoots one
#define NAV_ARGUS_PRESSING_RANGE 40.0f  // u across, within which it stops at one,
#define NAV_ARGUS_WATCHING_RANGE 320.0f // if the door is within this many u

// The game drops a node's later links, and with many more nodes it stops on a runaway loop.
enum { NAV_ARGUS_MOST_LINKS = 8, NAV_ARGUS_MOST_NODES = 260 };

enum {
    NAV_FIX_LIP_ARRIVAL,
    NAV_FIX_GRATING,
    NAV_FIX_SPEED_PROBE,
    NAV_FIX_LIP_STEP,
    NAV_ARGUS_FIX_COUNT
};

// The body is always Quake's player, since a map's hulls fit no other.
typedef struct {
    NavAgent base;
    float frame_rate;        // of the server, in Hz; the bots of one trial all take the first one's
    float speed, jump_speed; // u/s
    float turn_rate;         // degrees/s
} NavArgusAgent;

extern const NavFollower NAV_ARGUS;

// In Hz, of a server whose log has this mean gap, in s, between a bot's samples.
double nav_argus_frame_rate(double sample_gap);
