// Lines over a map figure that pick out areas and links. Zeroed, there are none.
#pragma once

#include "core/array.h"
#include "report/figure/map_figure.h"

typedef ARRAY(MapTrail) Outlines; // they own their points

// `colour` is one of figure.h's. A waypoint gets a small diamond.
void outlines_add_area(Outlines *outlines, const NavMesh *mesh, uint32_t area, const char *colour);

// From the centre of one area to that of the other.
void outlines_add_link(Outlines *outlines, const NavMesh *mesh, uint32_t link, const char *colour);

void outlines_free(Outlines *outlines);
