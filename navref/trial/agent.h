// A kind of body, such as a player class. Each follower's agents are larger structs that begin
// with a NavAgent, and it lists the numbers in them that a user may set.
#pragma once

#include "navref/world/world.h"

typedef struct {
    const char *name;
    float width, height, crouch_height; // u; the hull is a box that never turns
    float step_height;                  // u
} NavAgent;

enum { NAV_SETTING_TEXT_BYTES = 256 };

typedef enum {
    NAV_SETTING_NUMBER, // a float
    NAV_SETTING_LENGTH, // a float in u, u/s or u/s/s, which users give in their game's units
    NAV_SETTING_RADIUS, // likewise, but kept as the width of the square within that circle
    NAV_SETTING_SWITCH, // a bool
    NAV_SETTING_TEXT,   // a string in NAV_SETTING_TEXT_BYTES
} NavSettingKind;

typedef struct {
    const char *name;
    NavSettingKind kind;
    size_t offset; // in the follower's agent struct
    float least, most;
} NavSetting;

#define NAV_WIDTH_PER_RADIUS 1.4142135623730951

// What is kept for each 1 that a user gives, in a game whose unit is `unit` u.
static inline double nav_setting_scale(const NavSetting *setting, double unit)
{
    if (setting->kind == NAV_SETTING_RADIUS)
        return unit * NAV_WIDTH_PER_RADIUS;
    return setting->kind == NAV_SETTING_LENGTH ? unit : 1;
}

// Around the soles of the feet.
static inline NavBox nav_agent_hull(const NavAgent *agent, bool crouched)
{
    float half = agent->width / 2;
    return (NavBox){{-half, -half, 0},
                    {half, half, crouched ? agent->crouch_height : agent->height}};
}

typedef struct {
    bool found;
    bool crouched; // there is no room to stand there
    NavVec position;
    uint32_t part; // when not found, what the body is in
} NavFit;

// The place nearest `position` where the agent is clear of the world: up to a step higher, and
// up to `reach` u to the side.
NavFit nav_agent_fit(const NavAgent *agent, const NavWorld *world, NavVec position, float reach);
