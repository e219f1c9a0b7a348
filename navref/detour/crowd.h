// Agents of one type that steer over a surface and around each other, by Detour's crowd. All is y
// up and in metres. One thread uses a crowd at a time; others may query or change its surface.
#pragma once

#include "navref/detour/query.h"

// As in RecastDemo.
#define NAV_USUAL_SPEED 3.5f
#define NAV_USUAL_ACCELERATION 8.0f
#define NAV_NEIGHBOUR_RADII 12.0f
#define NAV_SHORTCUT_RADII 30.0f

enum { NAV_BEST_AVOIDANCE = 4 };

typedef struct {
    float radius, height;
    float speed, acceleration;
    float stopping_distance;
    float separation;      // how hard it keeps away from neighbours; 0 for not at all
    float neighbour_range; // within which it minds neighbours and walls
    float shortcut_range;  // how far ahead it looks for a straighter way
    unsigned avoidance;    // 0 for none, up to NAV_BEST_AVOIDANCE
    bool brakes;           // before its goal
    bool repaths;          // when the surface changes; else it stops once its path is broken
    NavFilter filter;
} NavCrowdParams;

typedef enum {
    NAV_CROWD_IDLE,
    NAV_CROWD_PLANNING,
    NAV_CROWD_WALKING,
    NAV_CROWD_ON_LINK,
    NAV_CROWD_ARRIVED,
    NAV_CROWD_OFF_MESH, // it goes on when the mesh is back under it
} NavCrowdState;

typedef struct {
    NavCrowdState state;
    bool lacks_path; // to its goal; it may be walking a part of the way
    NavVec position, velocity;
} NavCrowdView;

typedef struct NavCrowd NavCrowd;

// The caller gives each member an `index` under `capacity`. `largest_radius` covers them all.
// NULL means that memory ran out. Free a crowd before its surface.
NavCrowd *nav_crowd_new(NavSurface *surface, uint32_t capacity, float largest_radius);
void nav_crowd_free(NavCrowd *crowd);

// Puts the member on the mesh, within NAV_QUERY_REACH of `position`, with no goal. For one that is
// already there, this is a warp, and a problem leaves it be. A crowd can tell 16 filters apart.
const NavProblem *nav_crowd_place(NavCrowd *crowd, uint32_t index, const NavCrowdParams *params,
                                  NavVec position, NavVec velocity);

// Makes the member a post that the others steer around and cannot push.
void nav_crowd_place_post(NavCrowd *crowd, uint32_t index, NavVec base, float radius, float height);

void nav_crowd_remove(NavCrowd *crowd, uint32_t index);
void nav_crowd_send(NavCrowd *crowd, uint32_t index, NavVec goal);

// Slides the member along the mesh, as far as that allows.
void nav_crowd_move(NavCrowd *crowd, uint32_t index, NavVec offset);

void nav_crowd_step(NavCrowd *crowd, float seconds);
NavCrowdView nav_crowd_view(const NavCrowd *crowd, uint32_t index);
