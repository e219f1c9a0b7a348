// Props: the map says where they stand, and their shapes are in the game's model files.
#pragma once

#include "ingest/maps/source/readers.h"
#include "ingest/maps/world_file.h"

typedef enum {
    PROP_SHAPE_PHY,
    PROP_SHAPE_BOX,        // the model's hull box, not turned
    PROP_SHAPE_TURNED_BOX, // the box around that box, turned
} PropShape;

// What a class asks of its model. The game removes a prop whose model falls short.
typedef enum {
    PROP_ANY_MODEL,
    PROP_NO_DATA,   // no prop_data block
    PROP_WITH_DATA, // such a block
    PROP_NOT_SMALL, // more than clutter, which only clients simulate
} PropDemand;

typedef struct {
    char *name;
    char *model;   // the key of its .mdl
    uint32_t kind; // such as NAV_FIXTURE, once it has a shape
    NavVec origin, angles;
    float scale;
    PropShape shape;
    PropDemand demand;
    double physics_mode;
    bool takes_damage; // if its model has health
} Prop;

typedef ARRAY(Prop) Props;

// The static props and prop entities that are marked solid.
Props vbsp_list_props(Vbsp *map);
void props_free(Props *props);

// Adds each with its shape, or as a NAV_PROP marker when that cannot be had. A damaged model or pak
// lump is a warning, since the rest of the map is still of use.
PropCounts vbsp_add_props(Vbsp *map, NavWorldBuilder *builder);
