#include "stats/match.h"

#include <strings.h>

const char *const STILLNESS_NAMES[] = {"", "frozen", "confined", "pacing"};

const Measure *match_find_measure(const Match *match, const char *metric)
{
    uint32_t id = names_find(&match->metrics, slice_of(metric));
    return id < match->measures.count ? &match->measures.items[id] : NULL;
}

Measure *match_measure(Match *match, const char *metric)
{
    uint32_t id = names_intern(&match->metrics, slice_of(metric));
    if (id == match->measures.count)
        ARRAY_PUSH(match->measures, (Measure){.metric = names_text(&match->metrics, id)});
    return &match->measures.items[id];
}

void match_add_outcome(Match *match, const char *outcome, double rounds)
{
    char *name = mem_format(OUTCOME_PREFIX "%s", *outcome ? outcome : "(none)");
    Measure *measure = match_measure(match, name);
    *measure = (Measure){measure->metric, measure->value + 1, .of = rounds};
    free(name);
}

// An outcome that never happened here is 0 of the rounds that ended otherwise.
static Part missing_value(const Match *match, const char *metric)
{
    if (!metric_is_outcome(metric))
        return (Part){.value = match->is_table_row && !match->is_export ? NAN : 0};
    ARRAY_EACH(const Measure, other, match->measures) {
        if (metric_is_outcome(other->metric))
            return (Part){.of = other->of};
    }
    return (Part){0};
}

static Part sum_of_group(const Match *match, const Measure *measure, const char *group)
{
    uint32_t wanted = names_find(&match->groups, slice_of(group));
    Part sum = {0};
    ARRAY_EACH(const Part, part, measure->parts) {
        if (wanted != NO_NAME && part->group == wanted) {
            sum.value += part->value;
            sum.of += part->of;
        }
    }
    return sum;
}

Part match_value(const Match *match, const char *metric, const char *group)
{
    const Measure *measure = match_find_measure(match, metric);
    if (!measure)
        return missing_value(match, metric);
    if (!group || isnan(measure->value))
        return (Part){.value = measure->value, .of = measure->of};
    return measure->splits ? sum_of_group(match, measure, group) : (Part){.value = NAN};
}

double match_bot_seconds(const Match *match, const char *group)
{
    return group && match->bot_time.splits ? sum_of_group(match, &match->bot_time, group).value
                                           : match->bot_seconds;
}

double measure_of_track(const Measure *measure, uint32_t track)
{
    double amount = 0;
    for (size_t i = 0; measure && track != NO_TRACK && i < measure->parts.count; i++)
        amount += measure->parts.items[i].track == track ? measure->parts.items[i].value : 0;
    return amount;
}

bool match_is_simulated(const Match *match)
{
    const char *source = facts_get(&match->facts, "source");
    return source && strcasecmp(source, "simulated") == 0;
}

void match_free(Match *match)
{
    free(match->path);
    free(match->format);
    facts_free(&match->facts);
    names_free(&match->tracks);
    names_free(&match->groups);
    ARRAY_EACH(Measure, measure, match->measures) {

        free(measure->lack);
        ARRAY_FREE(measure->parts);
    }
    ARRAY_FREE(match->measures);
    names_free(&match->metrics);
    ARRAY_FREE(match->bot_time.parts);
    ARRAY_FREE(match->episodes);
    free(match->visits);
    free(match->unmet_need);
    free(match->stuck_lookalike);
    ARRAY_FREE(match->removed);
    names_free(&match->vocabulary);
    events_free(&match->events);
    *match = (Match){0};
}
