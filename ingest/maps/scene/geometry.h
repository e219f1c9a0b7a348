// A scene's world as triangles to bake, and the [modifier] sections that ignore or retype its
// parts.
#pragma once

#include "ingest/maps/scene/bake_names.h"

// Adds the world's triangles and solids, as the [modifier] sections have them.
bool scene_bake_geometry(const SceneBake *bake);

// To a tenth of a millimetre, so that a wall typed on a cell's edge is on it again.
static inline NavVec scene_to_tiles(NavVec inner)
{
    NavVec point = nav_scale(nav_to_tiles(inner), 1e4f);
    return (NavVec){roundf(point.x) / 1e4f, roundf(point.y) / 1e4f, roundf(point.z) / 1e4f};
}
