// A follower plug-in for snag: your steering code, on snag's simulated bodies. Build it as a shared
// library that links nothing of snag's, and give it to --follower or --vs-follower. For C99 and
// C++.
//
// Positions, lengths and speeds are in the game's own axes and units, as its logs have them.
// Many trials run at once, so keep all that changes in the bot's `memory`.
#ifndef NAVREF_FOLLOWER_H
#define NAVREF_FOLLOWER_H

#include "navref.h"

#ifdef __cplusplus
extern "C" {
#endif

#define NAVREF_FOLLOWER_VERSION 1

typedef struct {
    void *memory;       // the plug-in's own; zeroed when the bot spawns or is warped
    double seconds;     // since the trial began
    float step_seconds; // until it next thinks
    NavrefPoint position, velocity;
    NavrefPoint up; // of length 1
    NavrefPoint goal;
    int must_replan; // the goal is new, or the scene has told the bot to drop its path
    int on_ground, on_ladder, crouched;
    float width, height, step_height; // of its body, a box that never turns
} NavrefBot;

enum {
    NAVREF_KEY_FORWARD = 1,
    NAVREF_KEY_BACK = 2,
    NAVREF_KEY_LEFT = 4,
    NAVREF_KEY_RIGHT = 8,
    NAVREF_KEY_JUMP = 16,
    NAVREF_KEY_DUCK = 32,
    NAVREF_KEY_LADDER_DOWN = 64,
    NAVREF_KEY_SPRINT = 128
};

// What the bot does until it next thinks. It comes set to stand still and keep its view.
typedef struct {
    // For a walker. The body adds gravity; an upward part on the ground is a jump.
    NavrefPoint velocity;

    // For a NextBot. The stock command has the view that its turn will reach by the next think.
    // A view that you change is taken at once, and held until then.
    unsigned keys;
    float yaw, pitch; // degrees: anticlockwise from +x, and down from level

    NavrefPoint waypoint; // that the stock follower heads for, or else the bot's position
    int arrived;          // it means to come no nearer; believed within 3 m (118 u) of the goal
    int no_route;         // its path does not lead to the goal
} NavrefCommand;

typedef struct {
    float fraction; // of the way that it got; 1 when it hit nothing
    NavrefPoint end, normal;
    int start_solid;
    const char *solid; // the name of what it hit, or NULL
} NavrefTrace;

typedef struct {
    NavrefPoint point;
    uint32_t area; // by the mesh file's own id
    float distance;
} NavrefNearest;

typedef struct {
    NavrefPoint position;
    const char *kind; // "walk", "link", "drop", "climb", "gap", "ladder up" or "ladder down"
} NavrefWaypoint;

// What a plug-in may ask of snag while it thinks. Pass the `bot` that `think` was given.
typedef struct {
    // Lets the stock follower think, at most once, and takes its command. Returns the failure that
    // it reported, or NULL: "stuck", "fail_stuck", "fell_off" or "no_path".
    const char *(*run_stock)(const NavrefBot *bot, NavrefCommand *command);

    // Sweeps the bot's body through the world, or a line of sight. Neither meets other bots.
    NavrefTrace (*trace_body)(const NavrefBot *bot, NavrefPoint from, NavrefPoint to);
    NavrefTrace (*trace_line)(const NavrefBot *bot, NavrefPoint from, NavrefPoint to);

    // The nearest place on the mesh, however far.
    NavrefNearest (*nearest)(const NavrefBot *bot, NavrefPoint point);

    // Plans as the stock follower does, and writes the first `capacity` waypoints.
    NavrefPath (*plan)(const NavrefBot *bot, NavrefPoint from, NavrefPoint to,
                       NavrefWaypoint *waypoints, size_t capacity);

    // A number or a switch of the bot's [agent] section, such as "speed".
    float (*setting)(const NavrefBot *bot, const char *name);

    // From 0 up to 1, and the same for the same --seed.
    float (*random)(const NavrefBot *bot);

    // Logs an event. The four failures above count as such; other names are yours, of up to 31
    // small letters, digits, - and _.
    void (*event)(const NavrefBot *bot, const char *name);

    // A decision in words, for --trace. `place`, unless NULL, ends the sentence.
    void (*narrate)(const NavrefBot *bot, const char *text, const NavrefPoint *place);
} NavrefHost;

typedef struct {
    int version;         // NAVREF_FOLLOWER_VERSION
    const char *stock;   // "nextbot" or "walker": it gives the body, the agents and the planner
    size_t memory_bytes; // for each bot; at most 1 MiB

    // Called while the bot has a goal and is free to move.
    void (*think)(const NavrefHost *host, const NavrefBot *bot, NavrefCommand *command);
} NavrefFollower;

// The one function that a plug-in defines. What it returns must last for ever.
#if defined(_WIN32)
__declspec(dllexport)
#elif defined(__GNUC__)
__attribute__((visibility("default")))
#endif
    const NavrefFollower *navref_follower(void);

#ifdef __cplusplus
}
#endif

#endif
