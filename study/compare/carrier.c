#include "study/compare/carrier.h"

enum { TOP_BOTS = 3 };

// A suspect must hold this many times an even share before its absence means anything.
static const double STANDS_OUT = 1.5, DOMINATES = 3;

// With the verdict the same, it still carries a count that it moves by this factor.
static const double LARGE_SHIFT = 1.5, LEAST_EVENTS = 10;

// Otherwise its absence must change the verdict, and the size of the change by this share.
static const double LEAST_INFLUENCE = 1 / 3.0;

// With this many others that would each change the verdict too, the result is only borderline.
enum { BORDERLINE_RIVALS = 2, MOST_RIVALS_TRIED = 32 };

static const double P_MARGIN = 4; // a p-value this many times off the level is no close case

typedef struct {
    const Match *match; // for a match, or a bot within one
    const char *bot, *map;
    double amount;
    size_t peers; // how many there are of its kind
} Suspect;

static bool is_other_match(const Match *match, const void *context)
{
    const Suspect *suspect = context;
    return suspect->map ? strcmp(match->map, suspect->map) != 0 : match != suspect->match;
}

static double amount_of_bot(const Match *match, const char *metric, uint32_t track)
{
    return measure_of_track(match_find_measure(match, metric), track);
}

static void take_out_bot(RowArm *arm, const char *metric, const Suspect *suspect, Per per)
{
    for (size_t i = 0; i < arm->matches.count; i++) {
        const Match *match = arm->matches.items[i];
        if (suspect->match && suspect->match != match)
            continue;
        uint32_t track = names_find(&match->tracks, slice_of(suspect->bot));
        arm->values.items[i] = fmax(0, arm->values.items[i] - amount_of_bot(match, metric, track));
        double rest = 1 - measure_of_track(&match->bot_time, track) / match->bot_seconds;
        if (per == PER_BOT_MINUTE && rest > 0)
            arm->exposures.items[i] *= rest;
    }
}

static Interval interval_without(const Row *row, const Arms *arms, const Suspect *suspect,
                                 const RowOptions *options)
{
    Arms rest = arms_where(arms, suspect->bot ? NULL : is_other_match, suspect);
    Row other = row_measure(row->metric, &rest, NULL, options);
    for (Arm arm = 0; suspect->bot && arm < ARM_COUNT; arm++)
        take_out_bot(&other.arms[arm], row->metric->numerator, suspect, options->per);
    Interval interval = suspect->bot ? row_interval(&other, options) : other.interval;
    row_free(&other);
    arms_free(&rest);
    return interval;
}

static Suspect largest_match(const Row *row)
{
    const RowArm *arms = row->arms;
    Suspect suspect = {.peers = arms[ARM_BASE].matches.count +
                                (row->paired ? 0 : arms[ARM_CHANGE].matches.count)};
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        for (size_t i = 0; i < arms[arm].matches.count; i++) {
            double own = arms[arm].values.items[i],
                   partner = row->paired ? arms[!arm].values.items[i] : 0;
            if (own >= partner && own + partner > suspect.amount) {
                suspect.amount = own + partner;
                suspect.match = arms[arm].matches.items[i];
            }
        }
    }
    return suspect;
}

typedef struct {
    Names names;
    ARRAY(double) amounts;
} Totals;

static void totals_add(Totals *totals, const char *name, double amount, Suspect *largest,
                       const char **largest_name)
{
    uint32_t id = names_intern(&totals->names, slice_of(name));
    if (id == totals->amounts.count)
        ARRAY_PUSH(totals->amounts, 0);
    totals->amounts.items[id] += amount;
    if (totals->amounts.items[id] > largest->amount) {
        largest->amount = totals->amounts.items[id];
        *largest_name = name;
    }
}

static void totals_free(Totals *totals)
{
    names_free(&totals->names);
    ARRAY_FREE(totals->amounts);
}

static Suspect largest_map(const Row *row)
{
    Suspect suspect = {0};
    Totals maps = {0};
    for (const RowArm *arm = row->arms; arm < row->arms + ARM_COUNT; arm++) {
        for (size_t i = 0; i < arm->matches.count; i++)
            totals_add(&maps, arm->matches.items[i]->map, arm->values.items[i], &suspect,
                       &suspect.map);
    }
    suspect.peers = maps.amounts.count;
    totals_free(&maps);
    return suspect;
}

static void keep_top(double top[TOP_BOTS], double amount)
{
    for (size_t i = 0; i < TOP_BOTS; i++) {
        double displaced = fmin(top[i], amount);
        top[i] = fmax(top[i], amount);
        amount = displaced;
    }
}

// The bot with most in one match, and the name with most over all of them.
static void largest_bots(Row *row, Suspect *in_match, Suspect *by_name)
{
    double top[TOP_BOTS] = {0};
    Totals names = {0};
    for (const RowArm *arm = row->arms; arm < row->arms + ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, each, arm->matches) {
            const Match *match = *each;
            in_match->peers += match->bots;
            by_name->peers = match->bots > by_name->peers ? match->bots : by_name->peers;
            for (uint32_t track = 0; track < names_count(&match->tracks); track++) {
                double amount = amount_of_bot(match, row->metric->numerator, track);
                const char *name = names_text(&match->tracks, track);
                keep_top(top, amount);
                totals_add(&names, name, amount, by_name, &by_name->bot);
                if (amount > in_match->amount)
                    *in_match = (Suspect){match, name, NULL, amount, in_match->peers};
            }
        }
    }
    row->top_bots = top[0] > 0 ? top[0] + top[1] + top[2] : NAN;
    totals_free(&names);
}

static bool dominates(const Suspect *suspect, double share)
{
    double even = 1 / (double)suspect->peers;
    return share >= fmin(DOMINATES * even, (1 + even) / 2);
}

static bool is_influential(const Row *row, const Interval *without)
{
    bool is_ratio = row->metric->scale == SCALE_RATIO;
    double with = is_ratio ? log(row->interval.estimate) : row->interval.estimate;
    double left = is_ratio ? log(without->estimate) : without->estimate;
    return with != left && fabs(with - left) >= LEAST_INFLUENCE * fmax(fabs(with), fabs(left));
}

static bool carries(const Row *row, const Suspect *suspect, double share, const Interval *without)
{
    if (without->kind == INTERVAL_TOO_FEW ||
        (without->kind == INTERVAL_BOTH_ZERO && !suspect->match))
        return false; // nothing is left to compare with
    if (without->verdict != row->interval.verdict)
        return dominates(suspect, share) || is_influential(row, without);
    double shift = without->estimate / row->interval.estimate;
    return row->metric->scale == SCALE_RATIO && row->metric->counted &&
           suspect->amount >= LEAST_EVENTS && dominates(suspect, share) &&
           (shift >= LARGE_SHIFT || shift <= 1 / LARGE_SHIFT);
}

static bool is_borderline(const Row *row, const Arms *arms, const Suspect *suspect,
                          const RowOptions *options)
{
    size_t tried = 0, rivals = 0;
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        // A pair goes with either of its matches.
        if (row->paired && arm == ARM_CHANGE)
            break;
        for (size_t i = 0; i < row->arms[arm].matches.count; i++) {
            const Match *match = row->arms[arm].matches.items[i];
            if (match == suspect->match ||
                (row->paired && row->arms[ARM_CHANGE].matches.items[i] == suspect->match))
                continue;
            if (rivals == BORDERLINE_RIVALS || tried++ >= MOST_RIVALS_TRIED)
                break;
            Interval without = interval_without(row, arms, &(Suspect){.match = match}, options);
            rivals += without.kind != INTERVAL_TOO_FEW && without.verdict != row->interval.verdict;
        }
    }
    return rivals == BORDERLINE_RIVALS;
}

static void try_suspect(Row *row, const Arms *arms, const Suspect *suspect,
                        const RowOptions *options)
{
    double share = suspect->amount / (row->arms[ARM_BASE].total + row->arms[ARM_CHANGE].total);
    if (row->carrier.kind || !(share * (double)suspect->peers >= STANDS_OUT))
        return;
    // The jackknife is far quicker than a bootstrap, and settles all but the close cases.
    RowOptions quick = *options;
    quick.interval.method = METHOD_JACKKNIFE;
    quick.detect = 0;
    Interval without = interval_without(row, arms, suspect, &quick);
    double alpha = 1 - options->interval.confidence;
    bool far_same_side = fmax(row->interval.p, without.p) < alpha / P_MARGIN ||
                         fmin(row->interval.p, without.p) > alpha * P_MARGIN;
    if (far_same_side && !carries(row, suspect, share, &without))
        return;
    quick.interval.method = options->interval.method;
    without = interval_without(row, arms, suspect, &quick);
    if (!carries(row, suspect, share, &without) ||
        (!dominates(suspect, share) && !suspect->map && is_borderline(row, arms, suspect, &quick)))
        return;
    char *match = suspect->match ? match_title(suspect->match) : NULL;
    row->carrier = (Carrier){suspect->bot   ? "bot"
                             : suspect->map ? "map"
                             : row->paired  ? "pair"
                                            : "match",
                             suspect->bot && match ? mem_format("%s in %s", suspect->bot, match)
                                                   : mem_string(suspect->bot ? suspect->bot
                                                                : match      ? match
                                                                             : suspect->map),
                             share, without};
    free(match);
}

void carrier_find(Row *row, const Arms *arms, const RowOptions *options)
{
    double total = row->arms[ARM_BASE].total + row->arms[ARM_CHANGE].total;
    if (!row->metric->adds_up || row->metric->scale == SCALE_SHARE || !(total > 0))
        return;
    Suspect match = largest_match(row), map = largest_map(row), in_match = {0}, by_name = {0};
    largest_bots(row, &in_match, &by_name);
    row->largest_share = match.amount / total;
    if (arms->arm_count != ARM_COUNT || row->interval.kind == INTERVAL_TOO_FEW)
        return;
    // A bot is named before its match only when it holds most of that match's count.
    if (in_match.match == match.match && 2 * in_match.amount > match.amount)
        try_suspect(row, arms, &in_match, options);
    try_suspect(row, arms, &match, options);
    try_suspect(row, arms, &by_name, options);
    try_suspect(row, arms, &map, options);
}
