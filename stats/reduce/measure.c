#include "stats/reduce/measure.h"

#include "stats/derived.h"
#include "stats/infer/distribution.h"
#include "stats/reduce/episodes.h"
#include "stats/visits.h"

static const float LADDER_GROUP_RANGE = 300; // u
static const double SAME_ROUND_END = 1;      // s

static const char UNLOGGED_EVENTS[] = "events that this kind of log never holds";

static Measure *add_measure(Match *match, const char *metric)
{
    Measure *measure = match_measure(match, metric);
    measure->splits = true;
    return measure;
}

static const char *region_at(const Setting *setting, NavVec position)
{
    ARRAY_EACH(const Region, region, setting->scope->regions) {
        if (region->name && region_is_on(region, setting->map) &&
            (setting->mesh || !region_needs_mesh(region)) &&
            region_contains(region, position, &setting->frame, setting->mesh))
            return region->name;
    }
    return "elsewhere";
}

static uint32_t ladder_group(const Timeline *timeline, NavVec position)
{
    const Setting *setting = timeline->setting;
    if (!setting->mesh)
        return NO_NAME;
    NavNearest nearest = nav_mesh_nearest_ladder(setting->mesh, frame_in(&setting->frame, position),
                                                 LADDER_GROUP_RANGE);
    if (nearest.index == NAV_NONE)
        return NO_NAME;
    char *name = mem_format("%s ladder %u", setting->map, setting->mesh->ladders[nearest.index].id);
    uint32_t group = names_intern(&timeline->match->groups, slice_of(name));
    free(name);
    return group;
}

static uint32_t group_of(const Timeline *timeline, size_t index)
{
    const Plan *plan = timeline->plan;
    if (plan->grouping == GROUP_NONE ||
        (plan->grouping == GROUP_COLUMN && !timeline->setting->logged[plan->group_column]))
        return NO_NAME;
    Moment moment = timeline_moment(timeline, index);
    if (plan->grouping == GROUP_LADDER)
        return moment.position ? ladder_group(timeline, *moment.position) : NO_NAME;
    Slice name =
        plan->grouping == GROUP_BOT ? slice_of(moment.bot)
        : plan->grouping == GROUP_COLUMN
            ? moment.fields[plan->group_column]
            : slice_of(moment.position ? region_at(timeline->setting, *moment.position) : "");
    return names_intern(&timeline->match->groups, name.length ? name : slice_of("(none)"));
}

static void add_part(const Timeline *timeline, Measure *measure, size_t event, double value,
                     double of)
{
    Part part = {timeline->events->list.items[event].track, group_of(timeline, event), value, of};
    measure->value += value;
    measure->of += of;
    uint32_t index = 0;
    while (index < measure->parts.count && (measure->parts.items[index].track != part.track ||
                                            measure->parts.items[index].group != part.group))
        index++;
    if (index == measure->parts.count)
        ARRAY_PUSH(measure->parts, (Part){part.track, part.group, 0, 0});
    measure->parts.items[index].value += value;
    measure->parts.items[index].of += of;

    Match *match = timeline->match;
    if (timeline->events->list.items[event].name == timeline->silent)
        ARRAY_PUSH(
            match->silent_parts,
            (SilentPart){event, (uint32_t)(measure - match->measures.items), index, value, of});
}

static void count_capped(const Timeline *timeline, const Selection *events, double cap,
                         Measure *measure)
{
    size_t whole = names_count(&timeline->match->tracks);
    double *counted = mem_zeroed(whole + 1, sizeof *counted);
    ARRAY_EACH(const size_t, index, *events) {
        uint32_t track = timeline->events->list.items[*index].track;
        if (++counted[track == NO_TRACK ? whole : track] <= cap)
            add_part(timeline, measure, *index, 1, 0);
    }
    free(counted);
}

static void count_episodes(const Timeline *timeline, Episodes episodes, bool in_seconds,
                           Measure *measure)
{
    ARRAY_EACH(const Episode, episode, episodes)
        add_part(timeline, measure, episode->first_event,
                 in_seconds ? episode->end - episode->start : 1, 0);
    ARRAY_FREE(episodes);
}

// Each `since` event counts once, with the first event that follows it.
static double median_delay(const Timeline *timeline, const Selection *events, uint32_t since)
{
    Selection by_track = {mem_copy(events->items, events->count, sizeof(size_t)), events->count,
                          events->count};
    selection_by_track(&by_track, timeline->events);
    ARRAY(double) delays = {0};
    const char *last_bot = NULL;
    double last_cause = NAN;
    ARRAY_EACH(const size_t, index, by_track) {
        Moment moment = timeline_moment(timeline, *index);
        double cause = moment.last_seen[since];
        if (isfinite(cause) && (moment.bot != last_bot || cause != last_cause))
            ARRAY_PUSH(delays, moment.time - cause);
        last_bot = moment.bot;
        last_cause = cause;
    }
    double median = quantile_of(delays.items, delays.count, 0.5);
    ARRAY_FREE(delays);
    ARRAY_FREE(by_track);
    return median;
}

static void count_one(const Timeline *timeline, const Metric *metric, size_t index,
                      Measure *measure)
{
    const Event *event = &timeline->events->list.items[index];
    if (metric->counting == COUNT_SHARE) {
        Moment moment = timeline_moment(timeline, index);
        add_part(timeline, measure, index,
                 filter_judge(metric->where, timeline->setting, &moment) == TRUTH_YES, 1);
    } else if (metric->counting == COUNT_LONGEST) {
        measure->value = fmax(measure->value, event->seconds);
    } else {
        add_part(timeline, measure, index, metric_is_count(metric) ? 1 : event->seconds, 0);
    }
}

static void count_selection(const Timeline *timeline, const Metric *metric, const Selection *events,
                            Measure *measure)
{
    switch (metric->counting) {
    case COUNT_EPISODES:
        count_episodes(timeline, episodes_join(timeline, events, &metric->episode), false, measure);
        break;
    case COUNT_CAPPED:
        count_capped(timeline, events, metric->cap, measure);
        break;
    case COUNT_MATCHES:
        measure->value = events->count > 0;
        measure->of = 1;
        break;
    case COUNT_DELAY:
        measure->value = median_delay(timeline, events, metric->since);
        break;
    default:
        ARRAY_EACH(const size_t, index, *events) {
            if (timeline->events->list.items[*index].removed_by == NOT_REMOVED)
                count_one(timeline, metric, *index, measure);
        }
    }
    if (metric->counting == COUNT_TIME_SHARE)
        measure->value *=
            timeline->match->bot_seconds > 0 ? 100 / timeline->match->bot_seconds : NAN;
}

// Whether every event that the filter could fit is one that the log's format never holds.
static bool is_unlogged(const Timeline *timeline, const Filter *filter)
{
    bool unlogged = false;
    for (uint32_t id = EVENT_STUCK; id < names_count(&timeline->events->names); id++) {
        const char *name = names_text(&timeline->events->names, id);
        if (!filter_names_event(filter, name))
            continue;
        if (id >= KNOWN_EVENT_COUNT || !(timeline->match->unlogged_events & 1U << id))
            return false;
        unlogged = true;
    }
    return unlogged;
}

// Adds to `lack` what the match would need in order to give the metric.
static bool lacks(const Timeline *timeline, const Metric *metric, Text *lack)
{
    const Match *match = timeline->match;
    const Filter *events = metric->of ? metric->of : metric->where;
    if (!match->has_tracks && (metric->flags & METRIC_NEEDS_TRACKS ||
                               (events && filter_names_event(events, SILENT_EVENT))))
        text_add(lack, "positions logged at least every 10 s");
    else if (metric->flags & METRIC_NEEDS_LADDERS && metric->flags & METRIC_NEEDS_TRACKS &&
             !match->has_ladders)
        text_add(lack, "a mesh (--maps or --nav)");
    else if (events && match->unlogged_events && is_unlogged(timeline, events))
        text_add(lack, UNLOGGED_EVENTS);
    else if (metric_is_state(metric) && !timeline_watched(timeline, metric->where))
        text_add(lack, "samples: export again with this snag.ini");
    else if (events && !filter_lacks(events, timeline->setting, lack))
        filter_lacks(metric->where, timeline->setting, lack);
    return lack->length;
}

static void measure_metric(Timeline *timeline, const Metric *metric)
{
    Measure *measure = add_measure(timeline->match, metric->name);
    measure->splits = metric_adds_up(metric) && metric->counting != COUNT_MATCHES &&
                      metric->counting != COUNT_CELLS;
    const Filter *events = metric->of ? metric->of : metric->where;
    Text lack = {0};
    if (events && filter_prejudge(events, timeline->setting, NULL) == TRUTH_NO) {
        measure->value = NAN; // it is about other maps or modes
    } else if (lacks(timeline, metric, &lack)) {
        measure->value = NAN;
        measure->lack = text_take(&lack);
    } else if (metric->counting == COUNT_CELLS) {
        measure->value = (double)visits_cells(timeline->match->visits);
    } else if (metric->counting == COUNT_SECONDS_STUCK) {
        count_episodes(timeline, episodes_of_trouble(timeline), true, measure);
    } else {
        Selection selection = metric_is_state(metric)
                                  ? timeline_named(timeline, DERIVED_STATE, filter_text(events))
                                  : timeline_select(timeline, events);
        count_selection(timeline, metric, &selection, measure);
        ARRAY_FREE(selection);
    }
}

// Every event name is a metric, unless the plan has one of that name.
static void measure_event_names(Timeline *timeline)
{
    const Events *events = timeline->events;
    Match *match = timeline->match;
    size_t *measures = mem_zeroed(names_count(&events->names), sizeof *measures); // index + 1
    for (uint32_t id = EVENT_STUCK; id < names_count(&events->names); id++) {
        const char *name = names_text(&events->names, id);
        if (is_derived(name) || metrics_find(&timeline->plan->metrics, name))
            continue;
        Measure *measure = add_measure(match, name);
        measures[id] = (size_t)(measure - match->measures.items) + 1;
        if (id < KNOWN_EVENT_COUNT && match->unlogged_events & 1U << id)
            *measure = (Measure){measure->metric, NAN, .lack = mem_string(UNLOGGED_EVENTS)};
    }
    for (size_t i = 0; i < events->list.count; i++) {
        const Event *event = &events->list.items[i];
        if (measures[event->name] && event->removed_by == NOT_REMOVED)
            add_part(timeline, &match->measures.items[measures[event->name] - 1], i, 1, 0);
    }
    free(measures);
}

// Some logs have every bot report the end of the round.
static void measure_outcomes(const Timeline *timeline)
{
    const Event *events = timeline->events->list.items;
    Selection ends = timeline_named(timeline, KNOWN_EVENT_NAMES[EVENT_ROUND_END], NULL);
    size_t rounds = 0;
    ARRAY_EACH(const size_t, index, ends) {
        if (!rounds || events[*index].time > events[ends.items[rounds - 1]].time + SAME_ROUND_END)
            ends.items[rounds++] = *index;
    }
    for (size_t i = 0; i < rounds; i++)
        match_add_outcome(timeline->match, events_detail(timeline->events, &events[ends.items[i]]),
                          (double)rounds);
    ARRAY_FREE(ends);
}

static void measure_bot_time(const Timeline *timeline)
{
    const Plan *plan = timeline->plan;
    Measure *time = &timeline->match->bot_time;
    time->splits = plan->grouping == GROUP_BOT ||
                   (plan->grouping == GROUP_COLUMN &&
                    column_divides_bots(names_text(&plan->scope.columns, plan->group_column)));
    Selection stretches = timeline_named(timeline, DERIVED_TRACK, NULL);
    ARRAY_EACH(const size_t, index, stretches) {
        const Event *stretch = &timeline->events->list.items[*index];
        ARRAY_PUSH(time->parts,
                   (Part){stretch->track, time->splits ? group_of(timeline, *index) : NO_NAME,
                          stretch->seconds, 0});
    }
    ARRAY_FREE(stretches);
}

void measure_match(Timeline *timeline)
{
    ARRAY_EACH(const Metric, metric, timeline->plan->metrics)
        measure_metric(timeline, metric);
    measure_event_names(timeline);
    measure_outcomes(timeline);
    measure_bot_time(timeline);
}
