// Random errands across a level, to measure a follower or exercise a mesh.
#pragma once

#include "navref/trial/random.h"
#include "navref/trial/trial.h"

typedef struct {
    NavFit start; // at an area's centre, or as near as the body fits
    NavGoal goal; // another area's centre
    float yaw;    // degrees
    float length; // u of the planned route
} NavErrand;

// Draws pairs of areas until the planner joins one without a ladder. False when many draws give
// none, or memory ran out.
bool nav_errand_draw(const NavFollower *follower, const NavLevel *level, const NavAgent *agent,
                     NavRandom *random, NavErrand *errand);

// A bot that runs the errand, which must outlive it.
NavBotSetup nav_errand_bot(const NavErrand *errand, const NavAgent *agent);
