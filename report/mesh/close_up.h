// One edit seen from near: the old mesh and the new side by side, and then both from the side.
#pragma once

#include "ingest/maps/edit/edited_mesh.h"
#include "report/figure/figure.h"
#include "study/mesh/diff.h"

enum { CLOSE_UP_WIDTH = 1180, CLOSE_UP_HEIGHT = 350 }; // in pixels

// What one revision shows.
typedef struct {
    const NavMesh *mesh;
    const Counterparts *twins;
    Ids areas;                 // that the edit is about; their twins are too
    const NavLadder *ladder;   // likewise; may be NULL
    const AreaOrigin *origins; // whose ids label the areas; NULL for the mesh's own
} CloseUpSide;

typedef struct {
    const char *caption;
    Frame frame;
    const NavWorld *world; // may be NULL
    CloseUpSide sides[ARM_COUNT];
    const NavVec *trouble; // gets a cross; may be NULL
} CloseUp;

// Draws it across the figure, from `top` pixels down.
void close_up_add(Figure *figure, const CloseUp *close_up, double top);

typedef struct {
    size_t first, count;   // of the edits
    const char *title;     // the caption has their lines after it
    const NavWorld *world; // each may be NULL
    const NavVec *trouble;
} EditsShown;

// A picture of some of the edits that gave `edited`.
Figure edits_close_up(const EditedMesh *edited, const Edit *edits, EditsShown shown);
