#include "ingest/maps/polygons/convex.h"

static const float DENT_ALLOWED = 0.02f; // m; exporters round their numbers

float polygon_twice_area(const NavVec *corners, size_t count)
{
    float area = 0;
    for (size_t i = 2; i < count; i++)
        area += polygon_turn(corners[0], corners[i - 1], corners[i]);
    return area;
}

bool polygon_is_convex(const NavVec *corners, size_t count)
{
    float winding = copysignf(1, polygon_twice_area(corners, count));
    for (size_t i = 0; i < count; i++) {
        NavVec a = corners[i], b = corners[(i + 1) % count], c = corners[(i + 2) % count];
        if (polygon_turn(a, b, c) * winding < -DENT_ALLOWED * nav_distance(a, c))
            return false;
    }
    return true;
}
