// The shapes of a map figure, as gnuplot data. Private to this folder.
#pragma once

#include "report/figure/map_figure.h"

// What one panel shows. Each point of a data block is "across up", in the game's units.
typedef struct {
    const MapPicture *picture;
    NavBox box;     // of the whole picture, in the inner frame
    bool from_side; // else from above
    Text *script;
    bool along_y; // of a view from the side; else along x
    Text plots;   // the clauses of its plot command, each after a comma
    Panel panel;
    Text images; // the pixels that those clauses read
} MapView;

// From above, up is the inner y, which for a y-up game is its z reversed.
double view_across(const MapView *view, NavVec point);
double view_up(const MapView *view, NavVec point);

// The `set palette` command for the colours that heights get.
void map_layers_palette(Text *script);

// Adds the floors, the mesh with its ladders, the walls and the trails, lowest first.
void map_layers_add(MapView *view);

// Ends a plot command with the clauses, and frees them.
void map_layers_plot(MapView *view);

// The box around what the picture holds.
NavBox map_layers_bounds(const MapPicture *picture);
