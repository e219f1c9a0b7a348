// What the page draws under a map's spots: floors, the mesh, links, ladders and where bots went.
#pragma once

#include "ingest/frame.h"
#include "navref/mesh/mesh.h"
#include "navref/world/world.h"
#include "report/render/json.h"
#include "stats/visits.h"

typedef struct {
    const Frame *frame;
    const NavMesh *mesh;        // may be NULL
    const NavWorld *world;      // likewise
    const VisitCounter *visits; // by arm
    size_t arm_count;
} Scenery;

// A Scenery of web/types.d.ts.
json_t *scenery_json(const Scenery *scenery);
