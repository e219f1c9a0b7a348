#include "stats/match.h"

#include "stats/exclusion.h"

#include <strings.h>

const char *const STILLNESS_NAMES[] = {"",         "frozen",    "confined", "pacing",
                                       "circling", "shuttling", "bouncing", "wandering"};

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

// What is left of a sum when all of it is taken back must be 0, and not a rounding error.
static void take_back(double *sum, double amount)
{
    *sum = *sum - amount > CLOCK_ROUNDING ? *sum - amount : 0;
}

static void remove_episodes(Episodes *episodes, const bool *is_wait, size_t events)
{
    size_t kept = 0;
    ARRAY_EACH(const Episode, episode, *episodes) {
        if (episode->first_event >= events || !is_wait[episode->first_event])
            episodes->items[kept++] = *episode;
    }
    episodes->count = kept;
}

void match_remove_waits(Match *match)
{
    size_t events = 0;
    ARRAY_EACH(const Episode, episode, *match_trouble(match)) {
        if (episode->wait != WAIT_NONE && episode->first_event >= events)
            events = episode->first_event + 1;
    }
    bool *is_wait = mem_zeroed(events, sizeof *is_wait);
    ARRAY_EACH(const Episode, episode, *match_trouble(match)) {
        if (episode->wait != WAIT_NONE) {
            is_wait[episode->first_event] = true;
            match->removed.items[RULE_HABITS].silent++;
        }
    }
    ARRAY_EACH(const SilentPart, added, match->silent_parts) {
        if (added->event >= events || !is_wait[added->event])
            continue;
        Measure *measure = &match->measures.items[added->measure];
        take_back(&measure->value, added->value);
        take_back(&measure->of, added->of);
        take_back(&measure->parts.items[added->part].value, added->value);
        take_back(&measure->parts.items[added->part].of, added->of);
    }
    remove_episodes(&match->episodes, is_wait, events);
    remove_episodes(&match->trouble, is_wait, events);
    free(is_wait);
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
    ARRAY_FREE(match->trouble);
    ARRAY_FREE(match->silent_parts);
    free(match->passes);
    free(match->visits);
    free(match->unmet_need);
    strings_free(&match->run_named);
    free(match->stuck_lookalike);
    ARRAY_FREE(match->removed);
    names_free(&match->vocabulary);
    events_free(&match->events);
    *match = (Match){0};
}
