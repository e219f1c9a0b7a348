// How a bot asks about its surroundings. Several answers are wrong in ways that the game's are.
#pragma once

#include "navref/mesh/rectangle.h"
#include "navref/nextbot/nextbot.h"

#define NEXTBOT_GOAL_AREA_RANGE 200.0f // u within which a goal looks for its area
#define NEXTBOT_UNDER_GOAL 25.0f // u across, within which a waypoint too high to reach is a failure

typedef struct {
    const NavLevel *level;
    const NavNextbotAgent *agent;
    uint32_t traces; // made so far
} Senses;

static inline NavTrace nextbot_sweep(Senses *senses, NavBox hull, NavVec from, NavVec to)
{
    senses->traces++;
    NavTrace trace = nav_level_trace(senses->level, hull, from, to);
    // A bot takes every door for open.
    return trace.contents & NAV_DOOR
               ? nav_world_trace(senses->level->world, hull, from, to,
                                 NAV_BLOCKS_BODY & ~(NAV_LOCKED | NAV_BREAKABLE))
               : trace;
}

// What stops the rays that look for areas and for the ground.
static inline uint32_t nextbot_sight_mask(const Senses *senses)
{
    return NAV_BLOCKS_SIGHT | (senses->agent->neo_rules ? NAV_CLIP : 0);
}

// The area's size along the axis nearer to `heading`.
static inline float nextbot_area_depth(const NavArea *area, NavVec heading)
{
    NavVec size = nav_sub(area->bounds.max, area->bounds.min);
    return fabsf(heading.x) > fabsf(heading.y) ? size.x : size.y;
}

// A box that spans from a step above the feet to crouched height.
NavBox nav_nextbot_probe_box(const NavNextbotAgent *agent, float width);

// Whether a box half the hull's width goes straight from one point to the other. It does not
// follow the floor.
bool nav_nextbot_is_passable(Senses *senses, NavVec from, NavVec to);

// Whether there is no floor within a jump's height under the point.
bool nav_nextbot_is_gap(Senses *senses, NavVec point);

// Passable, and with no gap on the way.
bool nav_nextbot_can_walk_straight(Senses *senses, NavVec from, NavVec to);

// The first surface with room above it, which may be higher than the point. False for none.
bool nav_nextbot_ground_height(Senses *senses, NavVec point, float *height);

// The mesh's ladder, with the normal of the climbable face: a .nav holds only a compass side.
NavLadder nav_nextbot_ladder(Senses *senses, uint32_t index);

// These two give NAV_NONE for no area.
uint32_t nav_nextbot_nearest_area(Senses *senses, NavVec point);
uint32_t nav_nextbot_nearest_area_in_sight(Senses *senses, NavVec point, float range);

// The highest area from a step above the feet to `depth` below, or NAV_NONE.
uint32_t nav_nextbot_area_under(const Senses *senses, NavVec feet, float depth);

// True however far above the area the point is, unless an area that overlaps it lies between.
bool nav_nextbot_area_contains(const Senses *senses, uint32_t area, NavVec point);

// The last known area after a move to `feet`. With no area near, it stays `known`.
uint32_t nav_nextbot_refresh_area(Senses *senses, uint32_t known, NavVec feet);
