// Parts of a map, written in the game's own coordinates.
#pragma once

#include "core/array.h"
#include "ingest/maps/mesh_file.h"

typedef enum { SHAPE_BOX, SHAPE_SPHERE, SHAPE_AREAS, SHAPE_NEAR_LADDER, SHAPE_COUNT } ShapeKind;

extern const char *const SHAPE_NAMES[SHAPE_COUNT];

typedef struct {
    ShapeKind kind;
    // box: two corners; sphere: centre and radius; areas: ids; near_ladder: distance, then any ids
    ARRAY(double) numbers;
} Shape;

// Checks the numbers as the user gave them, and brings them to the form above.
// Returns NULL, or how the shape should be written.
const char *shape_finish(Shape *shape);

// The union of its shapes.
typedef struct {
    char *name; // NULL for a shape written inside a filter
    char *map;  // NULL for every map
    ARRAY(Shape) shapes;
} Region;

bool region_is_on(const Region *region, const char *map);
bool region_needs_mesh(const Region *region);

// `mesh` may be NULL unless the region needs one.
bool region_contains(const Region *region, NavVec game_point, const Frame *frame,
                     const NavMesh *mesh);

void region_free(Region *region);
