// The sections of a scene that describe a bake (docs/detour.md).
#pragma once

#include "ingest/maps/detour/bake_job.h"
#include "ingest/maps/scene/parts.h"

// Reads the scene at `path` for its job alone, and bakes nothing.
bool scene_read_bake_job(const char *path, const char *agent, BakeJob *job, Warnings *warnings,
                         Error *error);

// The scene's world must have been read.
bool scene_fill_bake_job(const Scene *scene, const char *agent, BakeJob *job, Error *error);

// Adds the names and costs of the [area_type] sections to `types`.
bool scene_read_area_types(const Ini *ini, bool for_baking, NavAreaType *types, Error *error);

// What the readers of those sections share.
typedef struct {
    const Scene *scene;
    const char *agent; // the name of the [bake] in use
    uint8_t usual_type;
    BakeJob *job;
    Error *error;
} SceneBake;

bool scene_name_fits(const char *name);
bool scene_refuse_name(const IniSection *section, Error *error); // always false
// With no name, the first. NULL when there is none.
const IniSection *scene_find_bake(const Ini *ini, const char *name);
// Reads the key `area`, and leaves `type` alone when it is absent.
bool scene_bake_type(const SceneBake *bake, const IniSection *section, uint8_t *type);

// Reads the key `agents`: whether the section holds for the agent being baked.
bool scene_bake_applies(const SceneBake *bake, const IniSection *section, bool *applies);

// Adds the world's triangles and solids, as the [modifier] sections have them.
bool scene_bake_geometry(const SceneBake *bake);

// To a tenth of a millimetre, so that a wall typed on a cell's edge is on it again.
static inline NavVec scene_to_tiles(NavVec inner)
{
    NavVec point = nav_scale(nav_to_tiles(inner), 1e4f);
    return (NavVec){roundf(point.x) / 1e4f, roundf(point.y) / 1e4f, roundf(point.z) / 1e4f};
}
