#include "cli/question.h"

#include "report/compare/comparison.h"

enum { IN_INI = OPTION_IN_INI, REPEATS = OPTION_REPEATS };
enum { LEAST_DRAWS = 100, MOST_DRAWS = 10000000, MOST_LOOKS = 1000, MOST_SPOTS = 100000000 };

const Option TABLE_OPTIONS[] = {
    {"metric", "A,B", "the rows: metrics, events, K/N, or outcomes, ladders, all", REPEATS | IN_INI,
     0},
    {"by", "KEY", "also split by map, mode, wave, class, bot, region, ladder, or any column",
     IN_INI, 0},
    {"per", "UNIT", "match (the default), minute or bot-minute", IN_INI, 0},
    {"show", "A,B", "more columns: totals, medians, signs, values, shares", REPEATS | IN_INI, 0},
    {"scale", "KIND", "ratio or difference, for every row", 0, 0},
    {"method", "NAME", "auto (the default), percentile, expanded, bca or jackknife", IN_INI, 0},
    {"draws", "N", "resamples for a bootstrap (default 4000)", IN_INI, 0},
    {"detect", "RATIO", "say how many matches would show this ratio (default 0.6)", IN_INI, 0},
    {0},
};

const Option CERTAINTY_OPTIONS[] = {
    {"confidence", "LEVEL", "of the intervals and the spot test (default 0.95)", IN_INI, 0},
    {"looks", "K", "how many times you will look as matches come in; widens to suit", IN_INI, 0},
    {0},
};

const Option SPOT_OPTIONS[] = {
    {"top", "N", "spots to list per map; 0 for all (default 10, and any that changed)", IN_INI, 0},
    {"rank", "BY", "rank spots by episodes (default), seconds lost, or rate of failed passes",
     IN_INI, 0},
    {"events", "A,B", "cluster these events or metrics, such as world_deaths", REPEATS | IN_INI, 0},
    {0},
};

const Option WATCH_OPTIONS[] = {
    {"watch", "SPOT", "test this spot on its own: MAP@X,Y,Z, or its name in snag.ini (repeatable)",
     REPEATS | IN_INI, 0},
    {0},
};

static bool read_certainty(const Invocation *invocation, double *confidence, size_t *looks,
                           Error *error)
{
    static const double least = 0.5, most = 0.9999;
    double percent = 0;
    Error unused;
    if (option_number(invocation, "confidence", 100 * least, 100 * most, &percent, &unused) &&
        percent > 0)
        *confidence = percent / 100;
    else if (!option_number(invocation, "confidence", least, most, confidence, error))
        return false;
    return option_count(invocation, "looks", 1, MOST_LOOKS, looks, error);
}

static bool read_show(const Invocation *invocation, unsigned *show, Error *error)
{
    Strings words = {0};
    option_list(invocation, "show", true, &words);
    bool ok = true;
    *show = 0;
    ARRAY_EACH(char *const, word, words) {
        size_t bit = 0;
        ok = ok && choose_word(*word, option_origin(invocation, "show"), SHOW_NAMES, SHOW_COUNT,
                               &bit, error);
        *show |= 1U << bit;
    }
    strings_free(&words);
    return ok;
}

bool read_table_options(const Invocation *invocation, CompareOptions *options, unsigned *show,
                        Error *error)
{
    static const char *const scales[] = {
        [SCALE_RATIO] = "ratio", [SCALE_DIFFERENCE] = "difference"};
    static const double least_detect = 0.01, most_detect = 100;
    *options = compare_defaults();
    IntervalOptions *interval = &options->row.interval;
    size_t method = METHOD_AUTO, per = PER_MATCH, scale = SCALE_RATIO;
    bool ok =
        option_choice(invocation, "method", METHOD_NAMES, METHOD_JACKKNIFE + 1, &method, error) &&
        option_choice(invocation, "per", PER_NAMES, PER_COUNT, &per, error) &&
        option_choice(invocation, "scale", scales, COUNT_OF(scales), &scale, error) &&
        option_count(invocation, "draws", LEAST_DRAWS, MOST_DRAWS, &interval->draws, error) &&
        option_number(invocation, "detect", least_detect, most_detect, &options->row.detect,
                      error) &&
        read_certainty(invocation, &interval->confidence, &options->looks, error) &&
        read_show(invocation, show, error);
    if (ok && options->row.detect == 1)
        return FAIL(error,
                    "%s: a ratio of 1 is no change" HINT
                    "give the change that you care about, such as 0.6",
                    option_origin(invocation, "detect"));
    interval->method = (Method)method;
    interval->seed = invocation->seed;
    options->row.per = (Per)per;
    options->sets_scale = option_given(invocation, "scale");
    options->scale = (Scale)scale;
    options->by = option_text(invocation, "by");
    options->metrics_origin = option_origin(invocation, "metric");
    option_list(invocation, "metric", true, &options->metrics);
    return ok;
}

static bool read_watched(const Invocation *invocation, WatchedSpots *watched, Error *error)
{
    bool ok = true;
    ARRAY_EACH(const Given, given, invocation->given) {
        if (strcmp(given->option->name, "watch") == 0)
            ok = ok && watched_add(watched, given->value, given->origin, given->typed,
                                   &invocation->config, error);
    }
    return ok && (watched->count || watched_read(watched, &invocation->config, error));
}

bool read_spot_options(const Invocation *invocation, HotspotOptions *options, Error *error)
{
    *options = hotspot_defaults();
    double confidence = 1 - options->alpha;
    size_t looks = 1;
    if (!read_certainty(invocation, &confidence, &looks, error) ||
        !read_watched(invocation, &options->watched, error))
        return false;
    options->alpha = (1 - confidence) / (double)looks;
    options->seed = invocation->seed;
    options->adds_changed = !option_given(invocation, "top");
    static const char *const rankings[RANKING_COUNT] = {
        [RANK_EPISODES] = "episodes", [RANK_SECONDS] = "seconds", [RANK_RATE] = "rate"};
    size_t ranking = options->ranking;
    bool ok = option_choice(invocation, "rank", rankings, RANKING_COUNT, &ranking, error);
    options->ranking = (Ranking)ranking;
    return ok && option_count(invocation, "top", 0, MOST_SPOTS, &options->top, error);
}
