// Whether a filter picks bots because a column marks them as dead, or as frozen by the game.
// Private to this folder.
#pragma once

#include "stats/filter/filter.h"

typedef struct {
    bool dead, frozen;
} Marks;

// So `health <= 0` asks for the dead, while `health < 25` merely includes them.
Marks marks_asked_for(const Filter *filter, const Setting *setting);
