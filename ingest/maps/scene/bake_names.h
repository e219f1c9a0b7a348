// The names by which a bake's sections refer to each other: area types, and agents.
#pragma once

#include "ingest/maps/detour/bake_job.h"
#include "ingest/maps/scene/parts.h"

// Adds the names and costs of the [area_type] sections to `types`.
bool scene_read_area_types(const Ini *ini, bool for_baking, NavAreaType *types, Error *error);

// What the readers of a bake's sections share.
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
