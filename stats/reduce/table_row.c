#include "stats/reduce/table_row.h"

// The measure for which a column such as "climbs_of" gives the n, or NULL.
static Measure *counted_of(Match *match, const char *column)
{
    size_t length = strlen(column), suffix = strlen(OF_SUFFIX);
    if (length <= suffix || strcmp(column + length - suffix, OF_SUFFIX) != 0)
        return NULL;
    char *name = mem_substring(column, length - suffix);
    Measure *measure = (Measure *)match_find_measure(match, name);
    free(name);
    return measure;
}

// An export has a column for every event that happened, so one that it lacks is a count of 0.
// That is not so of a metric that was defined only afterwards.
static void note_export(Match *match, const Plan *plan)
{
    const char *format = facts_get(&match->facts, FORMAT_COLUMN);
    if (!format)
        return;
    match->is_export = true;
    free(match->format);
    match->format = mem_string(format);
    ARRAY_EACH(const Metric, metric, plan->metrics) {
        if (!match_find_measure(match, metric->name))
            match_measure(match, metric->name)->value = NAN;
    }
}

void table_row_read(Match *match, const MatchInfo *info, const Plan *plan)
{
    match->seconds = match->bot_seconds = match->sample_gap = NAN;
    ARRAY_EACH(const TableValue, cell, info->values) {
        Measure *share = counted_of(match, cell->metric);
        if (strcmp(cell->metric, SECONDS_COLUMN) == 0)
            match->seconds = cell->value;
        else if (strcmp(cell->metric, BOT_SECONDS_COLUMN) == 0)
            match->bot_seconds = cell->value;
        else if (strcmp(cell->metric, KNOWN_EVENT_NAMES[EVENT_MATCH_END]) == 0)
            match->finished = cell->value > 0;
        else if (share)
            share->of = isnan(cell->value) ? 0 : cell->value;
        else
            match_measure(match, cell->metric)->value = cell->value;
    }
    const char *outcome = facts_get(&match->facts, "outcome");
    if (outcome)
        match_add_outcome(match, outcome, 1);
    note_export(match, plan);
}
