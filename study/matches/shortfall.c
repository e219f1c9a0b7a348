#include "study/matches/shortfall.h"

#include "stats/infer/ranks.h"
#include "stats/visits.h"

enum { LEAST_EXTRA_LOSSES = 2 };

static const double EXTRA_LOSS_SHARE = 0.2; // of the change's matches, beyond the base's share
static const double MISSING_PAIRS_P = 0.1;  // two-sided: five missing from one arm alone
static const double FAR_MORE = 1.5, FAR_LESS_GROUND = 0.5; // times the base's
static const double CHANCE_DEVIATIONS = 2;
static const double MOST_MATCHES = 0.5, MUCH_OF_THE_TIME = 0.25; // shares
static const double SPARSER = 1; // s more between samples, and so less in each episode

typedef double Amount(const Match *match);

static double seconds_of(const Match *match)
{
    return match->seconds;
}

static double bot_seconds_of(const Match *match)
{
    return match->bot_seconds;
}

static double lacks_an_end(const Match *match)
{
    return !match->finished && !match->ends_with_round;
}

static double bots_of(const Match *match)
{
    return match->has_tracks ? (double)match->bots : NAN;
}

static double sample_gap_of(const Match *match)
{
    return match->sample_gap;
}

// In cells of the grid on which passes are counted.
static double ground_of(const Match *match)
{
    const char *packed = match->passes;
    if (!packed)
        return NAN;
    double ground = 0;
    Voxel entry = {0};
    for (uint64_t count; visits_next(&packed, &entry, &count);)
        ground += (double)count;
    return ground;
}

static double ground_per_second(const Match *match)
{
    return ground_of(match) / match->seconds;
}

static double ground_per_bot_second(const Match *match)
{
    return ground_of(match) / match->bot_seconds;
}

static const Episodes *trouble_of(const Match *match)
{
    return match->clusters_trouble ? &match->episodes : &match->trouble;
}

static double episodes_of(const Match *match)
{
    return (double)trouble_of(match)->count;
}

static double logged_events_of(const Match *match)
{
    if (match->is_table_row)
        return match_value(match, "stuck", NULL).value;
    double events = 0;
    ARRAY_EACH(const Episode, episode, *trouble_of(match))
        events += episode->events;
    return events;
}

static double seconds_in_episodes(const Match *match, bool silent)
{
    double seconds = 0;
    ARRAY_EACH(const Episode, episode, *trouble_of(match))
        seconds += (episode->events == 0) == silent ? episode_seconds(episode) : 0;
    return seconds;
}

static double silent_seconds_of(const Match *match)
{
    return seconds_in_episodes(match, true);
}

static double lost_seconds_of(const Match *match)
{
    return seconds_in_episodes(match, true) + seconds_in_episodes(match, false);
}

static double logs_no_stuck(const Match *match)
{
    return !match->logs_stuck;
}

static double lost_share_of(const Match *match)
{
    if (match->is_table_row)
        return match_value(match, "seconds_stuck", NULL).value / match->bot_seconds;
    return match->has_tracks ? lost_seconds_of(match) / match->bot_seconds : NAN;
}

// By the rules that follow the log, such as the freeze, and not by the user's own filters. Standing
// is left out: better bots arrive more often, and play more rounds.
static double excluded_of(const Match *match)
{
    double removed = 0;
    for (size_t rule = 0; rule < FIXED_RULE_COUNT && rule < match->removed.count; rule++)
        removed += (double)match->removed.items[rule].events;
    return removed;
}

static double mean_amount(const MatchList *matches, Amount *amount)
{
    double sum = 0;
    ARRAY_EACH(const Match *const, match, *matches)
        sum += amount(*match);
    return sum / (double)matches->count;
}

static double ratio_of_means(const Arms *arms, Amount *amount)
{
    return mean_amount(&arms->matches[ARM_CHANGE], amount) /
           mean_amount(&arms->matches[ARM_BASE], amount);
}

static Interval interval_of(const Arms *arms, Amount *amount, bool counted)
{
    if (isnan(ratio_of_means(arms, amount)))
        return no_interval(INTERVAL_TOO_FEW, NAN);
    ARRAY(double) values[ARM_COUNT] = {0};
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, match, arms->matches[arm])
            ARRAY_PUSH(values[arm], amount(*match));
    }
    Sample sample = {{values[ARM_BASE].items, NULL, .count = values[ARM_BASE].count},
                     {values[ARM_CHANGE].items, NULL, .count = values[ARM_CHANGE].count},
                     arms->paired,
                     counted};
    IntervalOptions options = interval_defaults();
    options.method = METHOD_JACKKNIFE;
    Interval interval = ratio_interval(&sample, &options);
    ARRAY_FREE(values[ARM_BASE]);
    ARRAY_FREE(values[ARM_CHANGE]);
    return interval;
}

// The least that the change's amount could be, over the base's.
static double least_ratio(const Arms *arms, Amount *amount, bool counted)
{
    Interval interval = interval_of(arms, amount, counted);
    return isnan(interval.low) && interval.verdict == VERDICT_HIGHER ? interval.estimate
                                                                     : interval.low;
}

// Whether the change has under `share` of the base's amount, and not just by the luck of the draw.
static bool falls_short(const Arms *arms, Amount *amount, double share)
{
    return ratio_of_means(arms, amount) < share && !(interval_of(arms, amount, false).high >= 1);
}

Play play_of(const Arms *arms)
{
    Play play = {.of_bots = !isnan(ratio_of_means(arms, bot_seconds_of))};
    Amount *amount = play.of_bots ? bot_seconds_of : seconds_of;
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        play.mean[arm] = mean_amount(&arms->matches[arm], amount);
    play.ratio = play.mean[ARM_CHANGE] / play.mean[ARM_BASE];
    play.is_clearly_less = falls_short(arms, amount, 1 / UNEQUAL_PLAY);
    play.may_be_cut_off = falls_short(arms, seconds_of, MUCH_LESS_PLAY) &&
                          mean_amount(&arms->matches[ARM_CHANGE], lacks_an_end) > MOST_MATCHES;
    return play;
}

static char *find_extra_losses(const Dataset *dataset)
{
    const size_t *lost = dataset->losses.unfinished;
    const MatchList *played = dataset->losses.played;
    double expected =
        (double)(lost[ARM_BASE] * played[ARM_CHANGE].count) / (double)played[ARM_BASE].count;
    double extra = (double)lost[ARM_CHANGE] - expected;
    bool too_few_left = extra > 0 && dataset->arms.matches[ARM_CHANGE].count < LEAST_MATCHES;
    if (!too_few_left &&
        extra < fmax(LEAST_EXTRA_LOSSES, EXTRA_LOSS_SHARE * (double)played[ARM_CHANGE].count))
        return NULL;
    return mem_format("%s left %zu of %zu matches unfinished, and %s %zu of %zu",
                      dataset->labels[ARM_CHANGE], lost[ARM_CHANGE], played[ARM_CHANGE].count,
                      dataset->labels[ARM_BASE], lost[ARM_BASE], played[ARM_BASE].count);
}

// A build that dies early enough leaves no log at all.
static char *find_missing_logs(const Dataset *dataset)
{
    size_t alone[ARM_COUNT] = {0};
    ARRAY_EACH(const LeftOut, each, dataset->left_out) {
        if (each->arm == ARM_BASE && strcmp(each->reason, LEFT_OUT_MAP) == 0)
            return mem_format("%s has no finished match on %s", dataset->labels[ARM_CHANGE],
                              each->match->map);
        alone[each->arm] += strcmp(each->reason, LEFT_OUT_UNMATCHED) == 0;
    }
    if (alone[ARM_BASE] <= alone[ARM_CHANGE] ||
        sign_test_p(alone[ARM_BASE], alone[ARM_CHANGE]) > MISSING_PAIRS_P)
        return NULL;
    return mem_format("%s has no partner for %zu matches of %s", dataset->labels[ARM_CHANGE],
                      alone[ARM_BASE], dataset->labels[ARM_BASE]);
}

// Some games name a bot anew in each life, so fewer names alone do not show fewer bots.
static char *find_missing_bots(const Dataset *dataset)
{
    const Arms *arms = &dataset->arms;
    double at_once = ratio_of_means(arms, bot_seconds_of) / ratio_of_means(arms, seconds_of);
    if (!(UNEQUAL_PLAY * at_once < 1 && falls_short(arms, bots_of, 1 / UNEQUAL_PLAY)))
        return NULL;
    return mem_format("%s has %.3g bots per match and %s has %.3g", dataset->labels[ARM_CHANGE],
                      mean_amount(&arms->matches[ARM_CHANGE], bots_of), dataset->labels[ARM_BASE],
                      mean_amount(&arms->matches[ARM_BASE], bots_of));
}

static char *find_extra_exclusions(const Dataset *dataset)
{
    const Arms *arms = &dataset->arms;
    if (!(least_ratio(arms, excluded_of, true) > FAR_MORE))
        return NULL;
    return mem_format(
        "the exclusions remove %.3g events per match from %s and %.3g from %s",
        mean_amount(&arms->matches[ARM_CHANGE], excluded_of), dataset->labels[ARM_CHANGE],
        mean_amount(&arms->matches[ARM_BASE], excluded_of), dataset->labels[ARM_BASE]);
}

// Bots that stay at their goal, crawl or vanish meet fewer snags. Shorter routes also cover less
// ground, but with fewer episodes for each stretch of it.
static char *find_missing_travel(const Dataset *dataset, bool per_bot)
{
    const Arms *arms = &dataset->arms;
    Amount *pace = per_bot ? ground_per_bot_second : ground_per_second;
    if (!falls_short(arms, pace, FAR_LESS_GROUND))
        return NULL;
    double matches = (double)arms->matches[ARM_CHANGE].count;
    double expected = matches * mean_amount(&arms->matches[ARM_BASE], episodes_of) *
                      ratio_of_means(arms, ground_of),
           found = matches * mean_amount(&arms->matches[ARM_CHANGE], episodes_of);
    if (FAR_MORE * found < expected - CHANCE_DEVIATIONS * sqrt(expected))
        return NULL;
    return mem_format("the bots of %s cover only %.0f %% as much ground as those of %s",
                      dataset->labels[ARM_CHANGE], 100 * ratio_of_means(arms, pace),
                      dataset->labels[ARM_BASE]);
}

bool change_is_sparser(const Arms *arms)
{
    return mean_amount(&arms->matches[ARM_CHANGE], sample_gap_of) >
           mean_amount(&arms->matches[ARM_BASE], sample_gap_of) + SPARSER;
}

static char *describe_samples(const Dataset *dataset)
{
    const Arms *arms = &dataset->arms;
    return mem_format(
        "%s logs positions every %.2g s and %s every %.2g s", dataset->labels[ARM_CHANGE],
        mean_amount(&arms->matches[ARM_CHANGE], sample_gap_of), dataset->labels[ARM_BASE],
        mean_amount(&arms->matches[ARM_BASE], sample_gap_of));
}

char *shortfall_find(const Dataset *dataset, bool per_bot, bool by_tracks)
{
    if (dataset->arms.arm_count != ARM_COUNT)
        return NULL;
    char *found = find_extra_losses(dataset);
    found = found ? found : find_missing_logs(dataset);
    found = found || per_bot ? found : find_missing_bots(dataset);
    found = found ? found : find_extra_exclusions(dataset);
    if (change_is_sparser(&dataset->arms)) // which also cuts the corners of its tracks
        return found || !by_tracks ? found : describe_samples(dataset);
    return found ? found : find_missing_travel(dataset, per_bot);
}

bool loses_far_more_time(const Arms *arms)
{
    return least_ratio(arms, lost_share_of, false) > FAR_MORE;
}

// An unknown event that the last arm logs where it logs no stuck event, or NULL.
static const char *find_renamed_stuck(const Arms *arms)
{
    const char *lookalike = NULL;
    ARRAY_EACH(const Match *const, match, arms->matches[arms->arm_count - 1]) {
        if (!lookalike && !(*match)->logs_stuck)
            lookalike = (*match)->stuck_lookalike;
    }
    // Beside the base's real stuck events, it means something else.
    ARRAY_EACH(const Match *const, match, arms->matches[ARM_BASE]) {
        if (lookalike && (*match)->logs_stuck && (*match)->stuck_lookalike &&
            strcmp((*match)->stuck_lookalike, lookalike) == 0)
            return NULL;
    }
    return lookalike;
}

// Whether much of the time that the base would have reported is now lost in silence.
static bool trouble_went_silent(const Arms *arms)
{
    double silent[ARM_COUNT], lost[ARM_COUNT];
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        silent[arm] = mean_amount(&arms->matches[arm], silent_seconds_of);
        lost[arm] = mean_amount(&arms->matches[arm], lost_seconds_of);
    }
    double expected = silent[ARM_BASE] * fmax(1, lost[ARM_CHANGE] / lost[ARM_BASE]);
    return silent[ARM_CHANGE] - expected > MUCH_OF_THE_TIME * lost[ARM_BASE];
}

// The events may be missing from every match, from most, or only for some bots or places.
static char *find_unlogged_stuck(const Arms *arms)
{
    bool compares = arms->arm_count == ARM_COUNT;
    double mute = mean_amount(&arms->matches[arms->arm_count - 1], logs_no_stuck);
    double newly_mute = compares ? mute - mean_amount(&arms->matches[ARM_BASE], logs_no_stuck) : 0;
    const char *lookalike = mute == 1 || newly_mute > 0 ? find_renamed_stuck(arms) : NULL;
    if (lookalike)
        return mem_format("the event '%s' is logged in place of 'stuck'", lookalike);
    if (!compares || !(least_ratio(arms, silent_seconds_of, false) > 1))
        return NULL;
    const char *lack = mute == 1                   ? "no stuck event is logged"
                       : newly_mute > MOST_MATCHES ? "most matches log no stuck event"
                       : trouble_went_silent(arms) ? "less of the trouble is logged as stuck"
                                                   : NULL;
    return lack ? mem_format("%s, yet bots lose more time in silent episodes", lack) : NULL;
}

char *shortfall_of_stuck_events(const Arms *arms)
{
    char *found = find_unlogged_stuck(arms);
    if (!found && arms->arm_count == ARM_COUNT && ratio_of_means(arms, logged_events_of) < 1 &&
        loses_far_more_time(arms))
        return mem_string("fewer stuck events are logged, yet bots lose far more time");
    return found;
}
