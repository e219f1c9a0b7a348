// How busy each place is likely to be: the share of the shortest routes between two random points
// of floor that pass it.
#pragma once

#include "navref/check/graph.h"

typedef struct {
    float *areas, *links; // by index, from 0 to 1
} NavTraffic;

// False means that memory ran out. Free the traffic either way.
bool nav_traffic_estimate(NavTraffic *traffic, const NavGraph *graph);
void nav_traffic_free(NavTraffic *traffic);
