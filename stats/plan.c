#include "stats/plan.h"

#include "core/scan.h"
#include "stats/derived.h"

const char *const PLAN_CONFIG_KINDS[] = {"region", "metric", "exclude", NULL};

void plan_init(Plan *plan)
{
    Error unused;
    *plan = (Plan){.measures = true};
    scope_init(&plan->scope);
    metrics_add_builtin(&plan->metrics, &plan->scope);
    plan->trouble = filter_parse(TROUBLE_FILTER "," SILENT_EVENT, NULL, &plan->scope, &unused);
}

bool plan_read(Plan *plan, const Ini *config, Error *error)
{
    // Regions first, so that a filter may name one that is written below it.
    ARRAY_EACH(const IniSection, section, config->sections) {
        if (section_is(section, "region") && !scope_read_region(&plan->scope, section, error))
            return false;
    }
    ARRAY_EACH(const IniSection, section, config->sections) {
        if (section_is(section, "metric") &&
            !metrics_read(&plan->metrics, section, &plan->scope, error))
            return false;
        if (section_is(section, "exclude") &&
            !exclusions_read(&plan->exclusions, section, &plan->scope, error))
            return false;
    }
    return true;
}

void plan_free(Plan *plan)
{
    filter_free(plan->trouble);
    filter_free(plan->spot_events);
    exclusions_free(&plan->exclusions);
    metrics_free(&plan->metrics);
    scope_free(&plan->scope);
}

static bool add_cluster_test(Plan *plan, const char *name, const char *origin, Text *filter,
                             Error *error)
{
    const Metric *metric = metrics_find(&plan->metrics, name);
    if (metric ? !metric->where || metric_is_state(metric) : strchr(name, '"') != NULL)
        return FAIL(error,
                    "%s: '%.60s' is not made of events, so it has no places to cluster" HINT
                    "name an event, or a metric that counts events",
                    origin, name);
    text_add(filter, filter->length ? " or " : "");
    if (!metric) {
        scope_mention(&plan->scope, "event", name, origin);
        text_format(filter, "event == \"%s\"", name);
        return true;
    }
    text_format(filter, "(%s)", filter_text(metric->where));
    if (metric->of)
        text_format(filter, " and (%s)", filter_text(metric->of));
    return true;
}

bool plan_cluster(Plan *plan, const Strings *names, const char *origin, Error *error)
{
    Text filter = {0};
    bool ok = true;
    ARRAY_EACH(char *const, name, *names)
        ok = ok && add_cluster_test(plan, *name, origin, &filter, error);
    if (ok && filter.length) {
        plan->spot_events = filter_parse(filter.bytes, NULL, &plan->scope, error);
        ok = plan->spot_events;
    }
    text_free(&filter);
    return ok;
}

bool column_divides_bots(const char *name)
{
    return strcmp(name, "class") == 0 || strcmp(name, "team") == 0;
}

static bool group_by(Plan *plan, const char *name, const char *origin, Error *error)
{
    if (strcmp(name, "bot") == 0) {
        plan->grouping = GROUP_BOT;
    } else if (strcmp(name, "ladder") == 0) {
        plan->grouping = GROUP_LADDER;
    } else if (strcmp(name, "region") == 0) {
        plan->grouping = GROUP_REGION;
        ARRAY_EACH(const Region, region, plan->scope.regions) {
            if (region->name)
                return true;
        }
        return FAIL(
            error,
            "%s: there is no region to split by" HINT
            "add a [region NAME] section to snag.ini, or pass --region \"NAME=box(x,y,z,side)\"",
            origin);
    } else {
        const char *column = strcmp(name, "behaviour") == 0 ? "behavior" : name;
        plan->grouping = GROUP_COLUMN;
        plan->group_column = names_intern(&plan->scope.columns, slice_of(column));
        scope_mention(&plan->scope, MENTION_COLUMN, column, origin);
    }
    return true;
}

bool plan_group_by(Plan *plan, const char *name, const char *origin, Error *error)
{
    if (scan_is_one_of(slice_of(name), "event cause liquid round_time lasting"))
        return FAIL(error,
                    "%s: '%s' is no column or fact, so it cannot split a table" HINT
                    "give each part a row with --define \"NAME=FILTER\"",
                    origin, name);
    char *lower = copy_in_lower_case(slice_of(name));
    bool ok = group_by(plan, lower, origin, error);
    free(lower);
    return ok;
}
