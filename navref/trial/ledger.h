// Inside the trial: keeping each bot's ledger, and judging the bot by it.
#pragma once

#include "navref/trial/running.h"

NavMoment nav_trial_moment(const NavTrial *trial, const NavBot *bot);

void nav_ledger_open(const NavTrial *trial, NavBot *bot);

// After each tick: notes progress, and finishes a bot that has arrived, died or run out of time.
void nav_ledger_review(NavTrial *trial, NavBot *bot);

void nav_ledger_close(NavTrial *trial, NavBot *bot, NavOutcome outcome);

// trips.c, for a bot that roams: where it enters next, its next goal, and the end of a trip.
NavFit nav_trips_find_spawn(NavTrial *trial, NavBot *bot);
void nav_trips_send_on(NavTrial *trial, NavBot *bot);
void nav_trips_end(NavTrial *trial, NavBot *bot, NavOutcome outcome);
