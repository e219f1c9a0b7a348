// A small view of one place on a map, for a panel of a larger figure.
#pragma once

#include "report/figure/map_figure.h"

typedef struct {
    NavVec from, to;
    const char *colour; // one of figure.h's
} MapArrow;

typedef struct {
    NavVec at;
    uint32_t id;
} MapLabel;

typedef struct {
    MapPicture picture; // its focus must be set; its title and marks are not drawn
    ARRAY(MapArrow) arrows;
    ARRAY(MapLabel) labels;
    const NavVec *cross; // may be NULL
} MapInset;

typedef enum { FROM_ABOVE, ALONG_X, ALONG_Y } InsetView; // the last two are from the side

// From above, the scale is the same both ways. The axes' numbers go outside the panel.
void map_inset_add(Figure *figure, const MapInset *inset, InsetView from, Panel panel);
