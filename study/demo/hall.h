// The demo's stand-in for a game: an invented map of two rooms, and one match on it at a time.
#pragma once

#include "core/error.h"
#include "core/text.h"

#include <stdint.h>

#define HALL_MAP "demo_hall"

extern const char HALL_SCENE[];
extern const char HALL_BOARDS[]; // added to the scene, they shut a doorway that the mesh still uses

// Adds the match's native log to `log`.
bool hall_play(const char *scene_path, uint64_t seed, Text *log, Error *error);
