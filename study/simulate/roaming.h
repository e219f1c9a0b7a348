// What a mesh costs its bots over whole simulated matches, judged by the detectors that judge logs.
// Positions are in the inner frame.
#pragma once

#include "study/trials/experiment.h"

#define ROAMING_MATCH_SECONDS 180.0f

typedef struct {
    size_t episodes;
    double seconds_stuck;
    size_t deaths;                 // by the world
    size_t failed_routes, trapped; // goals with no route; lives that ended for want of any
    size_t trips, arrivals;        // trips had a route
} RoamingCost;

typedef struct {
    size_t match;
    NavVec at;
    double seconds;
    bool trapped;
    const NavAgent *agent;
    NavVec start, goal; // of the trip that the bot was on
} RoamingEpisode;

typedef struct {
    const NavAgent *agent;
    NavVec start, goal;
    double seconds;  // until its next goal
    NavVec velocity; // at the start, like the yaw
    float yaw;
} RoamingTrip;

typedef struct {
    size_t bots; // in each match
    RoamingCost total;
    ARRAY(RoamingCost) matches;
    ARRAY(RoamingEpisode) episodes; // in order of match
    ARRAY(RoamingTrip) trips;       // likewise
} RoamingPrice;

typedef struct {
    size_t matches; // for each agent
    uint64_t seed;
    unsigned jobs;
} RoamingOptions;

// Enough to rank the spots of a mesh of that size.
size_t roaming_usual_matches(const NavMesh *mesh);

// Plays on `level` with the experiment's follower and agents; its script is not used. Spawns and
// goals come from the experiment's own level, so with one seed the matches of any two levels are
// paired. Safe on any thread. Free the price whether this succeeds or not.
bool roaming_price(const Experiment *experiment, const NavLevel *level, RoamingOptions options,
                   RoamingPrice *price, Error *error);
void roaming_price_free(RoamingPrice *price);
