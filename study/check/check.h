// What is wrong with a mesh before any match is played.
#pragma once

#include "core/ini.h"
#include "ingest/maps/mesh_file.h"
#include "ingest/trials/agents.h"
#include "navref/check/spawns.h"

typedef struct {
    const MeshFile *mesh;
    const NavWorld *world;     // may be NULL
    const Ini *config, *scene; // for their [agent] sections; each may be NULL
    const char *agent;         // names between commas; NULL for the game's usual one
} CheckInput;

typedef struct {
    const MeshFile *mesh;
    NavSubject subject; // with the first agent, whose graph and spawns these are
    Agents agents;
    ARRAY(const NavAgent *) judged;
    NavGraph graph;
    NavFindings findings;        // every one, worst first
    ARRAY(NavSpawnReach) spawns; // one for each of the world's
    bool map_not_found;          // though the user said where to look
} CheckResult;

// Borrows the mesh and the world. Free the result whether this succeeds or not.
bool check_mesh(CheckResult *checked, const CheckInput *input, Error *error);
void check_result_free(CheckResult *checked);

// Adds what a reader of the findings should know, such as that the world is another map's.
void check_result_warnings(const CheckResult *checked, Warnings *warnings);

// The spawn from which the fewest areas can be reached; NULL when there are no spawns.
const NavSpawnReach *check_result_worst_spawn(const CheckResult *checked);

// In u, to where a bot would meet it.
float finding_distance(const NavFinding *finding, const NavMesh *mesh, NavVec place);
