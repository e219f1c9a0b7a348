// The settings of a Godot project's navigation map.
#pragma once

#include "ingest/maps/godot/files.h"

// Lengths are in the game's unit.
typedef struct {
    float cell_size, cell_height; // of the grid on which edges are matched
    float edge_margin, link_radius;
    bool connects_edges;
} GodotMapSettings;

// Changes `settings`, which hold Godot's defaults, to those of the project that holds `file`, if
// one does. `space` is "2d" or "3d".
bool godot_read_settings(GodotProject *project, const GodotFile *file, const char *space,
                         GodotMapSettings *settings);

// A number from `least` to `most`. Leaves `value` alone when there is no property.
bool godot_read_number(const GodotFile *file, const GodotProperty *property, double least,
                       double most, double *value);
