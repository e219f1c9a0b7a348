#include "ingest/maps/polygons/triangulate.h"

#include "navref/world/convex.h"

#include <string.h>

// Above 0 when a, b, c go the same way round as the polygon.
static float winding(NavVec normal, NavVec a, NavVec b, NavVec c)
{
    return nav_dot(normal, nav_cross(nav_sub(b, a), nav_sub(c, a)));
}

// Whether cutting this corner off removes only polygon.
static bool is_ear(const NavVec *corners, size_t count, size_t corner, NavVec normal)
{
    NavVec a = corners[(corner + count - 1) % count], b = corners[corner];
    NavVec c = corners[(corner + 1) % count];
    if (winding(normal, a, b, c) < 0)
        return false;
    for (size_t i = 2; i + 1 < count; i++) {
        NavVec other = corners[(corner + i) % count];
        if (winding(normal, a, b, other) > 0 && winding(normal, b, c, other) > 0 &&
            winding(normal, c, a, other) >= 0)
            return false;
    }
    return true;
}

void triangulate(NavVec *corners, size_t count,
                 void (*take)(void *context, const NavVec corners[3]), void *context)
{
    NavVec normal = nav_polygon_normal(corners, count);
    for (; count >= 3; count--) {
        // A polygon that crosses itself may have no ear, and then loses its last corner.
        size_t ear = 1;
        while (ear + 1 < count && !is_ear(corners, count, ear, normal))
            ear++;
        take(context, (NavVec[]){corners[ear - 1], corners[ear], corners[(ear + 1) % count]});
        memmove(corners + ear, corners + ear + 1, (count - ear - 1) * sizeof *corners);
    }
}
