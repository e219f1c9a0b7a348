// A sample of the trips that bots make all over a map. It finds the spots, and prices an edit by
// running again only the trips that the edit can touch. Positions are in the inner frame.
#pragma once

#include "study/fix/local.h"
#include "study/simulate/roaming.h"

typedef struct {
    Experiment experiment; // a case for each trip
    Tickets tickets;
    TripResults results;    // on the latest patch
    ARRAY(uint64_t) routes; // likewise: a hash of each
    unsigned jobs;
} Traffic;

typedef struct {
    const RoamingPrice *roamed; // whose trips it takes; may be NULL
    size_t most_roamed;
    size_t strays; // more trips, from anywhere on the original mesh
    uint64_t seed;
    unsigned jobs;
    // For a round's search: also every roamed trip on which a bot was stuck, and none that is
    // hopeless.
    bool to_search;
} TrafficOptions;

// Draws the trips and runs them on `level`.
void traffic_open(Traffic *traffic, const Experiment *experiment, const NavLevel *level,
                  TrafficOptions options);
void traffic_free(Traffic *traffic);

// The troubled trips whose goal is in mid-air or under water, where no edit can bring a bot.
size_t traffic_count_hopeless(const Traffic *traffic);

typedef struct {
    NavVec at;
    double loss;
    ARRAY(size_t) trips; // that had their trouble there
} TrafficSpot;

typedef ARRAY(TrafficSpot) TrafficSpots;

TrafficSpots traffic_spots(const Traffic *traffic, const RoamingPrice *roamed); // worst first
void traffic_spots_free(TrafficSpots *spots);

// Trips that went well on only the new level, and on only the old.
typedef struct {
    size_t won, lost;
} Swing;

typedef struct {
    TripTotals totals;
    double slowdown; // of the trips that arrive on both levels, as a share of their time
    Swing arrivals, clean;
} TrafficPrice;

// Runs every trip on another level.
TrafficPrice traffic_price(const Traffic *traffic, const NavLevel *level);

typedef struct {
    TripTotals before, after; // of the trips that it touches
    double slowdown;          // as above, over all trips
    Tickets tickets;          // of those that it touches, and their new results
    TripResults results;
    ARRAY(uint64_t) routes; // of all
} TrafficChange;

// Finds the trips that it touches, and runs none. `level` differs from the last one near `place`.
// `off_route` is from edits_act_off_route.
TrafficChange traffic_try(const Traffic *traffic, const NavLevel *level, NavVec place,
                          bool off_route);

// Runs a batch of them, each larger than the last. False when none are left.
bool traffic_run_more(const Traffic *traffic, const NavLevel *level, TrafficChange *change);

void traffic_adopt(Traffic *traffic, const TrafficChange *change);
void traffic_change_free(TrafficChange *change);
