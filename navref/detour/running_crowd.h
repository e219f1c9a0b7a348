// The follower's part in a trial.
#pragma once

#include "navref/detour/agent.h"

// The level's mesh without its cut links. NULL means that memory ran out.
NavSurface *nav_detour_surface(const NavLevel *level);

void *nav_detour_begin(NavTrial *trial);
void nav_detour_place(void *state, uint32_t index);
void nav_detour_tick(void *state);
void nav_detour_end(void *state);
