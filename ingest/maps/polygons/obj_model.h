// A Wavefront OBJ file as it stands, before it is given a role: a world, a mesh or a level to bake.
#pragma once

#include "ingest/frame.h"
#include "ingest/maps/map_input.h"

typedef struct {
    char *object, *group; // "" when there is none
} ObjPart;

typedef struct {
    size_t first_corner, corner_count, part;
} ObjFace;

typedef struct {
    Frame frame;
    ARRAY(NavVec) corners; // in `frame`
    ARRAY(ObjFace) faces;  // at least one
    ARRAY(ObjPart) parts;
} ObjModel;

// `frame` gives the axes and units unless the file does. Free the model in either case.
bool obj_model_read(const MapInput *input, const Frame *frame, ObjModel *model);
void obj_model_free(ObjModel *model);

bool obj_recognise(Slice head);
