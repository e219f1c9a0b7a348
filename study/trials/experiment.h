// Starts x agents x repeats, run under each arm. A trial's jitter and luck depend only on the seed
// and its number, so the arms are paired. Positions are in the inner frame.
#pragma once

#include "ingest/trials/plugin.h"
#include "ingest/trials/script.h"
#include "study/level/loaded_level.h"

enum { MOST_TRIALS = 200000 }; // in each arm

typedef struct {
    const NavFollower *chosen; // NULL for the mesh's usual one
    const NavFollower *other;  // unless NULL, for one more arm
    const char *other_agents;  // unless NULL, names with commas between: an arm for each
} FollowerOptions;

typedef struct Experiment Experiment;

// A set of fixes on one mesh.
typedef struct {
    char *name;
    NavLevel level;           // borrowed
    const Experiment *recast; // unless NULL, it runs the trials; see experiment_recast
} Variant;

// One group of starts with one agent.
typedef struct {
    size_t group;
    const NavAgent *agent; // for the starts that name none
} Case;

typedef struct {
    const NavAgent *was, *is;
} StandIn;

struct Experiment {
    const NavFollower *follower;
    const char *map; // for logs of its trials
    Frame frame;
    Script script;
    ARRAY(const NavAgent *) agents;
    uint64_t seed;
    size_t trials_wanted; // unless 0, it sets the repeats when the script does not

    const NavRoaming *roaming; // unless NULL, its starts only name the bots of whole matches

    ARRAY(Case) cases;
    NavLevel origin;           // the level that the script was written for
    const MeshFile *mesh_file; // of that level
    Agents known_agents;
    ARRAY(NavWorld *) mesh_worlds; // made from meshes, for want of the map
    const NavWorld *given_world;   // may be NULL
    const Ini *agent_files[2];     // the user's and the scene's; each may be NULL

    // Of one that was recast.
    ARRAY(StandIn) stand_ins;
    const NavAgent *only_agent;  // unless NULL, that of every bot with a goal
    ARRAY(Experiment *) recasts; // of this one
};

// The experiment borrows the first three.
typedef struct {
    const MeshFile *mesh;
    const NavWorld *world; // NULL to approximate one from the mesh
    const char *map;
    const Scene *scene;          // its agents, starts and events; may be NULL
    const Ini *config;           // the user's agents; may be NULL
    const Strings *agents;       // NULL or empty for the scene's, or else the game's usual ones
    const NavFollower *follower; // NULL for the mesh's usual one
} ExperimentSetup;

// Picks the follower and the agents. Free the experiment whether this succeeds or not.
bool experiment_open(Experiment *experiment, ExperimentSetup setup, Error *error);

// The same on a level that has no logs.
bool experiment_open_level(const LoadedLevel *loaded, const Ini *config, const Strings *agents,
                           const NavFollower *follower, Experiment *experiment, Error *error);

// A waypoint graph has no floor of its own, so trials on one need the map.
bool experiment_check_floor(const Experiment *experiment, Error *error);

// The experiment's level with another mesh, which it borrows. Valid until the experiment is freed.
NavLevel experiment_level_on(Experiment *experiment, const NavMesh *mesh);

// The same trials of a prepared experiment, with another `follower`, and with
// every bot that has a goal as `agent`; either may be NULL. It lasts as long as the experiment, and
// its `origin` is the level to run it on. NULL on error.
const Experiment *experiment_recast(Experiment *experiment, const NavFollower *follower,
                                    const char *agent, Error *error);

static inline const Experiment *experiment_of(const Experiment *experiment, const Variant *variant)
{
    return variant->recast ? variant->recast : experiment;
}

static inline bool ignores_the_world(const Experiment *experiment)
{
    return experiment->given_world && experiment->follower->keeps_to_mesh;
}

// The nearest part of the world, within `range`, that the follower's trials leave out; or NULL.
const NavPart *unsimulated_near(const Experiment *experiment, NavVec point, float range);

// Fits the starts into the world, and settles the repeats and each start's time. A start that is
// not possible is an error. Call it once, when the script is complete.
bool experiment_prepare(Experiment *experiment, Error *error);

static inline size_t experiment_trial_count(const Experiment *experiment)
{
    return experiment->cases.count * experiment->script.repeats;
}

static inline const Case *experiment_case(const Experiment *experiment, size_t trial)
{
    return &experiment->cases.items[trial % experiment->cases.count];
}

// The agent that takes the start in this case.
const NavAgent *experiment_agent(const Experiment *experiment, const Start *start,
                                 const Case *test);

// The route that the follower plans. The caller frees its points.
NavRoute route_planned(const NavFollower *follower, const NavLevel *level, const NavAgent *agent,
                       NavVec from, NavVec to);

float planned_length(const NavFollower *follower, const NavLevel *level, const NavAgent *agent,
                     NavVec from, NavVec to);

void experiment_free(Experiment *experiment);

// Whether the agent can start there; if not, `why` gets a clause.
bool start_is_possible(const Experiment *experiment, const Start *start, const NavAgent *agent,
                       char why[NAV_REFUSAL_BYTES]);
