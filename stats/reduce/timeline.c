#include "stats/reduce/timeline.h"

#include "core/sort.h"
#include "stats/derived.h"

bool is_derived(const char *event_name)
{
    return strncmp(event_name, DERIVED_PREFIX, strlen(DERIVED_PREFIX)) == 0 ||
           strcmp(event_name, SILENT_EVENT) == 0;
}

static void number_lives_and_rounds(Timeline *timeline)
{
    Events *events = timeline->events;
    uint32_t *lives = mem_zeroed(names_count(&timeline->match->tracks), sizeof *lives), rounds = 0;
    double round_start = events->list.count ? events->list.items[0].time : 0;
    for (size_t i = 0; i < events->list.count; i++) {
        Event *event = &events->list.items[i];
        if (event->name == EVENT_ROUND_START && event->time > round_start) {
            round_start = event->time;
            rounds++;
        }
        timeline->round_times[i] = event->time - round_start;
        if (event->track == NO_TRACK)
            continue;
        event->life = lives[event->track] + rounds;
        lives[event->track] += event->name == EVENT_DEATH || event->name == EVENT_SPAWN;
    }
    free(lives);
}

// An event of the whole match happens to every bot.
static void note_last_seen(Timeline *timeline, uint32_t watched)
{
    const Names *watched_events = &timeline->plan->scope.watched_events;
    const Events *events = timeline->events;
    uint32_t name = names_find(&events->names, watched_events->texts.items[watched]);
    size_t whole = names_count(&timeline->match->tracks);
    double *latest = mem_zeroed(whole + 1, sizeof *latest);
    for (size_t track = 0; track <= whole; track++)
        latest[track] = -INFINITY;
    for (size_t first = 0, end = 0; first < events->list.count; first = end) {
        const Event *list = events->list.items;
        // A derived event counts for all at its instant, since it is found only afterwards.
        for (; end < events->list.count && list[end].time == list[first].time; end++) {
            if (list[end].name == name && is_derived(names_text(&events->names, name)))
                latest[list[end].track == NO_TRACK ? whole : list[end].track] = list[end].time;
        }
        for (size_t i = first; i < end; i++) {
            size_t track = list[i].track == NO_TRACK ? whole : list[i].track;
            timeline->last_seen[i * names_count(watched_events) + watched] =
                latest[track] > latest[whole] ? latest[track] : latest[whole];
            if (list[i].name == name)
                latest[track] = list[i].time;
        }
    }
    free(latest);
}

void timeline_index(Timeline *timeline)
{
    size_t count = timeline->events->list.count;
    uint32_t watched = names_count(&timeline->plan->scope.watched_events);
    timeline_free(timeline);
    timeline->round_times = mem_resize(NULL, count, sizeof(double));
    timeline->last_seen = mem_resize(NULL, count, watched * sizeof(double));
    timeline->fields = mem_zeroed(names_count(&timeline->events->columns), sizeof(Slice));
    timeline->silent = names_find(&timeline->events->names, slice_of(SILENT_EVENT));
    events_sort(timeline->events);
    number_lives_and_rounds(timeline);
    for (uint32_t i = 0; i < watched; i++)
        note_last_seen(timeline, i);
}

void timeline_free(Timeline *timeline)
{
    free(timeline->round_times);
    free(timeline->last_seen);
    free(timeline->fields);
}

Moment timeline_moment(const Timeline *timeline, size_t index)
{
    const Event *event = &timeline->events->list.items[index];
    events_fields(timeline->events, event, timeline->fields);
    return (Moment){
        names_text(&timeline->events->names, event->name),
        event->track == NO_TRACK ? "" : names_text(&timeline->match->tracks, event->track),
        event->time,
        timeline->round_times[index],
        event->seconds,
        event->placed ? &event->position : NULL,
        timeline->fields,
        timeline->last_seen + index * names_count(&timeline->plan->scope.watched_events)};
}

Selection timeline_select(const Timeline *timeline, const Filter *filter)
{
    const Events *events = timeline->events;
    Truth *by_name = mem_zeroed(names_count(&events->names), sizeof *by_name);
    for (uint32_t id = 0; id < names_count(&events->names); id++) {
        const char *name = names_text(&events->names, id);
        if (!is_derived(name) || filter_names_event(filter, name))
            by_name[id] = filter_prejudge(filter, timeline->setting, name);
    }
    Selection selection = {0};
    for (size_t i = 0; i < events->list.count; i++) {
        Truth truth = by_name[events->list.items[i].name];
        if (truth == TRUTH_NO || events->list.items[i].removed_by != NOT_REMOVED)
            continue;
        if (truth == TRUTH_UNKNOWN) {
            Moment moment = timeline_moment(timeline, i);
            truth = filter_judge(filter, timeline->setting, &moment);
        }
        if (truth == TRUTH_YES)
            ARRAY_PUSH(selection, i);
    }
    free(by_name);
    return selection;
}

Selection timeline_named(const Timeline *timeline, const char *name, const char *detail)
{
    const Events *events = timeline->events;
    uint32_t id = names_find(&events->names, slice_of(name));
    Selection selection = {0};
    for (size_t i = 0; id != NO_NAME && i < events->list.count; i++) {
        const Event *event = &events->list.items[i];
        if (event->name == id && (!detail || strcmp(events_detail(events, event), detail) == 0))
            ARRAY_PUSH(selection, i);
    }
    return selection;
}

bool timeline_watched(const Timeline *timeline, const Filter *filter)
{
    Selection watches = timeline_named(timeline, DERIVED_WATCH, filter_text(filter));
    bool watched = watches.count;
    ARRAY_FREE(watches);
    return watched;
}

void selection_by_track(Selection *selection, const Events *events)
{
    Keyed *order = mem_resize(NULL, selection->count, sizeof *order);
    for (size_t i = 0; i < selection->count; i++)
        order[i] = (Keyed){events->list.items[selection->items[i]].track, selection->items[i]};
    sort_by_key(order, selection->count);
    for (size_t i = 0; i < selection->count; i++)
        selection->items[i] = order[i].value;
    free(order);
}
