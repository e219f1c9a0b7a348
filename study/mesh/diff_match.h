// Pairs the areas and ladders of two revisions of a mesh by position, since generating a mesh
// again gives the old ids to other places.
#pragma once

#include "navref/mesh/mesh.h"

// One revision's view of the other: for each index here, the index there, or NAV_NONE.
typedef struct {
    uint32_t *areas, *ladders;
} Counterparts;

// Areas pair when they have the same shape, and ladders when they stand in the same place.
void counterparts_find(const NavMesh *before, const NavMesh *after, Counterparts *of_before,
                       Counterparts *of_after);
void counterparts_free(Counterparts *counterparts);

// Whether a link is a walk or a drop follows from the rest of the mesh, so the two count as one.
NavLinkKind link_kind_as_stored(NavLinkKind kind);
bool mesh_has_link(const NavMesh *mesh, uint32_t from, uint32_t to, NavLinkKind kind);
