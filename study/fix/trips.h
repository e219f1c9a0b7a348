// One trial as a trip with a price, so that a search can run as few as it needs.
// Positions are in the inner frame.
#pragma once

#include "study/trials/runner.h"

// Which trial of a prepared experiment, and with what luck. One ticket pairs any two levels.
typedef struct {
    size_t trial;
    uint64_t seed;
} Ticket;

typedef ARRAY(Ticket) Tickets;

// Of the trial's bot that did worst.
typedef struct {
    Attempt attempt;
    double loss;     // s: the time stuck, and a forfeit for trouble and for not arriving
    double own_loss; // the part of it that was at the focus
} TripResult;

typedef ARRAY(TripResult) TripResults;

typedef struct {
    size_t trips, troubled, arrived, died, no_path;
    double loss, own_loss;
} TripTotals;

// Safe on any thread.
TripResult trip_run(const Experiment *experiment, const NavLevel *level, Focus focus,
                    Ticket ticket);

// A result for each ticket. The caller frees them.
TripResults trips_run(const Experiment *experiment, const NavLevel *level, Focus focus,
                      const Tickets *tickets, unsigned jobs);

void trip_totals_add(TripTotals *totals, const TripResult *result);
TripTotals trip_totals(const TripResults *results);

// The route that the trip's bot plans from its start. The caller frees its points.
NavRoute trip_route(const Experiment *experiment, const NavLevel *level, const Attempt *attempt);

// Folds the route's waypoints into `hash`.
uint64_t route_hash(uint64_t hash, const NavRoute *route);

// A seed of its own for each `purpose`.
uint64_t seed_for(uint64_t seed, uint64_t purpose);
