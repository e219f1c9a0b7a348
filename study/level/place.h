// Says where on the mesh a place is, and how to get there in the game.
#pragma once

#include "core/ids.h"
#include "ingest/maps/mesh_file.h"

typedef struct {
    bool has_mesh, off_mesh;
    float mesh_distance;   // u to the nearest area
    uint32_t nearest_area; // the file's id
    Ids areas;             // the file's ids of those that the points lie on, most used first

    const char *feature;     // "ladder" or a link's kind; NULL when there is none near
    uint32_t feature_ids[2]; // the ladder's id, or those of the link's two areas
    float feature_distance;  // u
} Place;

// `center` and `points` are in the inner frame; `mesh` may be NULL.
Place place_describe(const NavMesh *mesh, NavVec center, const NavVec *points, size_t count);
void place_free(Place *place);

// "200,-900,24", to a precision that suits the frame's unit. The caller frees it.
char *place_coordinates(NavVec game, const Frame *frame, const char *separator);

// The same for a point in the inner frame, with commas. The caller frees it.
NEVER_NULL char *place_text(const Frame *frame, NavVec inner);

// A line for the game's console or editor, such as "setpos 200 -900 24". The caller frees it.
char *place_go_line(NavVec game, const Frame *frame);
