// The sections of a scene that describe a bake (docs/detour.md).
#pragma once

#include "ingest/maps/detour/bake_job.h"
#include "ingest/maps/scene/parts.h"

// Reads the scene at `path` for its job alone, and bakes nothing.
bool scene_read_bake_job(const char *path, const char *agent, BakeJob *job, Warnings *warnings,
                         Error *error);

// The scene's world must have been read.
bool scene_fill_bake_job(const Scene *scene, const char *agent, BakeJob *job, Error *error);
