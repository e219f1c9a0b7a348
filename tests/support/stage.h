// Small levels and bots for tests of simulation, made in code.
#pragma once

#include "navref/mesh/builder.h"
#include "navref/trial/trial.h"
#include "navref/world/builder.h"

// The NextBot preset of that name.
const NavAgent *stage_agent(const char *name);

void stage_solid(NavWorldBuilder *builder, NavBox box);

// A level area on top of `box`, with its index for an id.
uint32_t stage_area(NavMeshBuilder *builder, NavBox box, uint32_t attributes);

// Links both ways.
void stage_join(NavMeshBuilder *builder, uint32_t a, uint32_t b);

NavLevel stage_finish(NavMeshBuilder *mesh, NavWorldBuilder *world);
// One of the corpus's Source maps, with its own mesh.
NavLevel stage_real_map(const char *name);
void stage_free(NavLevel *level);

// A bot with one goal and 20 s to reach it.
NavBotSetup stage_bot(const char *agent, NavVec position, const NavGoal *goal);

// One NextBot, alone.
NavResult stage_run(const NavLevel *level, NavBotSetup bot, uint64_t seed);
