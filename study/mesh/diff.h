// What an edit did to a mesh: to its parts, to where bots can go, and to its findings.
#pragma once

#include "core/ids.h"
#include "study/check/check.h"
#include "study/gates/gate.h"
#include "study/level/map_cache.h"
#include "study/mesh/diff_match.h"

// Areas that went and the areas that came in their place. Either list may be empty.
typedef struct {
    Ids areas[ARM_COUNT];
} AreaEdit;

// Joined areas that bots can reach, where in the other revision they cannot.
typedef struct {
    Ids areas;   // the largest first
    float share; // of its revision's floor
    bool meshed; // the other revision has floor there, out of reach
} ReachPatch;

// What one revision has and the other lacks. Ids are into its own mesh.
typedef struct {
    const CheckResult *checked;
    const NavMesh *mesh;
    Counterparts twins;
    Ids areas;
    Ids links;                          // only those between areas that both revisions have
    ARRAY(ReachPatch) reach;            // largest first
    ARRAY(const NavFinding *) findings; // errors and warnings, worst first
    uint32_t reachable_areas;           // all of them, for the agent
    uint32_t component_count;           // strongly connected, over every stored link and ladder
} Revision;

typedef struct {
    Revision revisions[ARM_COUNT];
    ARRAY(AreaEdit) edits;
    uint32_t kept_areas;       // in both, with the same shape
    uint32_t renumbered_areas; // kept, under another id
    uint32_t reused_ids;       // in both, for different shapes
    bool regenerated;          // so little is kept that single edits mean nothing
} MeshDiff;

// Borrows both.
MeshDiff mesh_diff(const CheckResult *before, const CheckResult *after);
void mesh_diff_free(MeshDiff *diff);

// The area of `mesh` that has the floor at the centre of another revision's area, or NAV_NONE.
uint32_t area_standing_for(const NavMesh *mesh, NavVec center);

// Where an area that replaces this one must lie: over it, not merely beside it.
NavBox replaced_space(const NavMesh *mesh, uint32_t area);

// A step of mesh_diff, once the twins are known.
void revision_find_own_findings(Revision *own, const Revision *other);

extern const char *const DIFF_GATE_FUNCTIONS[];

void diff_gates_judge(Gates *gates, const MeshDiff *diff);
