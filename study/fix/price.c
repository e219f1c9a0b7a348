#include "study/fix/price.h"

static const double EPISODE_SECONDS = 1; // that an episode counts for, beside its length

typedef struct {
    double value, exposure;
} Reading;

// A bot that is stuck less takes more goals, so failed routes are a share of those.
static Reading read_cost(const RoamingCost *cost, PriceItem item, double matches)
{
    const Reading readings[PRICE_COUNT] = {
        [PRICE_SECONDS_STUCK] = {cost->seconds_stuck, matches},
        [PRICE_EPISODES] = {(double)cost->episodes, matches},
        [PRICE_DEATHS] = {(double)cost->deaths, matches},
        [PRICE_FAILED_ROUTES] = {(double)cost->failed_routes,
                                 (double)(cost->failed_routes + cost->trips) / 100},
        [PRICE_TRAPPED] = {(double)cost->trapped, matches},
    };
    return readings[item];
}

double price_value(const RoamingPrice *price, PriceItem item)
{
    Reading total = read_cost(&price->total, item, (double)price->matches.count);
    return total.exposure > 0 ? total.value / total.exposure : NAN;
}

double price_trouble(const RoamingPrice *price)
{
    return price_value(price, PRICE_SECONDS_STUCK) +
           EPISODE_SECONDS * price_value(price, PRICE_EPISODES);
}

// The caller frees the values, which the exposures follow.
static ArmSample sample_of(const RoamingPrice *price, PriceItem item)
{
    size_t count = price->matches.count;
    double *numbers = mem_zeroed(2 * count + 1, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        Reading reading = read_cost(&price->matches.items[i], item, 1);
        numbers[i] = reading.value;
        numbers[count + i] = reading.exposure;
    }
    return (ArmSample){numbers, numbers + count, .count = count};
}

Interval price_ratio(const RoamingPrice *before, const RoamingPrice *after, PriceItem item,
                     double confidence)
{
    Sample sample = {sample_of(before, item), sample_of(after, item),
                     .paired = before->matches.count == after->matches.count,
                     .counted = item != PRICE_SECONDS_STUCK};
    IntervalOptions options = interval_defaults();
    options.confidence = confidence;
    Interval interval = ratio_interval(&sample, &options);
    free((double *)sample.base.values);
    free((double *)sample.change.values);
    return interval;
}

FixOutcome price_objection(const RoamingPrice *before, const RoamingPrice *after, double confidence)
{
    static const FixOutcome IF_HIGHER[PRICE_COUNT] = {[PRICE_SECONDS_STUCK] = FIX_MOVES_TROUBLE,
                                                      [PRICE_EPISODES] = FIX_MOVES_TROUBLE,
                                                      [PRICE_DEATHS] = FIX_COSTS_LIVES,
                                                      [PRICE_FAILED_ROUTES] = FIX_COSTS_ROUTES,
                                                      [PRICE_TRAPPED] = FIX_COSTS_ROUTES};
    // Long episodes may fairly give way to more short ones.
    bool saves_time = price_ratio(before, after, PRICE_SECONDS_STUCK, confidence).high < 1;
    for (PriceItem item = 0; item < PRICE_COUNT; item++) {
        if (!(item == PRICE_EPISODES && saves_time) &&
            price_ratio(before, after, item, confidence).low > 1)
            return IF_HIGHER[item];
    }
    return FIX_EDITED;
}
