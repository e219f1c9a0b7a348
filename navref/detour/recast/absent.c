// Stands in for the bridge in a build without Recast.
#include "navref/detour/bridge.h"

const NavBridge *nav_bridge(void)
{
    return NULL;
}
