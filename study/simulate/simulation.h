// Sends bots over every link of a mesh and both ways along every ladder, lets them roam whole
// matches, and ranks the places where they fail together with the static findings.
#pragma once

#include "study/check/check_list.h"
#include "study/gates/gate.h"
#include "study/level/loaded_level.h"
#include "study/level/place.h"
#include "study/simulate/crossing_trials.h"
#include "study/simulate/roaming.h"

typedef struct {
    Strings agents;                 // empty for the scene's, or else the game's usual ones
    const char *base_fixes, *fixes; // of the first arm and the second; each may be NULL
    FollowerOptions followers;      // its other agents are the second arm's, pooled
    size_t repeats, ladder_bots;    // each at least 1
    size_t matches;             // to roam; none are played for a filter with kinds, or with no map
    const CheckResult *checked; // of the last level; borrowed, like the filter
    const CheckFilter *filter;
    uint64_t seed;
    unsigned jobs;
} SimulationOptions;

typedef struct {
    char *name;
    Experiment experiment; // holds its agents and its world
    const MeshFile *mesh;
    NavLevel level;
    ARRAY(CrossingResult) crossings; // ladders first
    RoamingPrice roaming;
} SimulationArm;

typedef struct {
    size_t troubled, lost;    // bots on crossings; the lost ones never arrived
    size_t episodes, trapped; // in matches
    double seconds_lost;      // by all the bots of one match
} SpotCounts;

// Failures and episodes of both arms, clustered as those of logs are; or a static finding.
typedef struct {
    NavVec at;
    NavSeverity severity;
    Arm arm; // the last that has it
    SpotCounts counts[ARM_COUNT];
    const NavFinding *finding; // its likely cause, or the static finding itself; may be NULL
    const FindingGroup *group; // NULL unless it is a static finding, which has none of the rest
    Place place;
    Failure example;
    const CrossingResult *crossed; // of the example; NULL when that is from a match
    const NavPart *unsimulated;    // a door, prop or the like nearby; may be NULL
} SimulatedSpot;

// One direction of one ladder, matched between two meshes by position.
typedef struct {
    uint32_t id;
    bool up;
    const CrossingResult *arms[ARM_COUNT]; // NULL where that arm's mesh lacks it
} LadderRow;

typedef enum {
    MARK_HELD,
    MARK_BOUNCE,
    MARK_FALL,
    MARK_FINISH,
    MARK_RATE,
    MARK_STUCK,
    MARK_COUNT
} PassMark;

typedef struct {
    SimulationArm arms[ARM_COUNT];
    size_t arm_count, repeats, ladder_bots, matches;
    CheckList checks;
    ARRAY(SimulatedSpot) spots; // worst in the last arm first
    ARRAY(LadderRow) ladders;
} Simulation;

// Borrows the levels. A second level, or other fixes, follower or agents, make a second arm. Free
// the simulation whether this succeeds or not.
bool simulation_run(Simulation *simulation, const LoadedLevel *levels, size_t level_count,
                    const Ini *config, const SimulationOptions *options, Error *error);
void simulation_free(Simulation *simulation);

// spots.c
void simulation_find_spots(Simulation *simulation);
size_t simulation_count(const Simulation *simulation, NavSeverity severity); // of spots

// ladders.c
void simulation_match_ladders(Simulation *simulation);
bool ladder_row_misses(const LadderRow *row, PassMark mark); // needs two arms

// gates.c: they judge the last arm.
extern const char *const SIMULATION_GATE_FUNCTIONS[];
bool simulation_gates_judge(Gates *gates, const Simulation *simulation, Error *error);
