// What to bake, read from an OBJ model, RecastDemo's .gset or a scene. All but `frame` is y up and
// in metres.
#pragma once

#include "ingest/maps/mesh_formats.h"
#include "ingest/maps/polygons/obj_model.h"
#include "navref/detour/bake.h"

typedef struct {
    Frame frame;      // the level's own
    NavBake settings; // without geometry; a cell size or height of 0 follows from the radius
    bool has_bounds;  // else they are the geometry's
    ARRAY(NavBakeTriangle) triangles;
    ARRAY(NavBakeVolume) volumes;
    ARRAY(NavOffLink) links;
    NavAreaType area_types[NAV_AREA_TYPE_COUNT];
    Strings inputs; // the files that it came from
} BakeJob;

BakeJob bake_job_new(void);
void bake_job_free(BakeJob *job);

// `path` is for messages. On failure nothing is left to free in `file`.
bool bake_job_run(const BakeJob *job, const char *path, MeshFile *file, Warnings *warnings,
                  Error *error);

// For the readers.

enum { LEFT_OUT = UINT8_MAX }; // in place of an area type

// `types` has one for each of the model's parts; NULL makes them all walkable.
void bake_job_add_model(BakeJob *job, ObjModel *model, const uint8_t *types);

// Reads an OBJ file, whose axes and units are `frame`'s unless it states its own.
bool bake_job_load_model(BakeJob *job, const char *path, const Frame *frame, ObjModel *model,
                         Error *error);
