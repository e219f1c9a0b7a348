// A mesh diff as a list of changes, each a sentence about one place.
#pragma once

#include "study/mesh/diff.h"

typedef enum { CHANGE_OF_FINDINGS, CHANGE_OF_REACH, CHANGE_OF_PARTS, CHANGE_TOPICS } ChangeTopic;
typedef enum { CHANGE_LOSS, CHANGE_GAIN, CHANGE_NEITHER } ChangeEffect;

typedef struct {
    const char *kind; // a string literal, such as "area_added"
    ChangeTopic topic;
    ChangeEffect effect;
    NavVec position;    // in the inner frame
    Ids ids[ARM_COUNT]; // of the areas that it is about, in each revision
    char *text;
    const NavLadder *ladders[ARM_COUNT]; // that it is about; may be NULL
} Change;

typedef ARRAY(Change) Changes;

// By topic, and within each what matters most first.
Changes changes_list(const MeshDiff *diff);
void changes_free(Changes *changes);

// For the files that describe changes.
Change *changes_add(Changes *changes, Change change, Text *text); // leaves `text` empty
void change_add_areas(Change *change, const MeshDiff *diff, Arm arm, const Ids *areas);
void changes_add_areas(Changes *changes, const MeshDiff *diff);
void changes_add_attributes(Changes *changes, const MeshDiff *diff);
void changes_add_ladders(Changes *changes, const MeshDiff *diff);

// "; the link 1 <-> 2 is cut", for parts of that AreaEdit's new floor. `places` gives each old
// area's AreaEdit, or a number past those.
void write_cut_seams(Text *out, const MeshDiff *diff, const uint32_t *places, uint32_t edit);

// "area 25", "areas 500 and 97", or "areas 1, 2, 3, 4, 5, 6 and 9 more".
void write_areas(Text *out, const NavMesh *mesh, const Ids *areas);
// " moves 33 u, from 0,0,0 to 33,0,0"
void write_move(Text *out, NavVec from, NavVec to, const Frame *frame);
bool indices_hold(const Ids *indices, uint32_t index);
void indices_add_once(Ids *indices, uint32_t index); // but not NAV_NONE
