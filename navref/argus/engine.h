// How Quake's engine moves a monster, which is how Argus moves: the walk-move, the bottom check
// and the fall. Positions are of the feet. It runs on any world.
#pragma once

#include "navref/world/quake.h"

#define NAV_QUAKE_STEP 18.0f         // u
#define NAV_QUAKE_HALF_WIDTH 16.0f   // u
#define NAV_QUAKE_HEIGHT 56.0f       // u
#define NAV_QUAKE_GRAVITY 800.0f     // u/s/s
#define NAV_QUAKE_PRINT_SLACK 0.125f // u by which a printed position may lie in a wall

// What a body can meet.
typedef struct {
    const NavWorld *world;
    uint32_t mask;        // of the parts that are solid
    const NavVec *shifts; // of a Quake map's solid entities; NULL when all are at rest
    const NavBox *bodies; // of others
    uint32_t body_count;
} NavQuakeSpace;

typedef struct {
    NavVec position, velocity;
    bool on_ground;
    uint32_t ground; // the part that it stands on, or NAV_NO_PART
} NavQuakeBody;

// The world as its map starts, and the same without its doors, movers and other entities.
NavQuakeSpace nav_quake_space(const NavWorld *world);
NavQuakeSpace nav_quake_bare_space(const NavWorld *world);

static inline NavBox nav_quake_hull(void)
{
    return (NavBox){{-NAV_QUAKE_HALF_WIDTH, -NAV_QUAKE_HALF_WIDTH, 0},
                    {NAV_QUAKE_HALF_WIDTH, NAV_QUAKE_HALF_WIDTH, NAV_QUAKE_HEIGHT}};
}

NavTrace nav_quake_sweep(const NavQuakeSpace *space, NavVec from, NavVec to);

// A line, which bodies do not stop. As in the engine, one that is buried all the way hits nothing.
NavTrace nav_quake_ray(const NavQuakeSpace *space, NavVec from, NavVec to);

// Moves `feet` by no more than NAV_QUAKE_PRINT_SLACK along each axis to where a body fits.
bool nav_quake_fit(const NavQuakeSpace *space, NavVec *feet);

// Whether there is floor under the middle and all four corners of a body. Its hull can rest 16 u
// past a ledge, but this fails from 16 u short of it.
bool nav_quake_has_bottom(const NavQuakeSpace *space, NavVec feet);

// One level step of a body on the ground: all of it, or nothing and false. Only where it ends is
// tested. With `partial_ground` the body may overhang a ledge, or leave it.
bool nav_quake_walk(const NavQuakeSpace *space, NavQuakeBody *body, NavVec step,
                    bool partial_ground);

// One frame in the air: gravity, then sliding along whatever is hit. It climbs no stairs.
void nav_quake_fall(const NavQuakeSpace *space, NavQuakeBody *body, float seconds);
