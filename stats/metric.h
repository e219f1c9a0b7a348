// A metric is a filter and a way of counting. The built-in ones are rows of a table in metric.c;
// users add theirs in [metric NAME] sections.
#pragma once

#include "stats/filter/filter.h"

typedef enum {
    COUNT_EVENTS,
    COUNT_EPISODES,
    COUNT_CAPPED,     // events, at most `cap` a bot
    COUNT_MATCHES,    // 1 of 1 when there is any
    COUNT_SHARE,      // those that also fit `where`, of the events that fit `of`
    COUNT_DELAY,      // median seconds from `since` to the first event after it
    COUNT_SECONDS,    // in a state; or, for a filter on events, that those events lasted
    COUNT_BOUTS,      // of that state
    COUNT_LONGEST,    // bout
    COUNT_TIME_SHARE, // percent of bot-seconds in that state
    COUNT_SECONDS_STUCK,
    COUNT_CELLS,
} Counting;

typedef enum { SCALE_RATIO, SCALE_DIFFERENCE, SCALE_SHARE } Scale;

// What joins one bot's events into an episode.
typedef struct {
    double gap;    // s: each is under this after the last
    double radius; // across from the first, in the game's units; 0 for the usual 128 u
    double least;  // events that an episode needs...
    double within; // ...within this many seconds
} EpisodeRule;

#define USUAL_EPISODE_GAP 10.0 // s

enum {
    METRIC_NEEDS_TRACKS = 1,
    METRIC_NEEDS_LADDERS = 2, // shown by default only where there was something to count
    METRIC_NEEDS_LIQUIDS = 4, // likewise
    METRIC_NEEDS_INTENT = 8,  // likewise
    METRIC_BY_USER = 16,
};

typedef struct {
    char *name;
    char *label; // for tables; NULL to show the name
    Counting counting;
    Scale scale;
    unsigned flags;
    Filter *where; // NULL for a count that needs none
    Filter *of;
    EpisodeRule episode;
    double cap;
    uint32_t since; // watched event
} Metric;

typedef ARRAY(Metric) Metrics;

// The events that mean a bot is in trouble, as a filter.
#define TROUBLE_FILTER "event == stuck,fail_stuck,fell_off,trapped"

void metrics_add_builtin(Metrics *metrics, Scope *scope);

// A user's metric replaces a built-in one of the same name.
bool metrics_read(Metrics *metrics, const IniSection *section, Scope *scope, Error *error);

// "NAME=FILTER", as --define gives it, counts events.
bool metrics_define(Metrics *metrics, const char *text, const char *origin, Scope *scope,
                    Error *error);

const Metric *metrics_find(const Metrics *metrics, const char *name);
void metrics_free(Metrics *metrics);

// Adds its definition in words.
void metric_describe(const Metric *metric, const Scope *scope, Text *out);

// Whether its filter is judged on samples rather than on events.
bool metric_is_state(const Metric *metric);

// Whether its values are counts of events, with their counting noise.
bool metric_is_count(const Metric *metric);

// Whether values add up over matches, so that a total or a rate a minute means something.
bool metric_adds_up(const Metric *metric);
