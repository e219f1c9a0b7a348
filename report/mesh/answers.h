// What `nav bake`, `nav export`, `nav raycast` and `nav edge` print.
#pragma once

#include "ingest/maps/mesh_file.h"
#include "navref/detour/query.h"
#include "report/render/result.h"

// `mesh` was written to `path`.
void written_mesh_report(Result *result, const NavMesh *mesh, const Frame *frame, const char *path);

// `hit` is in the inner frame.
void edge_report(Result *result, const NavEdgeHit *hit, bool is_ray, const Frame *frame);
