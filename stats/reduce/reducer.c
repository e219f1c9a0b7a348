#include "stats/reduce/reducer.h"

#include "core/files.h"
#include "stats/derived.h"
#include "stats/reduce/finish.h"
#include "stats/reduce/intake.h"
#include "stats/reduce/summary.h"
#include "stats/reduce/table_row.h"

struct Reducer {
    const ReducerOptions *options;
    LoadedMatches *loaded;
    size_t first_of_file; // among the loaded matches
    const MatchInfo *info;
    bool open;
    Match match;
    Stream stream;
};

static void set_fact(Match *match, const char *key, const char *value)
{
    facts_set(&match->facts, slice_of(key), slice_of(value));
}

static void take_facts(Reducer *reducer)
{
    Match *match = &reducer->match;
    const char *stand_in = reducer->options->stand_in_map;
    facts_copy(&match->facts, &reducer->info->facts);
    if (reducer->options->known_facts)
        facts_copy(&match->facts, reducer->options->known_facts);
    if (!match->is_export)
        match->names_map = facts_get(&reducer->info->facts, "map");
    if (!facts_get(&match->facts, "map") || (!match->names_map && stand_in))
        set_fact(match, "map", stand_in ? stand_in : UNNAMED_MAP);
    if (!facts_get(&match->facts, "file"))
        set_fact(match, "file", match->path);
    match->map = facts_get(&match->facts, "map");
}

// What the log states comes first, then what its format fixes, then its mesh's.
static bool choose_frame(Match *match, const MatchInfo *info, Error *error)
{
    const LogTraits *traits = log_traits(info->format);
    if (traits->game)
        match->frame.origin_height = traits->origin_height;
    else if (match->mesh && !match->is_export)
        match->frame = match->mesh->frame;
    if (!facts_read_frame(&match->facts, &match->frame, error))
        return FAIL_AT(error, match->path, match->line, "%s", error->text);
    if (match->mesh && match->mesh->frame.axes.of[0]) { // they say which way is up as well
        match->frame.axes = match->mesh->frame.axes;
        match->frame.y_up = match->mesh->frame.y_up;
    }
    return true;
}

static bool read_any_summary(Match *match, const MatchInfo *info, const Record *first, Error *error)
{
    if (!first || strcmp(names_text(&info->events, first->event), DERIVED_MATCH) != 0)
        return true;
    uint32_t detail = names_find(&info->columns, slice_of("detail"));
    return summary_read(match, detail < first->field_count ? first->fields[detail] : (Slice){0},
                        error);
}

// Put off until the first record, which in an export says what the match first was.
static bool open_match(Reducer *reducer, const Record *first, Error *error)
{
    const MatchInfo *info = reducer->info;
    const MeshFinder *meshes = &reducer->options->meshes;
    Match *match = &reducer->match;
    *match = (Match){mem_string(info->path),
                     mem_string(info->format),
                     info->line,
                     reducer->loaded->matches.count - reducer->first_of_file,
                     .mesh_areas = info->mesh_areas,
                     .mesh_links = info->mesh_links,
                     .is_table_row = info->is_table_row};
    if (!read_any_summary(match, info, first, error))
        return false;
    take_facts(reducer);
    if ((meshes->find && !match->is_table_row && !meshes->find(meshes->context, match, error)) ||
        !choose_frame(match, info, error))
        return false;
    stream_open(&reducer->stream, reducer->options->plan, info, match);
    reducer->open = true;
    return true;
}

static bool begin_match(void *context, const MatchInfo *info, Error *error)
{
    (void)error;
    ((Reducer *)context)->info = info;
    return true;
}

static bool take_records(void *context, const Record *records, size_t count, Error *error)
{
    Reducer *reducer = context;
    if (!count)
        return true;
    if (!reducer->open && !open_match(reducer, records, error))
        return false;
    intake_records(&reducer->stream, records, count);
    return true;
}

static bool end_match(void *context, const MatchInfo *info, Error *error)
{
    Reducer *reducer = context;
    Match *match = &reducer->match;
    if (!reducer->open && !open_match(reducer, NULL, error))
        return false;
    if (match->is_table_row) {
        table_row_read(match, info, reducer->options->plan);
    } else {
        intake_close(&reducer->stream);
        if (match->is_export)
            summary_take_events(match);
        else
            match->unlogged_events = info->unlogged_events;
    }
    if (!match->is_export)
        take_facts(reducer); // some come late
    stream_refresh_facts(&reducer->stream);

    finish_match(&reducer->stream);
    stream_free(&reducer->stream);
    ARRAY_PUSH(reducer->loaded->matches, *match);
    *match = (Match){0};
    reducer->open = false;
    return true;
}

static bool end_file(void *context, const LogFile *file, Error *error)
{
    (void)error;
    Reducer *reducer = context;
    LoadedMatches *loaded = reducer->loaded;
    if (!file->format)
        ARRAY_PUSH(loaded->refusals,
                   (Refusal){mem_string(file->path), mem_string(file->refusal), file->in_archive});
    if (file->warnings)
        warnings_append(&loaded->warnings, file->warnings);
    for (; reducer->first_of_file < loaded->matches.count; reducer->first_of_file++) {
        Match *match = &loaded->matches.items[reducer->first_of_file];
        if (!match->is_export)
            memcpy(match->digest, file->digest, sizeof match->digest);
    }
    return true;
}

Reducer *reducer_new(const ReducerOptions *options, LoadedMatches *loaded)
{
    Reducer *reducer = mem_zeroed(1, sizeof *reducer);
    *reducer = (Reducer){options, loaded, .first_of_file = loaded->matches.count};
    return reducer;
}

Sink reducer_sink(Reducer *reducer)
{
    return (Sink){reducer, begin_match, take_records, end_match, end_file};
}

bool reducer_reads_column(const void *context, Slice name)
{
    const Plan *plan = context;
    return intent_field_named(name) < INTENT_FIELD_COUNT || plan->keeps_events ||
           names_find(&plan->scope.columns, name) != NO_NAME;
}

void reducer_free(Reducer *reducer)
{
    stream_free(&reducer->stream);
    match_free(&reducer->match);
    free(reducer);
}

void loaded_matches_free(LoadedMatches *loaded)
{
    ARRAY_EACH(Match, match, loaded->matches)
        match_free(match);
    ARRAY_FREE(loaded->matches);
    ARRAY_EACH(Refusal, refusal, loaded->refusals) {
        free(refusal->path);
        free(refusal->reason);
    }
    ARRAY_FREE(loaded->refusals);
    warnings_free(&loaded->warnings);
}
