// The parts of a Quake map's reader. Each does nothing useful once the file has failed.
#pragma once

#include "ingest/maps/quake/lumps.h"
#include "navref/world/builder.h"

typedef struct {
    NavBox bounds;
    int32_t roots[NAV_HULL_COUNT];
    uint32_t first_face, face_count;
} QuakeModel;

NavPlane quake_plane(QuakeBsp *bsp, int64_t index);
QuakeModel quake_model(QuakeBsp *bsp, int64_t index);

// Both of the file's tables of nodes as one, free of cycles unless the file has failed.
NavHullNode *quake_read_hulls(QuakeBsp *bsp);

// Sets the map's entities and stops as a deathmatch starts, and adds their parts and the spawns.
void quake_read_entities(QuakeBsp *bsp, NavQuakeMap *map, NavWorldBuilder *builder);

// Adds the world's floors to the builder and its liquids to the map.
void quake_read_surfaces(QuakeBsp *bsp, NavQuakeMap *map, NavWorldBuilder *builder);
