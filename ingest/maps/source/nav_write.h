// Writes an edited .nav.
#pragma once

#include "ingest/maps/edit/edited_mesh.h"

const MeshWriter *source_nav_writer(uint32_t version);
