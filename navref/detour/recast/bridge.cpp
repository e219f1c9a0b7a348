#include "navref/detour/recast/parts.h"

const NavBridge *nav_bridge()
{
    static const NavBridge bridge = [] {
        NavBridge table{};
        nav_bridge_add_baking(table);
        nav_bridge_add_queries(table);
        nav_bridge_add_crowds(table);
        return table;
    }();
    return &bridge;
}
