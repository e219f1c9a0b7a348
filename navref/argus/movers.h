// A Quake map's doors, lifts, trains, buttons and triggers during one trial.
#pragma once

#include "navref/argus/engine.h"
#include "navref/trial/random.h"

typedef enum { MOVER_AT_REST, MOVER_LEAVING, MOVER_AWAY, MOVER_RETURNING } MoverPhase;

typedef struct {
    MoverPhase phase;
    float wait_seconds; // left, while it is away
    uint32_t stop;      // that a train is at or going to
    bool fired;         // it will act on the next frame
} Mover;

// In a world that is not a Quake map there are none, and these functions do nothing.
typedef struct {
    const NavWorld *world;
    const NavQuakeEntity *entities;
    const NavQuakeStop *stops;
    uint32_t count, solid_count;
    Mover *states;
    NavVec *shifts;
} Movers;

// A log does not say where trains were, so each begins somewhere on its round. False means that
// memory ran out; free the movers either way.
bool nav_argus_movers_init(Movers *movers, const NavWorld *world, NavRandom *random);
void nav_argus_movers_free(Movers *movers);

NavQuakeSpace nav_argus_movers_space(const Movers *movers);

static inline NavBox argus_mover_bounds(const Movers *movers, uint32_t entity)
{
    return nav_box_moved(movers->entities[entity].bounds, movers->shifts[entity]);
}

static inline NavVec argus_mover_middle(const Movers *movers, uint32_t entity)
{
    NavBox bounds = argus_mover_bounds(movers, entity);
    return nav_between(bounds.min, bounds.max, 0.5f);
}

// For a body that begins in the middle of play: what it is inside must have been elsewhere.
void nav_argus_movers_make_room(Movers *movers, NavVec feet);

// As a shot or a trigger would.
void nav_argus_movers_fire(Movers *movers, uint32_t entity);

// Sets off whatever the body touches, which may throw it or move it. True when it teleported.
bool nav_argus_movers_touch(Movers *movers, NavQuakeBody *body);

// One frame. Movers carry and push the bodies, and turn back from one that cannot give way.
void nav_argus_movers_advance(Movers *movers, NavQuakeBody *const *bodies, uint32_t body_count,
                              float seconds);
