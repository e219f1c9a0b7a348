// A sample of the trips that bots make over a whole map, each with its lap on the latest patch, and
// what an edit would gain on them. Positions are in the inner frame.
#pragma once

#include "study/fix/tune/lap.h"
#include "study/trials/runner.h"

// What an edit must not make more common. A dead end is where bots get trapped.
typedef enum { MISHAP_DEATH, MISHAP_NO_ROUTE, MISHAP_DEAD_END, MISHAP_COUNT } Mishap;

Mishap lap_mishap(const Lap *lap); // MISHAP_COUNT for none

// In s of being stuck.
typedef struct {
    double second, mishaps[MISHAP_COUNT];
} Prices;

typedef ARRAY(size_t) TripNumbers;

typedef struct {
    ARRAY(RoamingTrip) trips;
    ARRAY(Lap) laps;    // by trip
    ARRAY(float) usual; // s that each trip takes on the original; NAN when it has no time
    Prices prices;
    double spare[MISHAP_COUNT]; // laps more that may end so before the graph is worse than it was
    double work;                // s simulated so far
    uint64_t seed;
    unsigned jobs;
} Laps;

// The laps are stale until laps_run, which drops the oldest trips beyond a limit.
void laps_add_trips(Laps *laps, const RoamingTrip *trips, size_t count);
void laps_run(Laps *laps, const Patch *original, const Patch *patch, uint64_t seed);
void laps_free(Laps *laps);

// In s: the time stuck, and the price of how it ended.
double laps_trouble(const Laps *laps, const Lap *lap);

// The share by which trips take longer than on the original, counting the time that they are stuck.
// Those with no route or a death, on either graph, are left out.
double laps_slowdown(const Laps *laps);

typedef struct {
    double gain;                      // s, with the trips' time at its price
    double slowdown;                  // as above
    double mishaps[MISHAP_COUNT + 1]; // laps more that end so
    TripNumbers trips;                // that it touches, and their new laps
    Lap *laps;
    double work; // s simulated
} LapsChange;

// Of a patch whose last `new_edits` are for the trouble that `troubled` had at `focus`. It stops as
// soon as the gain is under `least_gain`.
LapsChange laps_try(const Laps *laps, const Patch *patch, size_t new_edits, Focus focus,
                    const TripNumbers *troubled, double least_gain);
void laps_adopt(Laps *laps, const LapsChange *change);
void laps_change_free(LapsChange *change);
