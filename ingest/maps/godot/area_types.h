// Godot gives each region and link layers and costs. Each combination in use becomes an area type.
#pragma once

#include "ingest/frame.h"
#include "ingest/maps/godot/tree.h"
#include "navref/mesh/tile_set.h"

typedef struct {
    double layers, travel_cost, enter_cost;
} GodotTerms;

// Zeroed, it has only the walkable type, which stands for Godot's defaults.
typedef struct {
    GodotTerms items[NAV_AREA_TYPE_WALKABLE - 1]; // of the types from 1 up
    size_t count;
} GodotAreaTypes;

bool godot_area_type(GodotAreaTypes *types, const GodotNode *node, uint8_t *type);

void godot_describe_area_types(const GodotAreaTypes *types, const Frame *frame,
                               const MapInput *input, NavTileSet *set);
