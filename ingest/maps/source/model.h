// A Source model's two files: the .phy, which is its collision shape, and the .mdl's header.
#pragma once

#include "ingest/maps/entity_text.h"
#include "ingest/maps/map_input.h"
#include "navref/world/shapes.h"

enum { LARGEST_MODEL_BYTES = 64 << 20, MOST_MODEL_TRIANGLES = 1 << 18 };

typedef struct {
    size_t first, count; // of its triangles
} PhyPiece;

typedef struct {
    size_t solids;                // several make a jointed model, which only its animation places
    ARRAY(PhyPiece) pieces;       // each is convex
    ARRAY(NavTriangle) triangles; // in the model's frame, anticlockwise from outside
    NavBox bounds;
} Phy;

typedef struct {
    uint32_t version;
    NavBox hull; // also covers what is drawn, so it is no stand-in for the .phy
    bool has_prop_data;
    double physics_mode, health; // from prop_data; 0 when absent
} Mdl;

bool phy_recognise(Slice head);
// On failure nothing is left to free.
bool phy_read(const MapInput *input, Phy *phy);
void phy_free(Phy *phy);

bool mdl_recognise(Slice head);
bool mdl_read(const MapInput *input, Mdl *mdl);
