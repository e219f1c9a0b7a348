#include "study/matches/match_warnings.h"

#include "core/files.h"
#include "stats/infer/distribution.h"
#include "stats/visits.h"
#include "study/matches/arm_names.h"
#include "study/matches/shortfall.h"

static const double UNEQUAL_RATES = 1.1;
static const double MOST_CONFINED = 0.5; // of all bot-seconds

enum { MOST_WARNINGS_ALIKE = 3 };
enum { MANY_PLACED_EVENTS = 200 }; // in a log without tracks, so many may be its samples

static void check_lengths(Dataset *dataset)
{
    Play play = play_of(&dataset->arms);
    if (play.ratio > UNEQUAL_PLAY || UNEQUAL_PLAY * play.ratio < 1)
        warn(&dataset->loaded.warnings, UNEQUAL_LENGTH_WARNING,
             "The arms' matches are of unequal length: %.0f %s per match in %s and %.0f in %s. "
             "Compare rates with --per %s.",
             play.mean[ARM_BASE], play.of_bots ? "bot-seconds" : "seconds",
             dataset->labels[ARM_BASE], play.mean[ARM_CHANGE], dataset->labels[ARM_CHANGE],
             play.of_bots ? "bot-minute" : "minute");
}

// In Hz; NAN when the log does not show it.
static double frame_rate(const Match *match)
{
    const char *fact = facts_get(&match->facts, "tickrate");
    if (fact)
        return strtod(fact, NULL);
    const LogTraits *traits = log_traits(match->format);
    return traits->frame_rate && match->has_tracks ? traits->frame_rate(match->sample_gap) : NAN;
}

static double sample_rate(const Match *match)
{
    return 1 / match->sample_gap;
}

static double median_rate(const MatchList *matches, double (*rate_of)(const Match *))
{
    ARRAY(double) rates = {0};
    ARRAY_EACH(const Match *const, match, *matches) {
        if (isfinite(rate_of(*match)))
            ARRAY_PUSH(rates, rate_of(*match));
    }
    double median = quantile_of(rates.items, rates.count, 0.5);
    ARRAY_FREE(rates);
    return median;
}

static bool check_rates(Dataset *dataset, double (*rate_of)(const Match *), const char *what)
{
    double base = median_rate(&dataset->arms.matches[ARM_BASE], rate_of),
           change = median_rate(&dataset->arms.matches[ARM_CHANGE], rate_of);
    bool differ = base > UNEQUAL_RATES * change || change > UNEQUAL_RATES * base;
    if (differ)
        warn(&dataset->loaded.warnings, "frame_rate",
             "The arms differ in %s: mostly about %.3g Hz in %s and %.3g Hz in %s. That alone "
             "changes how bots move and what is seen; play both arms at one frame rate.",
             what, base, dataset->labels[ARM_BASE], change, dataset->labels[ARM_CHANGE]);
    return differ;
}

static void check_each_match(Dataset *dataset)
{
    Listing humans = {0}, frozen = {0};
    double freeze = 0;
    size_t tables = 0, logs = 0;
    ARMS_EACH(match, dataset->arms) {
        ++*((*match)->is_table_row ? &tables : &logs);
        if ((*match)->measures_humans)
            listing_add_match(&humans, *match);
        if ((*match)->still_at_start > 0)
            listing_add_match(&frozen, *match);
        freeze = fmax(freeze, (*match)->still_at_start);
    }
    Warnings *warnings = &dataset->loaded.warnings;
    if (humans.count)
        warn(warnings, "no_bots",
             "No bots, so the human players are measured instead: %s. If they are bots, check that "
             "the log shows them spawning.",
             listing_text(&humans));
    if (frozen.count)
        warn(warnings, "unmarked_freeze",
             "Nearly every bot stands still for the first %.0f s, which counts as being stuck: %s. "
             "If that is a pre-round freeze, log round_live or put 'freeze = %.0f' under [exclude] "
             "in snag.ini.",
             freeze, listing_text(&frozen), ceil(freeze));
    if (tables && logs)
        warn(warnings, "tables_and_logs",
             "Read %zu rows of per-match tables beside %zu logged matches. If the tables were made "
             "from these logs, each match counts twice: pass only one kind.",
             tables, logs);
    listing_free(&humans);
    listing_free(&frozen);
}

static void check_needs(Dataset *dataset)
{
    Listing trackless = {0}, needy = {0};
    const char *need = NULL;
    bool named_samples = false;
    ARMS_EACH(match, dataset->arms) {
        if (!(*match)->has_tracks && !(*match)->is_table_row)
            listing_add_match(&trackless, *match);
        named_samples |= (*match)->samples >= MANY_PLACED_EVENTS && isnan((*match)->bot_seconds) &&
                         !log_traits((*match)->format)->trackless;
        if ((*match)->unmet_need)
            listing_add_match(&needy, *match);
        need = need ? need : (*match)->unmet_need;
    }
    if (trackless.count)
        warn(&dataset->loaded.warnings, "no_tracks",
             "These logs have no tracks, so they cannot give silent, seconds_stuck, cells or "
             "climbs: %s. Log each bot's position at least every 10 s for those%s.",
             listing_text(&trackless),
             named_samples ? "; if the logs give such rows an event, put 'none = ITS_NAME' under "
                             "[events] in snag.ini"
                           : "");
    if (need)
        warn(&dataset->loaded.warnings, "filter_undecided",
             "The filter %s, so nothing fits it in %s. Supply that, or change the filter.", need,
             listing_text(&needy));
    listing_free(&trackless);
    listing_free(&needy);
}

enum { MOST_CELLS_IN_METRES = 9 }; // of 64 u, which a level of 128 m can touch

// In metres read as units, a running bot never leaves the circle that makes it confined, and in a
// small level not even the one that makes it frozen. Where only one arm creeps, the bots are at
// fault.
static void check_units(Dataset *dataset)
{
    double least_share = 1;
    for (Arm arm = 0; arm < dataset->arms.arm_count; arm++) {
        double in_episodes = 0, in_all = 0;
        ARRAY_EACH(const Match *const, each, dataset->arms.matches[arm]) {
            const Match *match = *each;
            if (!match->has_tracks || match->mesh || facts_get(&match->facts, "units") ||
                match_is_simulated(match) || log_traits(match->format)->game)
                continue;
            in_all += match->bot_seconds;
            in_episodes += match->slow_seconds;
            bool tiny = match->bots > 1 && visits_cells(match->visits) <= MOST_CELLS_IN_METRES;
            ARRAY_EACH(const Episode, episode, match->episodes) {
                if (episode->stillness == STILL_CONFINED ||
                    (tiny && episode->stillness != STILL_NO))
                    in_episodes += episode_seconds(episode);
            }
        }
        least_share = fmin(least_share, in_all > 0 ? in_episodes / in_all : 0);
    }
    if (least_share > MOST_CONFINED)
        warn(&dataset->loaded.warnings, "maybe_metres",
             "The bots only creep for %.0f %% of their time. If the logs are in metres, "
             "episodes and spots are wrong: put 'units = m' under [log] in snag.ini, and 'up = y' "
             "if that is so.",
             100 * least_share);
}

// The first exports hold no loops, waiting or passes, so beside newer data they look like a change.
static void check_export_ages(Dataset *dataset)
{
    Listing old = {0};
    bool has_newer = false;
    ARMS_EACH(match, dataset->arms) {
        has_newer = has_newer || (*match)->passes;
        if ((*match)->is_export && (*match)->has_tracks && !(*match)->passes)
            listing_add_match(&old, *match);
    }
    if (old.count && has_newer)
        warn(&dataset->loaded.warnings, "older_exports",
             "These exports come from a snag that found no loops and counted waiting as stuck, so "
             "their silent episodes cannot be compared with the others': %s. Export their logs "
             "again.",
             listing_text(&old));
    listing_free(&old);
}

// An event that snag does not know as stuck would read as a build in which no bot ever is.
static void check_stuck_names(Dataset *dataset, Arm arm)
{
    const char *lookalike = NULL;
    ARRAY_EACH(const Match *const, match, dataset->arms.matches[arm]) {
        if ((*match)->logs_stuck)
            return;
        lookalike = lookalike ? lookalike : (*match)->stuck_lookalike;
    }
    if (lookalike)
        warn(&dataset->loaded.warnings, "other_stuck_event",
             "The event '%s' is not counted as stuck. If it should be, put 'stuck = %s' under "
             "[events] in snag.ini.",
             lookalike, lookalike);
}

static void check_arm_facts(Dataset *dataset, Arm arm)
{
    Strings names = arms_fact_values(&(Arms){.matches = {dataset->arms.matches[arm]}}, "arm");
    if (names.count > 1 && *names.items[names.count - 2])
        warn(&dataset->loaded.warnings, "mixed_arms",
             "Arm '%s' holds matches marked both arm=%s and arm=%s. Drop --vs to take the arms "
             "from those facts.",
             dataset->labels[arm], names.items[names.count - 2], names.items[names.count - 1]);
    int lean = names.count == 1 ? arm_name_lean(names.items[0], &(Strings){0}) : 0;
    if ((arm == ARM_BASE ? lean > 0 : lean < 0) &&
        strcmp(names.items[0], dataset->labels[arm]) != 0)
        warn(&dataset->loaded.warnings, "arms_reversed",
             "Arm '%s' holds matches marked arm=%s, so every ratio may be upside down. Give the "
             "base's logs first.",
             dataset->labels[arm], names.items[0]);
    strings_free(&names);
}

static size_t count_code(const Warnings *warnings, const char *code)
{
    size_t count = 0;
    ARRAY_EACH(const Warning, warning, *warnings)
        count += strcmp(warning->code, code) == 0;
    return count;
}

void merge_file_warnings(Warnings *warnings)
{
    Warnings merged = {0};
    ARRAY_EACH(const Warning, warning, *warnings) {
        size_t count = count_code(warnings, warning->code);
        if (count <= MOST_WARNINGS_ALIKE)
            warn(&merged, warning->code, "%s", warning->text);
        else if (!count_code(&merged, warning->code))
            warn(&merged, warning->code,
                 "%s There are %zu more like this; `snag inspect FILE` shows a file's own.",
                 warning->text, count - 1);
    }
    warnings_free(warnings);
    *warnings = merged;
}

void warn_about_matches(Dataset *dataset)
{
    if (dataset->arms.survival == SURVIVAL_NONE) // the crashes explain whatever else is odd
        return;
    check_each_match(dataset);
    check_needs(dataset);
    check_units(dataset);
    check_export_ages(dataset);
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        check_stuck_names(dataset, arm);
    if (dataset->arms.arm_count != ARM_COUNT)
        return;
    check_lengths(dataset);
    if (!check_rates(dataset, frame_rate, "server frame rate"))
        check_rates(dataset, sample_rate, "how often they log positions");
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        check_arm_facts(dataset, arm);
}
