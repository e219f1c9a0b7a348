// The page of a command that needs no logs: what it printed, and its findings on the map.
#pragma once

#include "ingest/maps/mesh_file.h"
#include "navref/world/world.h"
#include "report/render/result.h"

typedef struct {
    const char *command, *heading; // "snag check", "Findings"
    const Result *result;          // its document, and the gates in its JSON
    json_t *findings;              // a list of web/types.d.ts's Finding
    const char *map;
    const MeshFile *mesh;
    const NavWorld *world; // may be NULL
    const Warnings *warnings;
} MeshPage;

void mesh_page_write(const MeshPage *contents, Text *out);
