// Opens one mesh to check, or two revisions of it, each with its world.
#pragma once

#include "study/replay/venue.h"

// Each path is a mesh or a scene. One that finds no world takes the other's. Free the zeroed
// `venues` whether this succeeds or not.
bool check_venues_open(Venue *venues, const char *const *paths, size_t count, Atlas *atlas,
                       Warnings *warnings, Error *error);
