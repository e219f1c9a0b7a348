// Two meshes held against each other over whole simulated matches.
#pragma once

#include "stats/infer/interval.h"
#include "study/fix/local.h"
#include "study/simulate/roaming.h"

#define MOST_SLOWDOWN 0.05 // the share by which trips may get longer
#define SLOWDOWN_AIM 0.035 // which leaves room for the error of measuring it

typedef enum {
    PRICE_SECONDS_STUCK,
    PRICE_EPISODES,
    PRICE_DEATHS,
    PRICE_FAILED_ROUTES,
    PRICE_TRAPPED,
    PRICE_COUNT
} PriceItem;

// For each match; failed routes are for each 100 goals.
double price_value(const RoamingPrice *price, PriceItem item);
double price_trouble(const RoamingPrice *price); // s a match, with something for each episode

// after / before, over paired matches.
Interval price_ratio(const RoamingPrice *before, const RoamingPrice *after, PriceItem item,
                     double confidence);

// What `after` costs that it may not, at that confidence; FIX_EDITED for nothing.
FixOutcome price_objection(const RoamingPrice *before, const RoamingPrice *after,
                           double confidence);
