// The edits that are worth trying at a spot. Positions are in the inner frame.
#pragma once

#include "study/fix/patch.h"
#include "study/fix/trips.h"

typedef struct {
    uint32_t from, to; // areas; a suspect area is a hop to itself
    uint32_t ladder;   // that it takes, or NAV_NONE
    size_t votes;
} Suspect;

typedef ARRAY(Suspect) Suspects;

// What troubled bots were doing.
typedef struct {
    const Experiment *experiment;
    const Patch *patch;
    const NavAgent *agent; // of one of them
    NavVec at;             // where one of them was held, amid the others
    Suspects hops, areas;  // the few that most were on, most first
    bool lacks_path;       // some had no route
} Trouble;

// `results` are of the patch, and some are troubled.
Trouble trouble_describe(const Experiment *experiment, const Patch *patch,
                         const TripResults *results);
void trouble_free(Trouble *trouble);

// Each is a few edits that belong together.
typedef ARRAY(Edits) Candidates;

// The plainest come first. The mesh may refuse some of them.
Candidates candidates_list(const Trouble *trouble);
void candidates_free(Candidates *candidates);

// For the files that list candidates.
void candidates_add(Candidates *candidates, Edit first);
Edit link_edit(const Trouble *trouble, EditKind kind, uint32_t from, uint32_t to);
bool areas_are_linked(const NavMesh *mesh, uint32_t from, uint32_t to);

#define NARROWEST 8.0f // u that an area keeps

// Of the edges by which two rectangles face each other; empty when they meet only at a corner.
typedef struct {
    bool along_x;
    float low, high;
} Stretch;

Stretch shared_stretch(const NavMesh *mesh, uint32_t from, uint32_t to);
void add_area_bypasses(const Trouble *trouble, Candidates *candidates);
void add_area_candidates(const Trouble *trouble, Candidates *candidates);
void add_node_candidates(const Trouble *trouble, Candidates *candidates);
