// A body that falls, slides along what it meets, and keeps to the floor.
#pragma once

#include "navref/trial/running.h"

// Moves the bot for one tick. `wish` is in u/s; its upward part is a jump.
void nav_walker_move(const NavTrial *trial, NavBot *bot, NavVec wish);

// Finds whether a bot that was put somewhere is on the ground.
void nav_walker_settle(const NavTrial *trial, NavBot *bot);
