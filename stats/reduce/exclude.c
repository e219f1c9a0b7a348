#include "stats/reduce/exclude.h"

#include "stats/derived.h"
#include "stats/reduce/loops.h"
#include "stats/reduce/marks.h"

// How long an Argus bot waits for a mover before it gives up.
static const struct {
    const char *event;
    double seconds;
} WAITS[] = {{"lift", 8}, {"train", 15}};

static const double WAIT_SLACK = 1; // s: neither the event nor the wait's end has an exact time

// A stretch of one bot's time that a rule excludes, from `start` until just before `end`.
typedef struct {
    double start, end;
    uint16_t rule;
} Cover;

typedef ARRAY(Cover) Covers;

typedef struct {
    Timeline *timeline;
    const Exclusions *rules;
    const Event *events;
    uint32_t track_count;
    Covers *covers; // by track
} Excluder;

static bool chosen(Choice choice, bool by_default)
{
    return choice == BY_FORMAT ? by_default : choice == ALWAYS;
}

// When the track's next event of this name comes after `index`; NAN if none does.
static double next_time(const Excluder *excluder, size_t index, uint32_t name, uint32_t track)
{
    for (size_t i = index + 1; i < excluder->timeline->events->list.count; i++) {
        const Event *event = &excluder->events[i];
        if (event->name == name && (track == NO_TRACK || event->track == track))
            return event->time;
        if (event->name == EVENT_ROUND_START && event->time > excluder->events[index].time)
            break;
    }
    return NAN;
}

// When the next round begins after `time`, which brings everyone back to life.
static double next_round(const Excluder *excluder, const Selection *starts, double time)
{
    ARRAY_EACH(const size_t, index, *starts) {
        if (excluder->events[*index].time > time)
            return excluder->events[*index].time;
    }
    return INFINITY;
}

static void cover_deaths(Excluder *excluder)
{
    const Timeline *timeline = excluder->timeline;
    Selection deaths = timeline_named(timeline, DERIVED_DEAD, NULL);
    Selection starts = timeline_named(timeline, KNOWN_EVENT_NAMES[EVENT_ROUND_START], NULL);
    ARRAY_EACH(const size_t, index, deaths) {
        const Event *death = &excluder->events[*index];
        bool logged = strcmp(events_detail(timeline->events, death), "logged") == 0;
        double end = logged ? event_end(death)
                            : fmin(event_end(death), next_round(excluder, &starts, death->time));
        // Without tracks, only a later spawn shows that the bot stayed dead until then.
        bool shown =
            logged || timeline->match->has_tracks ||
            fabs(next_time(excluder, *index, EVENT_SPAWN, death->track) - end) <= CLOCK_ROUNDING;
        // What a bot logs at the instant that it dies, it logged alive.
        double start = death->time + (logged ? 0 : CLOCK_ROUNDING);
        if (death->track != NO_TRACK && shown)
            ARRAY_PUSH(excluder->covers[death->track],
                       (Cover){start, end - CLOCK_ROUNDING, RULE_DEAD});
    }
    ARRAY_FREE(deaths);
    ARRAY_FREE(starts);
}

static void cover_round(Excluder *excluder, size_t first_event)
{
    const Exclusions *rules = excluder->rules;
    double start = excluder->events[first_event].time;
    double live = rules->freeze_seconds > 0
                      ? start + rules->freeze_seconds
                      : fmax(start, next_time(excluder, first_event, EVENT_ROUND_LIVE, NO_TRACK));
    uint32_t left_spawn =
        names_find(&excluder->timeline->events->names, slice_of(DERIVED_LEFT_SPAWN));
    for (uint32_t track = 0; track < excluder->track_count; track++) {
        if (chosen(rules->freeze, true))
            ARRAY_PUSH(excluder->covers[track], (Cover){start, live, RULE_FREEZE});
        if (rules->spawn_crowd_seconds > 0) {
            double end = fmin(live + rules->spawn_crowd_seconds,
                              next_time(excluder, first_event, left_spawn, track));
            ARRAY_PUSH(excluder->covers[track], (Cover){live, end, RULE_SPAWN_CROWD});
        }
    }
}

// A match without round_start is one round.
static void cover_rounds(Excluder *excluder)
{
    Selection starts =
        timeline_named(excluder->timeline, KNOWN_EVENT_NAMES[EVENT_ROUND_START], NULL);
    if (!starts.count && excluder->timeline->events->list.count)
        cover_round(excluder, 0);
    for (size_t i = 0; i < starts.count; i++) {
        if (!i ||
            excluder->events[starts.items[i]].time > excluder->events[starts.items[i - 1]].time)
            cover_round(excluder, starts.items[i]);
    }
    ARRAY_FREE(starts);
}

static void cover_pauses(Excluder *excluder, const char *name, uint16_t rule)
{
    Selection pauses = timeline_named(excluder->timeline, name, NULL);
    ARRAY_EACH(const size_t, index, pauses) {
        const Event *pause = &excluder->events[*index];
        if (pause->track != NO_TRACK)
            ARRAY_PUSH(excluder->covers[pause->track],
                       (Cover){pause->time, event_end(pause), rule});
    }
    ARRAY_FREE(pauses);
}

static void cover_states(Excluder *excluder, const FilterRule *rule, uint16_t number)
{
    Selection states = timeline_named(excluder->timeline, DERIVED_STATE, filter_text(rule->filter));
    double *kept_until = mem_zeroed(excluder->track_count, sizeof *kept_until);
    for (uint32_t track = 0; track < excluder->track_count; track++)
        kept_until[track] = -INFINITY;
    ARRAY_EACH(const size_t, index, states) {
        const Event *state = &excluder->events[*index];
        if (state->track == NO_TRACK)
            continue;
        Cover cover = rule->keeps ? (Cover){kept_until[state->track], state->time, number}
                                  : (Cover){state->time, event_end(state), number};
        ARRAY_PUSH(excluder->covers[state->track], cover);
        kept_until[state->track] = event_end(state);
    }
    for (uint32_t track = 0; rule->keeps && track < excluder->track_count; track++)
        ARRAY_PUSH(excluder->covers[track], (Cover){kept_until[track], INFINITY, number});
    free(kept_until);
    ARRAY_FREE(states);
}

static uint16_t rule_at(const Covers *covers, double time)
{
    ARRAY_EACH(const Cover, cover, *covers) {
        if (time >= cover->start && time < cover->end)
            return cover->rule;
    }
    return NOT_REMOVED;
}

static uint16_t rule_by_filter(const Timeline *timeline, const Moment *moment, bool is_fault)
{
    const Exclusions *rules = &timeline->plan->exclusions;
    for (size_t i = 0; i < rules->filters.count; i++) {
        const FilterRule *rule = &rules->filters.items[i];
        if ((is_fault || !rule->faults_only) &&
            rule_removes(rule, filter_judge(rule->filter, timeline->setting, moment)))
            return (uint16_t)(FIXED_RULE_COUNT + i);
    }
    return NOT_REMOVED;
}

static bool is_ladder_event(const char *name)
{
    static const char *const names[] = {DERIVED_CLIMB_UP, DERIVED_CLIMB_DOWN, DERIVED_BOUNCE,
                                        DERIVED_UNWANTED_LADDER};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0)
            return true;
    }
    return false;
}

static void remove_events(Excluder *excluder)
{
    Timeline *timeline = excluder->timeline;
    for (size_t i = 0; i < timeline->events->list.count; i++) {
        Event *event = &timeline->events->list.items[i];
        bool is_fault = event->name >= EVENT_STUCK && event->name <= EVENT_TRAPPED;
        if (event->track == NO_TRACK)
            continue;
        if (is_fault)
            event->removed_by = rule_at(&excluder->covers[event->track], event->time);
        if (event->removed_by == NOT_REMOVED && excluder->rules->filters.count) {
            Moment moment = timeline_moment(timeline, i);
            if (!is_derived(moment.event) || is_ladder_event(moment.event))
                event->removed_by = rule_by_filter(timeline, &moment, is_fault);
        }
        if (event->removed_by != NOT_REMOVED)
            timeline->match->removed.items[event->removed_by].events++;
    }
}

static int by_start(const void *a, const void *b)
{
    const Cover *first = a, *second = b;
    return first->start != second->start ? COMPARE(first->start, second->start)
                                         : COMPARE(first->rule, second->rule);
}

// The time in a state such as `frozen == 1` would otherwise always be 0.
static bool spares_state(const Exclusions *rules, uint16_t rule, const Marks *asked)
{
    if (rule >= FIXED_RULE_COUNT)
        return rules->filters.items[rule - FIXED_RULE_COUNT].faults_only;
    return rule == RULE_DEAD ? asked->dead : rule == RULE_FREEZE ? asked->frozen : true;
}

// Replaces a lasting event by its uncovered pieces of `least` seconds or more. With none left,
// it is removed by the rule that covered most of it. `state` is NULL for a fault. Returns whether
// it changed.
static bool cut_event(Excluder *excluder, size_t index, double least, const Marks *state)
{
    Events *events = excluder->timeline->events;
    const Event whole = events->list.items[index];
    Covers pieces = {0};
    double from = whole.time, end = event_end(&whole), most = 0;
    uint16_t blamed = NOT_REMOVED;
    ARRAY_EACH(const Cover, cover, excluder->covers[whole.track]) {
        double overlap = fmin(cover->end, end) - fmax(cover->start, whole.time);
        if (overlap <= CLOCK_ROUNDING ||
            (state && spares_state(excluder->rules, cover->rule, state)))
            continue;
        if (overlap > most) {
            most = overlap;
            blamed = cover->rule;
        }
        ARRAY_PUSH(pieces, (Cover){.start = from, .end = cover->start});
        from = fmax(from, cover->end);
    }
    if (blamed == NOT_REMOVED)
        return false;
    ARRAY_PUSH(pieces, (Cover){.start = from, .end = end});
    events->list.items[index].removed_by = blamed;
    ARRAY_EACH(const Cover, piece, pieces) {
        Event part = whole;
        part.time = piece->start;
        part.seconds = piece->end - piece->start;
        if (part.seconds > CLOCK_ROUNDING && part.seconds >= least - CLOCK_ROUNDING)
            ARRAY_PUSH(events->list, part);
    }
    ARRAY_FREE(pieces);
    return true;
}

static bool cut_all(Excluder *excluder, const char *name, const Filter *state, double least)
{
    const Timeline *timeline = excluder->timeline;
    Selection lasting = timeline_named(timeline, name, state ? filter_text(state) : NULL);
    Marks asked = state && lasting.count ? marks_asked_for(state, timeline->setting) : (Marks){0};
    bool changed = false;
    ARRAY_EACH(const size_t, index, lasting) {
        if (timeline->events->list.items[*index].track != NO_TRACK)
            changed |= cut_event(excluder, *index, least, state ? &asked : NULL);
    }
    ARRAY_FREE(lasting);
    return changed;
}

// Metrics with the same filter share their states, which must be cut only once.
static bool cut_states(Excluder *excluder)
{
    Names cut = {0};
    bool changed = false;
    ARRAY_EACH(const Metric, metric, excluder->timeline->plan->metrics) {
        uint32_t known = names_count(&cut);
        if (metric_is_state(metric) &&
            names_intern(&cut, slice_of(filter_text(metric->where))) == known)
            changed |= cut_all(excluder, DERIVED_STATE, metric->where, 0);
    }
    names_free(&cut);
    return changed;
}

void exclude_events(Timeline *timeline)
{
    const Exclusions *rules = &timeline->plan->exclusions;
    Excluder excluder = {timeline, rules, timeline->events->list.items,
                         names_count(&timeline->match->tracks), NULL};
    excluder.covers = mem_zeroed(excluder.track_count, sizeof *excluder.covers);
    while (timeline->match->removed.count < exclusions_count(rules))
        ARRAY_PUSH(timeline->match->removed, (Removed){0});

    if (chosen(rules->dead, !log_traits(timeline->match->format)->omits_the_dead))
        cover_deaths(&excluder);
    cover_rounds(&excluder);
    if (chosen(rules->freeze, true))
        cover_pauses(&excluder, DERIVED_FREEZE, RULE_FREEZE);
    remove_events(&excluder); // a filter is judged at the event itself, and no event is a wait
    if (chosen(rules->waits, true))
        cover_pauses(&excluder, DERIVED_WAITING, RULE_AT_GOAL);
    for (size_t i = 0; i < rules->filters.count; i++) {
        if (timeline_watched(timeline, rules->filters.items[i].filter))
            cover_states(&excluder, &rules->filters.items[i], (uint16_t)(FIXED_RULE_COUNT + i));
    }
    for (uint32_t track = 0; track < excluder.track_count; track++)
        ARRAY_SORT(excluder.covers[track], by_start);

    bool changed = cut_all(&excluder, DERIVED_FROZEN, NULL, FROZEN_SECONDS);
    changed |= cut_all(&excluder, DERIVED_CONFINED, NULL, CONFINED_SECONDS);
    changed |= cut_all(&excluder, DERIVED_LOOP, NULL, LOOP_SECONDS);
    changed |= cut_states(&excluder);
    if (changed)
        timeline_index(timeline);
    for (uint32_t track = 0; track < excluder.track_count; track++)
        ARRAY_FREE(excluder.covers[track]);
    free(excluder.covers);
}

static bool is_wait(const Timeline *timeline, const Episode *episode)
{
    bool waited = false;
    for (size_t i = 0; i < COUNT_OF(WAITS); i++) {
        if (episode->end - episode->start > WAITS[i].seconds + CLOCK_ROUNDING)
            continue;
        Selection hops = timeline_named(timeline, WAITS[i].event, NULL);
        ARRAY_EACH(const size_t, index, hops) {
            const Event *hop = &timeline->events->list.items[*index];
            waited |= hop->track == episode->track && hop->time < episode->end - WAIT_SLACK &&
                      episode->end <= hop->time + WAITS[i].seconds + WAIT_SLACK;
        }
        ARRAY_FREE(hops);
    }
    return waited;
}

uint16_t exclude_silent(const Timeline *timeline, const Episode *episode)
{
    const Exclusions *rules = &timeline->plan->exclusions;
    if (chosen(rules->waits, log_traits(timeline->match->format)->logs_waits) &&
        is_wait(timeline, episode))
        return RULE_WAITS;
    Moment moment = timeline_moment(timeline, episode->first_event);
    moment.event = SILENT_EVENT;
    moment.lasting = episode->end - episode->start;
    for (size_t i = 0; i < rules->filters.count; i++) {
        const FilterRule *rule = &rules->filters.items[i];
        if (!timeline_watched(timeline, rule->filter) &&
            rule_removes(rule, filter_judge(rule->filter, timeline->setting, &moment)))
            return (uint16_t)(FIXED_RULE_COUNT + i);
    }
    return NOT_REMOVED;
}

bool exclude_match(const Plan *plan, const Setting *setting)
{
    ARRAY_EACH(const FilterRule, rule, plan->exclusions.filters) {
        if (filter_prejudge(rule->filter, setting, NULL) == (rule->keeps ? TRUTH_NO : TRUTH_YES))
            return true;
    }
    return false;
}
