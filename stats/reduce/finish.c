#include "stats/reduce/finish.h"

#include "core/scan.h"
#include "stats/derived.h"
#include "stats/infer/distribution.h"
#include "stats/reduce/episodes.h"
#include "stats/reduce/exclude.h"
#include "stats/reduce/habits.h"
#include "stats/reduce/measure.h"

// A pre-round freeze that the log does not mark: nearly all bots stand, then set off together.
enum { FREEZE_LEAST_BOTS = 3 };
static const double FREEZE_SHARE = 0.8, FREEZE_SLACK = 1.5; // of the bots; s

static const double AFTER_ROUND_SECONDS = 15; // for which a game goes on logging once it is won

// Returns which tracks are measured: the bots or, when there are none, the humans.
static bool *choose_tracks(const Timeline *timeline)
{
    Match *match = timeline->match;
    Selection tracks = timeline_named(timeline, DERIVED_TRACK, "bot");
    if (!tracks.count) {
        tracks = timeline_named(timeline, DERIVED_TRACK, "human");
        match->measures_humans = tracks.count;
    }
    bool *measured = mem_zeroed(names_count(&match->tracks), sizeof *measured);
    double seconds = 0;
    size_t bots = 0;
    ARRAY_EACH(const size_t, index, tracks) {
        const Event *track = &timeline->events->list.items[*index];
        if (track->track != NO_TRACK && !measured[track->track]) {
            measured[track->track] = true;
            bots++;
        }
        seconds += track->seconds;
    }
    match->bots = bots;
    match->bot_seconds = isnan(match->bot_seconds) ? NAN : seconds;
    ARRAY_FREE(tracks);
    return measured;
}

static void keep_measured_tracks(Events *events, const bool *measured)
{
    size_t kept = 0;
    ARRAY_EACH(const Event, event, events->list) {
        if (event->track == NO_TRACK || measured[event->track] ||
            (event->name >= EVENT_ROUND_START && event->name <= EVENT_MATCH_END))
            events->list.items[kept++] = *event;
    }
    events->list.count = kept;
}

static void note_columns(const Timeline *timeline, Stream *stream)
{
    const Scope *scope = &timeline->plan->scope;
    Selection columns = timeline_named(timeline, DERIVED_COLUMN, NULL);
    ARRAY_EACH(const size_t, index, columns) {
        Slice name =
            slice_of(events_detail(timeline->events, &timeline->events->list.items[*index]));
        uint32_t column = names_find(&scope->columns, name);
        if (column != NO_NAME)
            stream->logged[column] = true;
        if (scope->mentions.count)
            match_note_word(timeline->match, MENTION_COLUMN, name);
    }
    ARRAY_FREE(columns);
}

static void note_words(Match *match, const Scope *scope)
{
    ARRAY_EACH(const Fact, fact, match->facts) {
        match_note_word(match, MENTION_COLUMN, slice_of(fact->key));
        if (scope_mentions_key(scope, fact->key))
            match_note_word(match, fact->key, slice_of(fact->value));
    }
    ARRAY_EACH(const Slice, name, match->events.names.texts)
        match_note_word(match, "event", *name);
    for (uint32_t i = 0; scope_mentions_key(scope, "bot") && i < names_count(&match->tracks); i++)
        match_note_word(match, "bot", match->tracks.texts.items[i]);
    for (size_t i = 0; i < match->events.list.count && scope_mentions_key(scope, "detail"); i++)
        match_note_word(match, "detail",
                        slice_of(events_detail(&match->events, &match->events.list.items[i])));
}

static double find_unmarked_freeze(const Timeline *timeline)
{
    const Match *match = timeline->match;
    Selection silent = timeline_named(timeline, SILENT_EVENT, NULL);
    ARRAY(double) ends = {0};
    ARRAY_EACH(const size_t, index, silent) {
        if (timeline->round_times[*index] <= FREEZE_SLACK)
            ARRAY_PUSH(ends, timeline->round_times[*index] +
                                 timeline->events->list.items[*index].seconds);
    }
    double end = quantile_of(ends.items, ends.count, 0.5), together = 0;
    ARRAY_EACH(const double, each, ends)
        together += fabs(*each - end) <= FREEZE_SLACK;
    ARRAY_FREE(ends);
    ARRAY_FREE(silent);
    bool freeze = match->bots >= FREEZE_LEAST_BOTS &&
                  together >= FREEZE_SHARE * (double)match->bots &&
                  end < match->seconds - FREEZE_SLACK;
    return freeze ? end : 0;
}

static char *find_unmet_need(const Plan *plan, const Setting *setting)
{
    const Filter *filter = plan->spot_events;
    Text lack = {0};
    for (size_t i = 0; !(filter && filter_lacks(filter, setting, &lack)); i++) {
        if (i == plan->exclusions.filters.count)
            return NULL;
        filter = plan->exclusions.filters.items[i].filter;
    }
    char *need = mem_format("'%s' needs %s", filter_text(filter), lack.bytes);
    text_free(&lack);
    return need;
}

// A row of a table has only facts. An export has already had its snag.ini applied.
static char *find_rule_beyond_facts(const Plan *plan, const Setting *setting, bool is_export)
{
    ARRAY_EACH(const FilterRule, rule, plan->exclusions.filters) {
        if ((rule->typed || !is_export) &&
            filter_prejudge(rule->filter, setting, NULL) == TRUTH_UNKNOWN)
            return mem_string(filter_text(rule->filter));
    }
    return NULL;
}

static char *find_stuck_lookalike(const Names *events)
{
    for (uint32_t id = KNOWN_EVENT_COUNT; id < names_count(events); id++) {
        Slice name = events->texts.items[id];
        if (scan_holds_any_case(name, "stuck") && !scan_holds_any_case(name, "unstuck"))
            return mem_string(name.start);
    }
    return NULL;
}

static void measure_timeline(Timeline *timeline)
{
    const Plan *plan = timeline->plan;
    Match *match = timeline->match;
    timeline_index(timeline);
    exclude_events(timeline);
    episodes_find_silent(timeline);
    match->still_at_start = find_unmarked_freeze(timeline);
    match->unmet_need = find_unmet_need(plan, timeline->setting);
    match->clusters_trouble = !plan->spot_events;
    *match_trouble(match) = episodes_of_trouble(timeline);
    if (plan->exclusions.waits != NEVER)
        habits_mark(timeline, match_trouble(match));
    if (plan->spot_events) {
        Selection clustered = timeline_select(timeline, plan->spot_events);
        match->episodes = episodes_at_length(timeline, &clustered);
        ARRAY_FREE(clustered);
    }
    if (plan->measures)
        measure_match(timeline);
}

void finish_match(Stream *stream)
{
    const Plan *plan = stream->plan;
    Match *match = stream->match;
    Timeline timeline = {plan, &stream->setting, match, .events = &match->events};
    note_columns(&timeline, stream);
    if (plan->scope.mentions.count)
        note_words(match, &plan->scope);
    match->filtered_out = exclude_match(plan, &stream->setting);
    stream->setting.placeless = !match->samples;
    ARRAY_EACH(const Event, event, match->events.list) {
        match->finished |= event->name == EVENT_MATCH_END;
        match->ends_with_round |= event->name == EVENT_ROUND_END &&
                                  stream->last_time - event->time <= AFTER_ROUND_SECONDS;
        match->logs_stuck |= event->name == EVENT_STUCK || event->name == EVENT_FAIL_STUCK;
        stream->setting.placeless &= !event->placed;
    }
    match->stuck_lookalike = find_stuck_lookalike(&match->events.names);
    if (match->is_table_row) {
        match->unmet_need = find_rule_beyond_facts(plan, &stream->setting, match->is_export);
        return;
    }

    bool *measured = choose_tracks(&timeline);
    if (plan->keeps_events) {
        events_sort(&match->events);
    } else {
        keep_measured_tracks(&match->events, measured);
        measure_timeline(&timeline);
        events_free(&match->events);
    }
    free(measured);
    timeline_free(&timeline);
}
