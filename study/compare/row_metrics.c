#include "study/compare/row_metrics.h"

#include "core/suggest.h"

// What the matches show of one measure.
typedef struct {
    bool given;    // some match has a value
    bool happened; // some value or n is not zero
    bool fractional, negative, has_n;
    bool in_table;
    bool chosen_event; // from a log whose author chose its events, unlike a game's own console log
} Survey;

typedef struct {
    const Dataset *dataset;
    Names names;
    ARRAY(Survey) surveys; // by name
    RowMetrics *metrics;
} Chooser;

static void survey_match(Chooser *chooser, const Match *match)
{
    bool own_events = !log_traits(match->format)->game;
    ARRAY_EACH(const Measure, measure, match->measures) {
        uint32_t id = names_intern(&chooser->names, slice_of(measure->metric));
        if (id == chooser->surveys.count)
            ARRAY_PUSH(chooser->surveys, (Survey){0});
        if (isnan(measure->value))
            continue;
        Survey *survey = &chooser->surveys.items[id];
        survey->given = true;
        survey->happened |= measure->value != 0 || measure->of != 0;
        survey->fractional |= measure->value != floor(measure->value);
        survey->negative |= measure->value < 0;
        survey->has_n |= measure->of != 0;
        survey->in_table |= match->is_table_row && !match->is_export;
        survey->chosen_event |= own_events;
    }
}

static Survey survey_of(const Chooser *chooser, const char *name)
{
    uint32_t id = names_find(&chooser->names, slice_of(name));
    return id < chooser->surveys.count ? chooser->surveys.items[id] : (Survey){0};
}

// Whole numbers in a table's column are counts, unless its name says that they are times.
static bool names_a_time(const char *name)
{
    return strstr(name, "second") || strstr(name, "time") || strstr(name, "duration");
}

static void add_metric(Chooser *chooser, const char *name)
{
    ARRAY_EACH(const RowMetric, known, *chooser->metrics) {
        if (strcmp(known->name, name) == 0)
            return;
    }
    const Metric *planned = metrics_find(&chooser->dataset->plan->metrics, name);
    Survey survey = survey_of(chooser, name);
    RowMetric metric = {
        mem_string(name), .numerator = mem_string(name), .signed_values = survey.negative,
        .adds_up = !planned || metric_adds_up(planned),
        .counted = !survey.fractional &&
                   (planned ? metric_is_count(planned) : !survey.in_table || !names_a_time(name))};
    metric.scale = survey.has_n || metric_is_outcome(name) ? SCALE_SHARE
                   : survey.negative                       ? SCALE_DIFFERENCE
                   : planned                               ? planned->scale
                                                           : SCALE_RATIO;
    if (survey.in_table && !survey.has_n && metric.scale == SCALE_SHARE && survey.happened)
        metric.scale = SCALE_RATIO; // a column that only shares a built-in metric's name
    metric.label = metric_is_outcome(name)
                       ? mem_format("rounds ending in %s", name + strlen(OUTCOME_PREFIX))
                       : mem_string(planned && planned->label &&
                                            (!survey.in_table || planned->flags & METRIC_BY_USER)
                                        ? planned->label
                                        : name);
    ARRAY_PUSH(*chooser->metrics, metric);
}

static void add_sorted(Chooser *chooser, bool (*wanted)(const char *name, Survey survey))
{
    Strings names = {0};
    for (uint32_t id = 0; id < names_count(&chooser->names); id++) {
        const char *name = names_text(&chooser->names, id);
        if (!metrics_find(&chooser->dataset->plan->metrics, name) &&
            wanted(name, chooser->surveys.items[id]))
            strings_add(&names, name);
    }
    strings_sort(&names);
    ARRAY_EACH(char *const, name, names)
        add_metric(chooser, *name);
    strings_free(&names);
}

static bool any_outcome(const char *name, Survey survey)
{
    return metric_is_outcome(name) && survey.happened;
}

static bool any_that_happened(const char *name, Survey survey)
{
    (void)name;
    return survey.happened;
}

static bool usual_event(const char *name, Survey survey)
{
    for (size_t i = 0; i < KNOWN_EVENT_COUNT; i++) {
        if (strcmp(name, KNOWN_EVENT_NAMES[i]) == 0)
            return false;
    }
    return survey.happened && survey.chosen_event && strcmp(name, OUTCOME_PREFIX "(none)") != 0;
}

static void add_ladders(Chooser *chooser)
{
    ARRAY_EACH(const Metric, metric, chooser->dataset->plan->metrics) {
        if (metric->flags & METRIC_NEEDS_LADDERS)
            add_metric(chooser, metric->name);
    }
}

static void add_usual(Chooser *chooser)
{
    for (uint32_t id = 0; id < names_count(&chooser->names); id++) {
        if (chooser->surveys.items[id].in_table)
            add_metric(chooser, names_text(&chooser->names, id));
    }
    bool from_tables = chooser->metrics->count;
    ARRAY_EACH(const Metric, metric, chooser->dataset->plan->metrics) {
        Survey survey = survey_of(chooser, metric->name);
        if (metric->flags & (METRIC_NEEDS_LADDERS | METRIC_NEEDS_LIQUIDS | METRIC_NEEDS_INTENT)
                ? survey.happened
                : survey.given || (metric->flags & METRIC_BY_USER && !from_tables))
            add_metric(chooser, metric->name);
    }
    add_sorted(chooser, usual_event);
}

static bool check_known(const Chooser *chooser, const char *name, const char *origin, Error *error)
{
    if (names_find(&chooser->names, slice_of(name)) != NO_NAME)
        return true;
    Suggestion suggestion = {.typed = name};
    for (uint32_t id = 0; id < names_count(&chooser->names); id++)
        suggest_offer(&suggestion, names_text(&chooser->names, id));
    error_set(error, "%s: these matches have no metric or event '%.60s'" HINT "%s", origin, name,
              suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return false;
}

static bool check_k_within_n(const Dataset *dataset, const RowMetric *metric, const char *origin,
                             Error *error)
{
    for (Arm arm = 0; metric->scale == SCALE_SHARE && arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, match, dataset->arms.matches[arm]) {
            Part part = match_value(*match, metric->numerator, NULL);
            double n = metric->denominator ? match_value(*match, metric->denominator, NULL).value
                                           : part.of;
            if (part.value > n || part.value < 0)
                return FAIL_AT(error, (*match)->path, (*match)->line,
                               "%s is %g of %g here" HINT
                               "in %s, a share must be a part, then its whole",
                               metric->name, part.value, n, origin);
        }
    }
    return true;
}

static bool add_named(Chooser *chooser, const char *name, const char *origin, Error *error)
{
    const char *slash = strchr(name, '/');
    if (names_find(&chooser->names, slice_of(name)) != NO_NAME) {
        add_metric(chooser, name);
    } else if (strcmp(name, "all") == 0) {
        add_usual(chooser);
        add_sorted(chooser, any_that_happened);
    } else if (strcmp(name, "ladders") == 0) {
        add_ladders(chooser);
    } else if (strcmp(name, "outcomes") == 0) {
        size_t before = chooser->metrics->count;
        add_sorted(chooser, any_outcome);
        return chooser->metrics->count > before ||
               FAIL(error,
                    "%s: no match has an outcome" HINT
                    "log round_end with the outcome as its detail",
                    origin);
    } else if (slash) {
        RowMetric share = {mem_string(name),
                           mem_format("%.*s of %s", (int)(slash - name), name, slash + 1),
                           mem_substring(name, (size_t)(slash - name)),
                           mem_string(slash + 1),
                           SCALE_SHARE,
                           .counted = true,
                           .adds_up = true};
        ARRAY_PUSH(*chooser->metrics, share);
        return check_known(chooser, share.numerator, origin, error) &&
               check_known(chooser, share.denominator, origin, error);
    } else {
        return check_known(chooser, name, origin, error);
    }
    return true;
}

bool row_metrics_choose(const Dataset *dataset, const Strings *names, const char *origin,
                        RowMetrics *metrics, Error *error)
{
    Chooser chooser = {dataset, .metrics = metrics};
    ARMS_EACH(match, dataset->arms)
        survey_match(&chooser, *match);
    if (!names->count)
        add_usual(&chooser);
    bool ok = true;
    ARRAY_EACH(char *const, name, *names)
        ok = ok && add_named(&chooser, *name, origin, error);
    ARRAY_EACH(RowMetric, metric, *metrics) {
        metric->named = strings_find(names, metric->name) < names->count;
        ok = ok && check_k_within_n(dataset, metric, origin, error);
    }
    names_free(&chooser.names);
    ARRAY_FREE(chooser.surveys);
    return ok;
}

void row_metrics_free(RowMetrics *metrics)
{
    ARRAY_EACH(RowMetric, metric, *metrics) {
        free(metric->name);
        free(metric->label);
        free(metric->numerator);
        free(metric->denominator);
    }
    ARRAY_FREE(*metrics);
}
