// What the commands that ask a Detour mesh share.
#pragma once

#include "cli/command.h"
#include "study/level/loaded_level.h"
#include "study/mesh/detour_query.h"

extern const Option AREA_FILTER_OPTIONS[]; // --exclude, --cost, --exclude-flags

bool filter_is_given(const Invocation *invocation);

// Opens the one mesh or scene that the command names. Free the level in either case.
bool read_level(Invocation *invocation, LoadedLevel *loaded, Error *error);

// `agent` may be NULL. Close the query in either case.
bool read_detour_query(const Invocation *invocation, const LoadedLevel *loaded,
                       const NavAgent *agent, DetourQuery *query, Error *error);

// Warns when one or two typed points fit the mesh only after a swap or a flip.
void suggest_axes(Invocation *invocation, const MeshFile *mesh, const NavVec *typed, size_t count);
