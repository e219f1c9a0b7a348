#include "stats/reduce/episodes.h"

#include "core/number.h"
#include "stats/derived.h"
#include "stats/reduce/exclude.h"

static const float USUAL_RADIUS = 128, HALF_HEIGHT = 64; // u from an episode's first event
static const double WALK_IN_AND_OUT = 6; // s that a slow bot is confined around a plain stop
static const EpisodeRule USUAL_RULE = {USUAL_EPISODE_GAP, 0, 1, INFINITY};

// Reads "KIND" or "KIND WIDTH". Any other detail leaves the episode as it is.
static void read_kind(Episode *episode, const char *detail)
{
    Slice width = slice_of(detail), name = slice_cut(&width, ' ');
    for (Stillness kind = STILL_FROZEN; kind < STILLNESS_COUNT; kind++) {
        if (slice_is(name, STILLNESS_NAMES[kind]))
            episode->stillness = kind;
    }
    double number;
    if (number_parse(width, &number) && number > 0 && number < LARGEST_COORDINATE)
        episode->width = (float)number;
}

static Episode episode_of(const Events *events, size_t index)
{
    const Event *event = &events->list.items[index];
    return (Episode){event->time,  event_end(event),     event->position,
                     event->track, .first_event = index, .placed = event->placed};
}

static bool joins(const Timeline *timeline, const Event *first, const Event *last,
                  const Event *next, const EpisodeRule *rule)
{
    if (next->track != first->track || next->life != first->life ||
        next->time - last->time >= rule->gap - CLOCK_ROUNDING)
        return false;
    const Frame *frame = &timeline->setting->frame;
    NavVec from = frame_in(frame, first->position), to = frame_in(frame, next->position);
    float radius = rule->radius > 0 ? frame_length_in(frame, rule->radius) : USUAL_RADIUS;
    return !first->placed || !next->placed ||
           (nav_distance_across(from, to) <= radius && fabsf(from.z - to.z) <= HALF_HEIGHT);
}

static bool dense_enough(const Event *events, const size_t *members, size_t count,
                         const EpisodeRule *rule)
{
    size_t least = (size_t)fmin(ceil(rule->least), (double)count + 1);
    for (size_t last = least - 1; last < count; last++) {
        if (events[members[last]].time - events[members[last + 1 - least]].time <=
            rule->within + CLOCK_ROUNDING)
            return true;
    }
    return false;
}

static int by_track_and_start(const void *a, const void *b)
{
    const Episode *first = a, *second = b;
    if (first->track != second->track)
        return COMPARE(first->track, second->track);
    return first->start != second->start ? COMPARE(first->start, second->start)
                                         : COMPARE(first->first_event, second->first_event);
}

Episodes episodes_join(const Timeline *timeline, const Selection *selection,
                       const EpisodeRule *rule)
{
    const Events *events = timeline->events;
    const Event *list = events->list.items;
    Episodes episodes = {0};
    Selection logged = {0};
    ARRAY_EACH(const size_t, index, *selection) {
        if (list[*index].name != timeline->silent) {
            ARRAY_PUSH(logged, *index);
            continue;
        }
        ARRAY_PUSH(episodes, episode_of(events, *index));
        read_kind(&ARRAY_LAST(episodes), events_detail(events, &list[*index]));
    }
    selection_by_track(&logged, events);
    for (size_t first = 0, end = 1; first < logged.count; first = end++) {
        const size_t *order = logged.items;
        while (end < logged.count &&
               joins(timeline, &list[order[first]], &list[order[end - 1]], &list[order[end]], rule))
            end++;
        Episode episode = episode_of(events, order[first]);
        episode.end = event_end(&list[order[end - 1]]);
        episode.events = (uint32_t)(end - first);
        if (dense_enough(list, order + first, end - first, rule))
            ARRAY_PUSH(episodes, episode);
    }
    ARRAY_FREE(logged);
    ARRAY_SORT(episodes, by_track_and_start);
    return episodes;
}

static bool is_longer(const Episode *run, const Episode *other)
{
    return !other || episode_seconds(run) > episode_seconds(other);
}

// A spell takes its place and kind from its longest run, but from a frozen one that fills most of
// it, which is where the bot really stood, or else from a loop that does.
static Episode merge_runs(const Episode *runs, size_t count)
{
    const Episode *longest = runs, *frozen = NULL, *loop = NULL;
    double end = runs->end;
    for (const Episode *run = runs; run < runs + count; run++) {
        end = fmax(end, run->end);
        longest = is_longer(run, longest) ? run : longest;
        if (run->stillness == STILL_FROZEN && is_longer(run, frozen))
            frozen = run;
        if (run->stillness >= STILL_CIRCLING && run->stillness <= STILL_BOUNCING &&
            is_longer(run, loop))
            loop = run;
    }
    double half = (end - runs->start) / 2, all_but_walking = end - runs->start - WALK_IN_AND_OUT;
    Episode spell = frozen && episode_seconds(frozen) >= fmin(half, all_but_walking) ? *frozen
                    : loop && episode_seconds(loop) >= half                          ? *loop
                                                                                     : *longest;
    spell.start = runs->start;
    spell.end = end;
    return spell;
}

// Overlapping runs of one bot are one spell of getting nowhere.
static Episodes find_spells(const Timeline *timeline, bool removed)
{
    const Events *events = timeline->events;
    uint32_t frozen = names_find(&events->names, slice_of(DERIVED_FROZEN));
    uint32_t confined = names_find(&events->names, slice_of(DERIVED_CONFINED));
    uint32_t loop = names_find(&events->names, slice_of(DERIVED_LOOP));
    Episodes runs = {0}, spells = {0};
    for (size_t i = 0; timeline->match->has_tracks && i < events->list.count; i++) {
        const Event *event = &events->list.items[i];
        if ((event->name != frozen && event->name != confined && event->name != loop) ||
            (event->removed_by != NOT_REMOVED) != removed)
            continue;
        ARRAY_PUSH(runs, episode_of(events, i));
        ARRAY_LAST(runs).stillness = event->name == frozen ? STILL_FROZEN : STILL_CONFINED;
        read_kind(&ARRAY_LAST(runs), events_detail(events, event));
    }
    ARRAY_SORT(runs, by_track_and_start);
    for (size_t first = 0, end = 1; first < runs.count; first = end++) {
        double until = runs.items[first].end;
        for (; end < runs.count && runs.items[end].track == runs.items[first].track &&
               runs.items[end].start <= until + CLOCK_ROUNDING;
             end++)
            until = fmax(until, runs.items[end].end);
        ARRAY_PUSH(spells, merge_runs(runs.items + first, end - first));
    }
    ARRAY_FREE(runs);
    return spells;
}

// The first of `others` that overlaps `episode`, or NULL. Both lists are walked in order, and
// `from` remembers how far.
static Episode *first_overlap(const Episodes *others, const Episode *episode, size_t *from)
{
    for (; *from < others->count; ++*from) {
        Episode *other = &others->items[*from];
        if (other->track > episode->track)
            break;
        if (other->track == episode->track && other->end >= episode->start - CLOCK_ROUNDING)
            return other->start <= episode->end + CLOCK_ROUNDING ? other : NULL;
    }
    return NULL;
}

// Removed trouble too: a spell in which the bot said it was stuck is not silent.
static Episodes all_logged_trouble(const Timeline *timeline)
{
    Selection trouble = {0};
    for (size_t i = 0; i < timeline->events->list.count; i++) {
        uint32_t name = timeline->events->list.items[i].name;
        if (name == EVENT_STUCK || name == EVENT_FAIL_STUCK || name == EVENT_FELL_OFF ||
            name == EVENT_TRAPPED)
            ARRAY_PUSH(trouble, i);
    }
    Episodes episodes = episodes_join(timeline, &trouble, &USUAL_RULE);
    ARRAY_FREE(trouble);
    return episodes;
}

static void count_removed_spells(const Timeline *timeline, const Episodes *kept,
                                 const Episodes *logged)
{
    Episodes removed = find_spells(timeline, true);
    size_t from_kept = 0, from_logged = 0;
    ARRAY_EACH(const Episode, spell, removed) {
        if (!first_overlap(kept, spell, &from_kept) && !first_overlap(logged, spell, &from_logged))
            timeline->match->removed
                .items[timeline->events->list.items[spell->first_event].removed_by]
                .silent++;
    }
    ARRAY_FREE(removed);
}

static void add_silent_event(Timeline *timeline, const Episode *spell)
{
    Events *events = timeline->events;
    Event event = events->list.items[spell->first_event];
    event.name = names_intern(&events->names, slice_of(SILENT_EVENT));
    event.time = spell->start;
    event.seconds = spell->end - spell->start;
    event.field_count = (uint16_t)names_count(&events->columns);
    // The run's fields lie in the buffer that the new ones are added to, so that must not move.
    const char *detail = STILLNESS_NAMES[spell->stillness];
    size_t bytes = strlen(detail) + 1;
    events_fields(events, &events->list.items[spell->first_event], timeline->fields);
    for (size_t i = 0; i < event.field_count; i++)
        bytes += timeline->fields[i].length + 1;
    text_reserve(&events->field_bytes, bytes);
    events_fields(events, &events->list.items[spell->first_event], timeline->fields);
    timeline->fields[COLUMN_DETAIL] = slice_of(detail);
    events_add(events, event, timeline->fields);
}

void episodes_find_silent(Timeline *timeline)
{
    Episodes spells = find_spells(timeline, false), logged = all_logged_trouble(timeline);
    count_removed_spells(timeline, &spells, &logged);
    size_t from = 0, before = timeline->events->list.count;
    ARRAY_EACH(const Episode, spell, spells) {
        if (first_overlap(&logged, spell, &from))
            continue;
        uint16_t rule = exclude_silent(timeline, spell);
        if (rule == NOT_REMOVED)
            add_silent_event(timeline, spell);
        else
            timeline->match->removed.items[rule].silent++;
    }
    if (timeline->events->list.count > before)
        timeline_index(timeline);
    ARRAY_FREE(spells);
    ARRAY_FREE(logged);
}

Episodes episodes_at_length(const Timeline *timeline, const Selection *selection)
{
    Episodes episodes = episodes_join(timeline, selection, &USUAL_RULE),
             spells = find_spells(timeline, false);
    size_t from = 0;
    for (size_t i = 0; i < episodes.count; i++) {
        Episode *episode = &episodes.items[i];
        const Episode *spell = first_overlap(&spells, episode, &from);
        if (spell && !episode->events)
            episode->width = spell->width;
        if (!spell || !episode->events)
            continue;
        // A spell may hold several episodes, and no second is counted twice.
        bool follows = i > 0 && episode[-1].track == episode->track;
        bool precedes = i + 1 < episodes.count && episode[1].track == episode->track;
        double logged_end = episode->end;
        episode->start =
            fmin(episode->start, fmax(spell->start, follows ? episode[-1].end : -INFINITY));
        for (; spell < spells.items + spells.count && spell->track == episode->track &&
               spell->start <= logged_end + CLOCK_ROUNDING;
             spell++) {
            episode->end =
                fmax(episode->end, fmin(spell->end, precedes ? episode[1].start : INFINITY));
            episode->stillness = spell->stillness;
        }
    }
    ARRAY_FREE(spells);
    return episodes;
}

Episodes episodes_of_trouble(const Timeline *timeline)
{
    Selection trouble = timeline_select(timeline, timeline->plan->trouble);
    Episodes episodes = episodes_at_length(timeline, &trouble);
    ARRAY_FREE(trouble);
    return episodes;
}
