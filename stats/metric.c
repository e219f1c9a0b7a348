#include "stats/metric.h"

#include "core/suggest.h"
#include "stats/derived.h"

#define STUCK "event == stuck,fail_stuck"
#define CLIMB "event == " DERIVED_CLIMB_UP "," DERIVED_CLIMB_DOWN
#define HELD "event == " DERIVED_FROZEN " and lasting >= 10 and near_ladder(64)"
#define WORLD_DEATH "event == death and cause == world"
#define FINISHED "detail == finished"

enum {
    TRACKS = METRIC_NEEDS_TRACKS,
    LADDERS = METRIC_NEEDS_LADDERS,
    LIQUIDS = METRIC_NEEDS_LIQUIDS
};

static const double USUAL_CAP = 20; // events a bot

static const struct {
    const char *name, *label;
    Counting counting;
    Scale scale;
    unsigned flags;
    const char *where, *of;
} BUILTIN[] = {
    {"stuck", "stuck events", COUNT_EVENTS, SCALE_RATIO, 0, STUCK, NULL},
    {"episodes", "stuck episodes, logged", COUNT_EPISODES, SCALE_RATIO, 0, TROUBLE_FILTER, NULL},
    {"silent", "stuck episodes, silent", COUNT_EVENTS, SCALE_RATIO, TRACKS,
     "event == " SILENT_EVENT, NULL},
    {"seconds_stuck", "seconds stuck", COUNT_SECONDS_STUCK, SCALE_RATIO, TRACKS, NULL, NULL},
    {"seconds_waiting", "seconds waiting at a goal", COUNT_SECONDS, SCALE_RATIO,
     TRACKS | METRIC_NEEDS_INTENT, "event == " DERIVED_WAITING " and lasting >= 3", NULL},
    {"fell_off", "fell off the path", COUNT_EVENTS, SCALE_RATIO, 0, "event == fell_off", NULL},
    {"no_path", "no path", COUNT_EVENTS, SCALE_RATIO, 0, "event == no_path", NULL},
    {"trapped", NULL, COUNT_EVENTS, SCALE_RATIO, 0, "event == trapped", NULL},
    {"deaths", NULL, COUNT_EVENTS, SCALE_RATIO, 0, "event == death", NULL},
    {"world_deaths", "world deaths", COUNT_EVENTS, SCALE_RATIO, 0, WORLD_DEATH, NULL},
    {"lava_deaths", "world deaths in lava", COUNT_EVENTS, SCALE_RATIO, LIQUIDS,
     WORLD_DEATH " and liquid == lava", NULL},
    {"slime_deaths", "world deaths in slime", COUNT_EVENTS, SCALE_RATIO, LIQUIDS,
     WORLD_DEATH " and liquid == slime", NULL},
    {"other_world_deaths", "other world deaths", COUNT_EVENTS, SCALE_RATIO, LIQUIDS,
     WORLD_DEATH " and liquid != lava,slime", NULL},
    {"kills", NULL, COUNT_EVENTS, SCALE_DIFFERENCE, 0, "event == death and cause == player", NULL},
    {"cells", "cells visited", COUNT_CELLS, SCALE_RATIO, TRACKS, NULL, NULL},

    {"ladder_mounts", "ladder mounts", COUNT_EVENTS, SCALE_RATIO, TRACKS | LADDERS, CLIMB, NULL},
    {"climbs_up", "climbs up finished", COUNT_SHARE, SCALE_SHARE, TRACKS | LADDERS, FINISHED,
     "event == " DERIVED_CLIMB_UP},
    {"climbs_down", "descents finished", COUNT_SHARE, SCALE_SHARE, TRACKS | LADDERS, FINISHED,
     "event == " DERIVED_CLIMB_DOWN},
    {"back_on_top", "descents back on top", COUNT_SHARE, SCALE_SHARE, TRACKS | LADDERS,
     "detail == back", "event == " DERIVED_CLIMB_DOWN},
    {"bounce_loops", "bounce loops", COUNT_EVENTS, SCALE_RATIO, TRACKS | LADDERS,
     "event == " DERIVED_BOUNCE, NULL},
    {"held", "bots frozen at a ladder", COUNT_EVENTS, SCALE_RATIO, TRACKS | LADDERS, HELD, NULL},
    {"unwanted_ladder", "unwanted ladder seconds", COUNT_SECONDS, SCALE_RATIO, TRACKS | LADDERS,
     "event == " DERIVED_UNWANTED_LADDER, NULL},
    {"ladder_falls", "fall deaths off a ladder", COUNT_EVENTS, SCALE_RATIO, TRACKS | LADDERS,
     WORLD_DEATH " and after(" DERIVED_LEFT_LADDER ", 3)", NULL},
    {"stuck_near_ladder", "stuck near a ladder", COUNT_EVENTS, SCALE_RATIO, LADDERS,
     STUCK " and near_ladder(300)", NULL},
};

// The ways that a user may name, and the keys that each takes besides the common ones.
static const struct {
    const char *name;
    Scale scale;
    const char *keys[4];
} COUNTINGS[] = {
    [COUNT_EVENTS] = {"events", SCALE_RATIO, {0}},
    [COUNT_EPISODES] = {"episodes", SCALE_RATIO, {"gap", "radius", "least", "within"}},
    [COUNT_CAPPED] = {"capped", SCALE_RATIO, {"cap"}},
    [COUNT_MATCHES] = {"matches", SCALE_SHARE, {0}},
    [COUNT_SHARE] = {"share", SCALE_SHARE, {"of"}},
    [COUNT_DELAY] = {"delay", SCALE_DIFFERENCE, {"since"}},
    [COUNT_SECONDS] = {"seconds", SCALE_RATIO, {0}},
    [COUNT_BOUTS] = {"bouts", SCALE_RATIO, {0}},
    [COUNT_LONGEST] = {"longest", SCALE_RATIO, {0}},
    [COUNT_TIME_SHARE] = {"time_share", SCALE_DIFFERENCE, {0}},
};

static void metric_free(Metric *metric)
{
    free(metric->name);
    free(metric->label);
    filter_free(metric->where);
    filter_free(metric->of);
}

// A fresh metric, in the place of any earlier one of that name.
static Metric *add_metric(Metrics *metrics, const char *name, unsigned flags)
{
    const Metric *earlier = metrics_find(metrics, name);
    size_t index = earlier ? (size_t)(earlier - metrics->items) : metrics->count;
    if (earlier)
        metric_free(&metrics->items[index]);
    else
        ARRAY_PUSH(*metrics, (Metric){0});
    metrics->items[index] =
        (Metric){.name = mem_string(name),
                 .flags = flags,
                 .cap = USUAL_CAP,
                 .episode = {.gap = USUAL_EPISODE_GAP, .least = 1, .within = INFINITY}};
    return &metrics->items[index];
}

void metrics_add_builtin(Metrics *metrics, Scope *scope)
{
    for (size_t i = 0; i < COUNT_OF(BUILTIN); i++) {
        Error unused;
        Metric *metric = add_metric(metrics, BUILTIN[i].name, BUILTIN[i].flags);
        metric->label = BUILTIN[i].label ? mem_string(BUILTIN[i].label) : NULL;
        metric->counting = BUILTIN[i].counting;
        metric->scale = BUILTIN[i].scale;
        metric->where =
            BUILTIN[i].where ? filter_parse(BUILTIN[i].where, NULL, scope, &unused) : NULL;
        metric->of = BUILTIN[i].of ? filter_parse(BUILTIN[i].of, NULL, scope, &unused) : NULL;
    }
}

static bool is_metric_name(const char *name)
{
    return *name && !strpbrk(name, " \t,/()=<>");
}

static bool read_counting(Metric *metric, const IniSection *section, Error *error)
{
    const IniEntry *entry = ini_find(section, "count");
    if (!entry)
        return true;
    Suggestion suggestion = {.typed = entry->value};
    for (; metric->counting < COUNT_OF(COUNTINGS); metric->counting++) {
        if (strcmp(entry->value, COUNTINGS[metric->counting].name) == 0)
            break;
        suggest_offer(&suggestion, COUNTINGS[metric->counting].name);
    }
    bool known =
        metric->counting < COUNT_OF(COUNTINGS) ||
        FAIL_AT(error, section->path, entry->line, "unknown way of counting '%.60s'" HINT "%s",
                entry->value, suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return known;
}

static bool check_keys_fit(const Metric *metric, const IniSection *section, Error *error)
{
    for (Counting other = 0; other < COUNT_OF(COUNTINGS); other++) {
        for (size_t i = 0; other != metric->counting && i < COUNT_OF(COUNTINGS->keys); i++) {
            const IniEntry *entry =
                COUNTINGS[other].keys[i] ? ini_find(section, COUNTINGS[other].keys[i]) : NULL;
            if (entry)
                return FAIL_AT(error, section->path, entry->line,
                               "'%s' means nothing when counting %s" HINT
                               "remove it, or set count = %s",
                               entry->key, COUNTINGS[metric->counting].name, COUNTINGS[other].name);
        }
    }
    return true;
}

static bool read_filter(const IniSection *section, const char *key, Scope *scope, Filter **filter,
                        Error *error)
{
    const IniEntry *entry = ini_need(section, key, "event == stuck", error);
    if (!entry)
        return false;
    char *origin = ini_origin(section, entry);
    *filter = filter_parse(entry->value, origin, scope, error);
    free(origin);
    return *filter;
}

static bool read_since(Metric *metric, const IniSection *section, Scope *scope, Error *error)
{
    const IniEntry *entry = ini_need(section, "since", "spawn", error);
    if (!entry)
        return false;
    char *origin = ini_origin(section, entry);
    scope_mention(scope, "event", entry->value, origin);
    free(origin);
    metric->since = names_intern(&scope->watched_events, slice_of(entry->value));
    return true;
}

static bool read_scale(Metric *metric, const IniSection *section, Error *error)
{
    const IniEntry *entry = ini_find(section, "scale");
    metric->scale = COUNTINGS[metric->counting].scale;
    if (!entry)
        return true;
    bool ratio = strcmp(entry->value, "ratio") == 0;
    if (metric->scale == SCALE_SHARE || (!ratio && strcmp(entry->value, "difference") != 0))
        return FAIL_AT(error, section->path, entry->line,
                       "'scale' cannot be '%.60s' here" HINT
                       "write ratio or difference; a count of k of n takes no scale",
                       entry->value);
    metric->scale = ratio ? SCALE_RATIO : SCALE_DIFFERENCE;
    return true;
}

bool metrics_read(Metrics *metrics, const IniSection *section, Scope *scope, Error *error)
{
    static const char *const keys[] = {"where", "count",  "label", "scale", "gap",   "radius",
                                       "least", "within", "cap",   "of",    "since", NULL};
    const Metric *earlier = metrics_find(metrics, section->name);
    if (!is_metric_name(section->name) || (earlier && earlier->flags & METRIC_BY_USER))
        return FAIL_AT(
            error, section->path, section->line,
            "this metric has no name of its own" HINT
            "write [metric NAME], each name once and in one word; use 'label' for a longer title");
    Metric *metric = add_metric(metrics, section->name, METRIC_BY_USER);
    const IniEntry *label = ini_find(section, "label");
    metric->label = label ? mem_string(label->value) : NULL;
    bool ok = ini_check_keys(section, keys, error) && read_counting(metric, section, error) &&
              check_keys_fit(metric, section, error) && read_scale(metric, section, error) &&
              read_filter(section, "where", scope, &metric->where, error) &&
              (metric->counting != COUNT_SHARE ||
               read_filter(section, "of", scope, &metric->of, error)) &&
              (metric->counting != COUNT_DELAY || read_since(metric, section, scope, error)) &&
              ini_positive(section, "gap", &metric->episode.gap, error) &&
              ini_positive(section, "radius", &metric->episode.radius, error) &&
              ini_positive(section, "least", &metric->episode.least, error) &&
              ini_positive(section, "within", &metric->episode.within, error) &&
              ini_positive(section, "cap", &metric->cap, error);
    if (ok && metric_is_state(metric))
        metric->flags |= METRIC_NEEDS_TRACKS;
    return ok;
}

bool metrics_define(Metrics *metrics, const char *text, const char *origin, Scope *scope,
                    Error *error)
{
    Slice filter = slice_of(text), named = slice_trim(slice_cut(&filter, '='));
    char *name = mem_substring(named.start, named.length);
    bool ok =
        (is_metric_name(name) && filter.length && filter.start[0] != '=') ||
        FAIL(error,
             "%s: '%.200s' is not a name and a filter" HINT "write it like 'jumps=event == jump'",
             origin, text);
    if (ok) {
        Metric *metric = add_metric(metrics, name, METRIC_BY_USER);
        metric->where = filter_parse(filter.start, origin, scope, error);
        ok = metric->where;
    }
    free(name);
    return ok;
}

const Metric *metrics_find(const Metrics *metrics, const char *name)
{
    ARRAY_EACH(const Metric, metric, *metrics) {
        if (strcmp(metric->name, name) == 0)
            return metric;
    }
    return NULL;
}

void metrics_free(Metrics *metrics)
{
    ARRAY_EACH(Metric, metric, *metrics)
        metric_free(metric);
    ARRAY_FREE(*metrics);
}

void metric_describe(const Metric *metric, const Scope *scope, Text *out)
{
    if (!metric->where) {
        text_add(out, metric->counting == COUNT_CELLS ? "distinct 64 u squares that any bot entered"
                                                      : "seconds in logged and silent episodes");
        return;
    }
    text_format(out, "%s where %s", COUNTINGS[metric->counting].name, filter_text(metric->where));
    if (metric->of)
        text_format(out, ", of %s", filter_text(metric->of));
    if (metric->counting == COUNT_CAPPED)
        text_format(out, "; at most %g a bot", metric->cap);
    if (metric->counting == COUNT_DELAY)
        text_format(out, "; since %s", names_text(&scope->watched_events, metric->since));
    if (metric->counting == COUNT_EPISODES)
        text_format(out, "; gap %g s", metric->episode.gap);
    if (metric->episode.radius > 0)
        text_format(out, ", radius %g", metric->episode.radius);
    if (metric->episode.least > 1)
        text_format(out, ", at least %g", metric->episode.least);
    if (isfinite(metric->episode.within))
        text_format(out, " within %g s", metric->episode.within);
}

bool metric_is_state(const Metric *metric)
{
    return metric->counting >= COUNT_SECONDS && metric->counting <= COUNT_TIME_SHARE &&
           !filter_tests_events(metric->where);
}

bool metric_is_count(const Metric *metric)
{
    return metric->counting <= COUNT_CAPPED || metric->counting == COUNT_BOUTS;
}

bool metric_adds_up(const Metric *metric)
{
    return metric->counting != COUNT_DELAY && metric->counting != COUNT_LONGEST &&
           metric->counting != COUNT_TIME_SHARE;
}
