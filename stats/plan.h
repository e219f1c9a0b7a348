// Everything that a run wants to know of each match. It is fixed before the first log is read,
// which is what lets a log be reduced as it streams by.
#pragma once

#include "stats/exclusion.h"
#include "stats/metric.h"

typedef enum { GROUP_NONE, GROUP_COLUMN, GROUP_BOT, GROUP_REGION, GROUP_LADDER } Grouping;

typedef struct {
    Scope scope;
    Metrics metrics;
    Exclusions exclusions;
    Filter *trouble;     // logged or silent
    Filter *spot_events; // what hotspots cluster; NULL for trouble
    Grouping grouping;
    uint32_t group_column; // in the scope; a match may have it as a fact instead
    bool measures;         // false when only spots are wanted, which is quicker
    bool keeps_events;     // for export: keep them with every column, and measure nothing
} Plan;

// The kinds of snag.ini section that a plan reads, ended by NULL.
extern const char *const PLAN_CONFIG_KINDS[];

// Starts with the built-in metrics and the default exclusions.
void plan_init(Plan *plan);
bool plan_read(Plan *plan, const Ini *config, Error *error);
void plan_free(Plan *plan);

// Clusters these events, or what these metrics count, in place of the usual trouble.
bool plan_cluster(Plan *plan, const Strings *names, const char *origin, Error *error);

// Whether the column sorts bots into kinds, so that a rate for one kind is over its own time.
bool column_divides_bots(const char *name);

// Splits every metric by "bot", "region", "ladder", or any column or fact.
bool plan_group_by(Plan *plan, const char *name, const char *origin, Error *error);
