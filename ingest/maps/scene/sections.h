// Writes a scene's lines. Each function adds whole lines.
#pragma once

#include "ingest/maps/scene/parts.h"

// "key = 1, 2, 3". With `ranges`, each pair is joined by "..".
void scene_add_values(Text *text, const char *key, const float *values, int count, bool ranges);
void scene_add_point(Text *text, const char *key, const Frame *frame, NavVec inner);
void scene_add_box(Text *text, const char *key, NavBox box, int axes);

// An area's `span` and `z`; its `flags`, if it has any.
void scene_add_shape(Text *text, const NavMesh *mesh, uint32_t area);
void scene_add_flags(Text *text, uint32_t attributes);

// `names` are by area, and NULL for one that is left out. A link to such an area adds nothing.
void scene_add_link(Text *text, const NavLink *link, const char *const *names);

// Those of a ladder's keys that name areas.
void scene_add_ladder_areas(Text *text, const NavMesh *mesh, uint32_t ladder,
                            const char *const *names);
