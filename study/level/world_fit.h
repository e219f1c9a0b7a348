// Whether a world is the one that a mesh was made for.
#pragma once

#include "ingest/maps/map_files.h"
#include "navref/trial/follower.h"

// What shows that it is not, and what to check, without a full stop; NULL when the world fits or
// is approximated. The caller frees it.
char *world_misfit(const NavMesh *mesh, const NavWorld *world, const NavAgent *agent);

// `world` may be NULL.
void warn_of_world_misfit(const MeshFile *mesh, const NavWorld *world, const NavAgent *agent,
                          Warnings *warnings);
