// One change to a mesh, as a value and as the line of text that a person writes (docs/editing.md).
#pragma once

#include "core/error.h"
#include "core/text.h"
#include "navref/mesh/mesh.h"

enum { MOST_EDITS = 10000 };

typedef enum {
    EDIT_CUT,           // cut ID > OTHER
    EDIT_LINK,          // link ID > OTHER [LINK_KIND]
    EDIT_SET,           // set ID ATTRIBUTES
    EDIT_CLEAR,         // clear ID ATTRIBUTES
    EDIT_DELETE,        // delete ID
    EDIT_MOVE_BY,       // move ID by POINT
    EDIT_MOVE_TO,       // move ID to POINT
    EDIT_SHRINK,        // shrink ID SIDE LENGTH
    EDIT_GROW,          // grow ID SIDE LENGTH
    EDIT_SPLIT,         // split ID at x LENGTH [as OTHER]
    EDIT_ADD_NODE,      // add ID at POINT
    EDIT_ADD_AREA,      // add ID from POINT to FAR_POINT
    EDIT_LADDER,        // ladder ID SLOT OTHER
    EDIT_DELETE_LADDER, // delete ladder ID
} EditKind;

// The values of NavTop come first. LADDER_TOP is whichever of those the area lies toward.
typedef enum { LADDER_FOOT = NAV_TOP_COUNT, LADDER_TOP } LadderSlot;

// A kind reads only the members that its line names. Points are in the game's frame.
typedef struct {
    EditKind kind;
    uint32_t id;
    uint32_t other; // NAV_NONE empties a ladder's slot, and gives a split the next unused id
    bool both_ways;
    NavLinkKind link_kind; // of a waypoint graph
    uint32_t attributes;
    NavSide side; // for a split, NAV_EAST is at an x and NAV_SOUTH at a y
    unsigned slot;
    float length;
    NavVec point, far_point;

    const char *source; // borrowed: a file or an option, for messages; may be NULL
    size_t line;
} Edit;

typedef ARRAY(Edit) Edits;

// Adds the edits on the lines of `text`. They borrow `source`. Lines count on from `lines_before`.
bool edits_parse(const char *source, size_t lines_before, Slice text, Edits *edits, Error *error);
bool edits_read(const char *path, Edits *edits, Error *error);

// Adds the line, without a newline. Parsing it gives the same edit.
void edit_write(const Edit *edit, Text *text);

// "edits.txt:3: cut 1 > 2", which the caller frees.
NEVER_NULL char *edit_describe(const Edit *edit);

// Puts that before the error's text. Always false.
bool edit_blame(const Edit *edit, Error *error);
