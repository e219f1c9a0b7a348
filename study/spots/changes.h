// Did a spot change between two arms?
#pragma once

#include "study/spots/hotspots.h"

// Sets the verdict of every spot of every map.
void spot_changes_judge(Hotspots *hotspots, const Arms *arms);

// Whether bots still come, once the spot's visits are known.
void spot_change_note_visits(Spot *spot);

void spot_changes_warn(const Hotspots *hotspots, Warnings *warnings);
