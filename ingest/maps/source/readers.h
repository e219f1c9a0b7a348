// The steps of reading a Source map into a world. Each stops once the map has `failed`.
#pragma once

#include "ingest/maps/source/lumps.h"
#include "navref/world/builder.h"

// The map's own contents bits.
enum {
    VBSP_BLOCKS = 0x1 | 0x2 | 0x8 | 0x4000, // solid, window, grate, moveable
    VBSP_WATER = 0x20,
    VBSP_LIQUID = 0x10 | VBSP_WATER,
    VBSP_PLAYER_CLIP = 0x10000,
    VBSP_LADDER = 0x20000000,
};

// An entity that is made of brushes.
typedef struct {
    const char *name;
    uint32_t kind;         // such as NAV_DOOR
    NavVec origin, angles; // pitch, yaw and roll, in degrees
} VbspOwner;

// By pitch, yaw and roll in degrees, as entities and props are.
NavVec vbsp_turned(NavVec vector, NavVec angles);

// The brushes of one model. The world's, model 0, have no owner.
void vbsp_add_brushes(Vbsp *map, int64_t model, const VbspOwner *owner, NavWorldBuilder *builder);

void vbsp_add_displacements(Vbsp *map, NavWorldBuilder *builder);
void vbsp_add_floors(Vbsp *map, NavWorldBuilder *builder);
void vbsp_add_entities(Vbsp *map, NavWorldBuilder *builder);
