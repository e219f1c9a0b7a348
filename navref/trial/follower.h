// One game's way of getting a bot to a goal: its planner, its steering and its physics, with the
// game's own defects unless a fix is switched on. A follower is constant data.
#pragma once

#include "navref/follower.h"
#include "navref/mesh/mesh.h"
#include "navref/trial/agent.h"

enum { NAV_MOST_FIXES = 32, NAV_REFUSAL_BYTES = 256 };

typedef uint32_t NavFixSet; // bit i switches on the follower's fix i

typedef struct {
    const char *name;    // also the name of the event that it emits when it acts
    const char *set;     // a name that switches on this fix and its companions; may be NULL
    const char *summary; // for users
} NavFix;

// What trials and planners share and never change.
typedef struct {
    const NavMesh *mesh;
    const NavWorld *world;
    NavFixSet fixes;
    const uint32_t *cut_links; // indices of links that the planner must do without
    uint32_t cut_link_count;
} NavLevel;

typedef enum { NAV_ROUTE_NONE, NAV_ROUTE_PARTIAL, NAV_ROUTE_COMPLETE } NavRouteStatus;

typedef struct {
    NavVec position;
    const char *kind; // a string literal: "walk", "drop", "climb", "gap", "ladder up", ...
    uint32_t area;    // the one being entered
    uint32_t ladder;  // that leads there, or NAV_NONE
} NavRoutePoint;

typedef struct {
    NavRouteStatus status;
    NavRoutePoint *points; // the caller frees them
    uint32_t count;
} NavRoute;

typedef struct NavTrial NavTrial;

typedef struct {
    const char *name;
    float tick_seconds;

    const NavAgent *const *presets;
    uint32_t preset_count;
    uint32_t usual_preset_count; // how many of the first presets run when the user names none
    size_t agent_size;           // bytes in the struct that each of its agents begins
    const NavSetting *settings;
    uint32_t setting_count;

    const NavFix *fixes;
    uint32_t fix_count;

    bool keeps_to_mesh; // its bots move on the mesh itself, so a world makes no difference
    bool is_generic;    // no game's own, so it runs only when it is asked for

    // For a game whose physics depend on its frame rate: the preset that fits a log with this
    // mean gap, in s, between a bot's samples. May be NULL.
    const NavAgent *(*agent_for_sample_gap)(double seconds);

    // The bits of NAV_UNSIMULATED that it does simulate in this world. May be NULL.
    uint32_t (*simulates)(const NavWorld *world);

    // Whether its roaming bots pick their own goals there, with nav_trial_take_goal. May be NULL.
    bool (*chooses_goals)(const NavLevel *level);
    // With that: the place of one of the goals that it may choose. False past the last.
    bool (*goal_place)(const NavLevel *level, uint32_t number, NavVec *place);

    // For a game that logs what a bot is after, by `name`, and where its route ends: where the bot
    // is really going. Either may be NULL, as may the function. False when they do not tell.
    bool (*logged_goal)(const NavLevel *level, const char *name, NavVec from,
                        const NavVec *route_end, NavVec *goal);

    // What checks ask of an agent; each may be NULL. Lengths are in u.
    bool (*plans_link)(const NavAgent *agent, const NavLink *link); // else it plans them all
    float (*highest_jump)(const NavAgent *agent);
    float (*widest_gap)(const NavAgent *agent,
                        float rise); // that it clears, to land so much higher
    // For agents that take their size from the mesh, unless they state one.
    void (*size_on)(const NavMesh *mesh, const NavAgent *agent, float *radius, float *height);

    bool (*accepts)(const NavMesh *mesh);

    // Whether the agent can start there; if not, `why` gets a clause. NULL admits all.
    bool (*admits)(const NavLevel *level, const NavAgent *agent, NavVec position,
                   char why[NAV_REFUSAL_BYTES]);

    // The route that a bot standing at `from` would take. False means that memory ran out.
    bool (*plan)(const NavLevel *level, const NavAgent *agent, NavVec from, NavVec to,
                 NavRoute *route);

    // The trial calls these; running.h says what they may use. `begin` returns the follower's
    // state for all the trial's bots, or NULL when memory ran out.
    void *(*begin)(NavTrial *trial);
    void (*place)(void *state, uint32_t bot); // it has entered, or was warped: start it afresh
    void (*tick)(void *state);                // think for and move every bot that is present
    void (*end)(void *state);

    // In a copy of a follower that takes plug-ins: the one that thinks for it, and its file.
    bool takes_plugins;
    const NavrefFollower *plugin;
    const char *plugin_path;
} NavFollower;

// Where a body that is put at a point of the mesh comes to rest. It is not found where nobody can
// stand, though a waypoint may rightly be in water.
NavFit nav_agent_rest(const NavAgent *agent, const NavLevel *level, NavVec point);

// NULL when there is none.
const NavAgent *nav_preset_named(const NavFollower *follower, const char *name);
// Switches on a fix or a set of them, "all" and "none" included. False when `name` is neither.
bool nav_fixes_add_named(const NavFollower *follower, const char *name, NavFixSet *fixes);

static inline float nav_route_length(const NavRoute *route)
{
    float length = 0;
    for (uint32_t i = 1; i < route->count; i++)
        length += nav_distance(route->points[i - 1].position, route->points[i].position);
    return length;
}

static inline bool nav_level_has_fix(const NavLevel *level, uint32_t fix)
{
    return level->fixes >> fix & 1;
}

// Sweeps a body's hull through the world. Bots smash a breakable that is in their way, and meshes
// are made through them, so one only counts as a floor.
static inline NavTrace nav_level_trace(const NavLevel *level, NavBox hull, NavVec from, NavVec to)
{
    NavTrace trace = nav_world_trace(level->world, hull, from, to, NAV_BLOCKS_BODY);
    bool is_floor = !trace.start_solid && trace.normal.z > 0;
    if (trace.contents & NAV_BREAKABLE ? is_floor : !trace.start_solid)
        return trace;
    return nav_world_trace(level->world, hull, from, to, NAV_BLOCKS_BODY & ~NAV_BREAKABLE);
}

static inline bool nav_level_cuts(const NavLevel *level, uint32_t link)
{
    for (uint32_t i = 0; i < level->cut_link_count; i++)
        if (level->cut_links[i] == link)
            return true;
    return false;
}
