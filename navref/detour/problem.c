#include "navref/detour/bridge.h"

const NavProblem NAV_NO_MEMORY = {"memory ran out", "use a smaller mesh, or free some memory"};

const NavProblem NAV_TOO_MANY_LAYERS = {
    "a tile has over 32 floors above one another, and Detour would lose the rest",
    "use a part of the level's height, or a smaller tile size"};
