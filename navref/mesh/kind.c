#include "navref/mesh/kind.h"

// A stuck bot hops, so it may be well above its area. Detour's polygons cut through rolling ground.
const NavMeshKind NAV_RECTANGLES = {NAV_FOR_RECTANGLES, "area", "areas", true, true, 24, 72};
const NavMeshKind NAV_POLYGONS = {NAV_FOR_POLYGONS, "area", "areas", true, false, 24, 160};
const NavMeshKind NAV_WAYPOINTS = {NAV_FOR_WAYPOINTS, "node", "nodes", false, false, 200, 200};
