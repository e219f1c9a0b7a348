// Lists of points packed into a string, a few bytes a point, for web/shapes.js to unpack.
//
// A shape is its tag, its number of points, and each point's x, y and z as whole numbers. Tags and
// coordinates are steps from the ones before. A step's sign moves to its lowest bit, and it is
// written five bits to a base64 digit, lowest first, the sixth bit saying that more follow.
#pragma once

#include "report/render/json.h"

#include <stdint.h>

// Zeroed, it is empty.
typedef struct {
    Text digits;
    int64_t tag, x, y, z; // the last ones written
} Shapes;

// What the tag means is up to the list. Coordinates are rounded.
void shapes_add(Shapes *shapes, uint32_t tag, const NavVec *points, uint32_t count);

// Leaves `shapes` empty.
json_t *shapes_take(Shapes *shapes);
