// What to leave out of metrics and hotspots alike: the [exclude] sections, --exclude and --where.
#pragma once

#include "stats/filter/filter.h"

typedef enum { BY_FORMAT, ALWAYS, NEVER } Choice;

// Rules are numbered: these first, then the filters.
enum {
    RULE_DEAD,
    RULE_FREEZE,
    RULE_SPAWN_CROWD,
    RULE_WAITS,
    RULE_AT_GOAL,
    RULE_HABITS,
    FIXED_RULE_COUNT
};

typedef struct {
    char *name;
    Filter *filter;
    bool keeps;       // it removes whatever does not fit, as --where does
    bool typed;       // on the command line
    bool faults_only; // it leaves deaths and other events alone
} FilterRule;

typedef struct {
    Choice dead, freeze, waits;
    double freeze_seconds;      // 0: from round_start until round_live
    double spawn_crowd_seconds; // 0: off
    ARRAY(FilterRule) filters;
} Exclusions; // zeroed, it holds the defaults

bool exclusions_read(Exclusions *exclusions, const IniSection *section, Scope *scope, Error *error);

// Takes over `rule.name`, and parses `text` into the rule.
bool exclusions_add(Exclusions *exclusions, FilterRule rule, const char *text, const char *origin,
                    Scope *scope, Error *error);

size_t exclusions_count(const Exclusions *exclusions);
const char *exclusions_name(const Exclusions *exclusions, size_t rule);
void exclusions_free(Exclusions *exclusions);

// Whether the rule removes something of which its filter says `truth`.
static inline bool rule_removes(const FilterRule *rule, Truth truth)
{
    return (truth == TRUTH_YES) != rule->keeps;
}
