// What the bridge's files share. Each fills in its own part of the table.
#pragma once

#include <cmath>
#include <cstring>
#include <memory>

#include <DetourCrowd.h>
#include <DetourNavMeshQuery.h>

extern "C" {
#include "navref/detour/bridge.h"
}

static_assert(sizeof(dtPolyRef) == sizeof(uint32_t), "Detour must have 32-bit references");
static_assert(sizeof(dtMeshHeader) == sizeof(NavTileHeader) &&
                  sizeof(dtLink) == NAV_TILE_SLOT_BYTES,
              "Detour's tiles must be laid out as in tile.h");

void nav_bridge_add_baking(NavBridge &bridge);
void nav_bridge_add_queries(NavBridge &bridge);
void nav_bridge_add_crowds(NavBridge &bridge);

// Detour takes a point as three floats.
inline const float *floats(const NavVec &point)
{
    return reinterpret_cast<const float *>(&point);
}

inline float *floats(NavVec &point)
{
    return reinterpret_cast<float *>(&point);
}

inline NavVec point_at(const float *values)
{
    return {values[0], values[1], values[2]};
}

inline dtQueryFilter filter_for(const NavPass &pass)
{
    dtQueryFilter filter;
    filter.setIncludeFlags(pass.flag);
    for (int i = 0; i < NAV_AREA_TYPE_COUNT; i++)
        filter.setAreaCost(i, pass.costs[i]);
    return filter;
}
