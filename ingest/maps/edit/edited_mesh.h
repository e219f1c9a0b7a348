// A mesh with edits applied: in memory for trials, and as a file in the mesh's own format.
#pragma once

#include "ingest/maps/edit/edit.h"
#include "ingest/maps/map_files.h"

typedef struct {
    uint32_t id; // that edits call it by; a waypoint's own id is its index, which deleting shifts
    uint32_t model; // the original area that it is, was split from, or is nearest to
    enum { AREA_KEPT, AREA_SPLIT_OFF, AREA_ADDED } birth;
    bool reshaped; // or new
} AreaOrigin;

// How stale the edits leave a Source mesh's hiding spots and visibility.
typedef enum { ANALYSIS_FRESH, ANALYSIS_ADVISED, ANALYSIS_DUE } Analysis;

typedef struct {
    uint32_t new_id; // of the area that it made, or NAV_NONE
    // It left two original areas linked both ways along an edge, or not at all; or it changed one
    // original area or ladder and nothing else. A game's console can do no more than that.
    bool is_plain;
} EditOutcome;

typedef struct {
    MeshFile file;            // its mesh is the one that reading the written file gives
    const MeshFile *original; // borrowed
    AreaOrigin *areas;        // by area
    uint32_t *kept_areas;     // by original area: its index now, or NAV_NONE
    uint32_t *links;          // by link: the original link, or NAV_NONE for a new one
    uint32_t *ladders;        // by ladder: the original ladder
    EditOutcome *outcomes;    // by edit
    Analysis analysis;
} EditedMesh;

// Applies the edits in order. Ids mean the same in all of them. Links to missing areas, on which a
// game would crash, are dropped. Safe on any thread; `warnings` may be NULL.
// An edit that the mesh or its game cannot take is an error, and then nothing is left to free.
bool mesh_edit(const MeshFile *original, const Edit *edits, size_t count, EditedMesh *edited,
               Warnings *warnings, Error *error);
void edited_mesh_free(EditedMesh *edited);

// Adds the bytes of a file that is to be saved as `path`. What no edit touched stays as it was.
void edited_mesh_write(const EditedMesh *edited, const char *path, Text *bytes);

// One above the highest, for an edit that adds an area.
uint32_t mesh_unused_id(const NavMesh *mesh);

// What editing needs to know of a file format.
struct MeshWriter {
    const char *ending;          // of its files' names
    uint32_t attributes;         // that it can store
    uint32_t most_areas;         // that its game can bear; 0 for no limit
    uint32_t most_links;         // likewise, from one area
    bool has_console;            // source/console.h applies
    const char *analyse_command; // that its game needs after areas change; may be NULL
    // Reading a file gives an area's links in rising order of this. NULL for the order written.
    unsigned (*link_rank)(const NavLink *link);
    // Gives a graph's links the kinds that reading gives them. May be NULL.
    void (*settle_kinds)(NavMesh *mesh);
    // Gives areas and ladders the ids that reading gives them. May be NULL.
    bool (*renumber)(EditedMesh *edited, Error *error);
    // How many hiding spots writing leaves out, since their floor is gone. May be NULL.
    size_t (*count_lost_spots)(const EditedMesh *edited);
    void (*write)(const EditedMesh *edited, const char *path, Text *bytes);
};
