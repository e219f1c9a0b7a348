// The kinds of mesh, each a row of traits. Code outside a kind's own files asks for a trait.
#pragma once

#include <stdbool.h>

// Bits for a set of kinds, such as those that a check understands.
enum {
    NAV_FOR_RECTANGLES = 1,
    NAV_FOR_POLYGONS = 2,
    NAV_FOR_WAYPOINTS = 4,
    NAV_FOR_SURFACES = NAV_FOR_RECTANGLES | NAV_FOR_POLYGONS,
    NAV_FOR_ANY_MESH = NAV_FOR_SURFACES | NAV_FOR_WAYPOINTS,
};

typedef struct {
    unsigned bit;             // NAV_FOR_
    const char *noun, *nouns; // for its areas
    // Its areas cover the floor. Else they are points, and bots walk the links between them.
    bool has_surface;
    // Each link leaves by a side of a rectangle (rectangle.h), and is crossed on foot.
    bool has_sides;
    float on_across, on_height; // u from an area within which a bot is on the mesh
} NavMeshKind;

extern const NavMeshKind NAV_RECTANGLES, NAV_POLYGONS, NAV_WAYPOINTS;
