// Sends bots over every link of a mesh and both ways along every ladder, and finds where they fail.
#pragma once

#include "study/gates/gate.h"
#include "study/level/loaded_level.h"
#include "study/level/place.h"
#include "study/simulate/crossing_trials.h"

typedef struct {
    Strings agents;                 // empty for the scene's, or else the game's usual ones
    const char *base_fixes, *fixes; // of the first arm and the second; each may be NULL
    size_t repeats, ladder_bots;    // each at least 1
    NavVec near;                    // in the inner frame
    float radius;                   // u; 0 for the whole mesh
    uint64_t seed;
    unsigned jobs;
} SimulationOptions;

typedef struct {
    char *name;
    Experiment experiment; // holds its agents and its world
    const MeshFile *mesh;
    NavLevel level;
    ARRAY(CrossingResult) crossings; // ladders first
} SimulationArm;

// Failures of both arms, clustered as the episodes of logs are.
typedef struct {
    Place place;
    size_t troubled[ARM_COUNT], lost[ARM_COUNT]; // bots; the lost ones never arrived
    // Where it sits: the failure nearest its peak, from the last arm with any, and lost if any is.
    const Failure *example;
    const CrossingResult *crossed;
    Arm arm;
    const NavPart *unsimulated; // a door, prop or the like nearby; may be NULL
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
    size_t arm_count, repeats, ladder_bots;
    ARRAY(SimulatedSpot) spots; // worst in the last arm first
    ARRAY(LadderRow) ladders;
} Simulation;

// Borrows the levels. A second level, or `options->fixes`, makes a second arm. Free the simulation
// whether this succeeds or not.
bool simulation_run(Simulation *simulation, const LoadedLevel *levels, size_t level_count,
                    const Ini *config, const SimulationOptions *options, Error *error);
void simulation_free(Simulation *simulation);

// spots.c
void simulation_find_spots(Simulation *simulation);

// ladders.c
void simulation_match_ladders(Simulation *simulation);
bool ladder_row_misses(const LadderRow *row, PassMark mark); // needs two arms

// gates.c: they judge the last arm.
extern const char *const SIMULATION_GATE_FUNCTIONS[];
bool simulation_gates_judge(Gates *gates, const Simulation *simulation, Error *error);
