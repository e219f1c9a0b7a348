#include "study/matches/inspect.h"

#include "core/files.h"
#include "ingest/maps/game_traits.h"
#include "study/matches/inspect_models.h"
#include "study/matches/load.h"

typedef struct {
    Inspection *inspection;
    InspectedFile file;
    InspectedMatch match;
    ARRAY(size_t) event_counts; // by the reader's ids
    double first_time, last_time;
} Counter;

static bool begin_match(void *context, const MatchInfo *info, Error *error)
{
    (void)error;
    Counter *counter = context;
    counter->file.kind = info->is_table_row ? FILE_TABLE : FILE_LOG;
    counter->event_counts.count = 0;
    counter->first_time = INFINITY;
    counter->last_time = -INFINITY;
    return true;
}

static bool count_records(void *context, const Record *records, size_t count, Error *error)
{
    (void)error;
    Counter *counter = context;
    for (const Record *record = records; record < records + count; record++) {
        while (counter->event_counts.count <= record->event)
            ARRAY_PUSH(counter->event_counts, 0);
        counter->event_counts.items[record->event]++;
        counter->match.samples += (record->flags & RECORD_SAMPLE) != 0;
        counter->first_time =
            record->time < counter->first_time ? record->time : counter->first_time;
        counter->last_time = record->time > counter->last_time ? record->time : counter->last_time;
    }
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const NamedCount *)a)->name, ((const NamedCount *)b)->name);
}

static bool end_match(void *context, const MatchInfo *info, Error *error)
{
    (void)error;
    Counter *counter = context;
    InspectedMatch *match = &counter->match;
    facts_copy(&match->facts, &info->facts);
    match->seconds = info->is_table_row ? NAN : fmax(0, counter->last_time - counter->first_time);
    match->mesh_areas = info->mesh_areas;
    match->mesh_links = info->mesh_links;
    ARRAY_EACH(const TrackKind, kind, info->track_kinds) {
        match->bots += *kind == TRACK_BOT;
        match->humans += *kind == TRACK_HUMAN;
    }
    for (uint32_t id = EVENT_NONE + 1; id < counter->event_counts.count; id++) {
        if (counter->event_counts.items[id])
            ARRAY_PUSH(match->events, (NamedCount){mem_string(names_text(&info->events, id)),
                                                   counter->event_counts.items[id]});
    }
    ARRAY_SORT(match->events, by_name);
    ARRAY_EACH(const Slice, column, info->columns.texts)
        strings_add(&match->columns, column->start);
    ARRAY_EACH(const TableValue, cell, info->values)
        strings_add(&match->columns, cell->metric);
    ARRAY_PUSH(counter->file.matches, *match);
    *match = (InspectedMatch){0};
    return true;
}

static bool end_file(void *context, const LogFile *log, Error *error)
{
    (void)error;
    Counter *counter = context;
    InspectedFile *file = &counter->file;
    file->path = mem_string(log->path);
    file->format = log->format;
    file->skipped_lines = log->skipped_lines;
    if (!log->format) {
        Text advice = {0};
        if (!log->in_archive)
            log_advise(log->path, &advice);
        file->refusal = mem_string(log->refusal);
        file->advice = text_take(&advice);
    }
    if (log->warnings)
        warnings_append(&counter->inspection->warnings, log->warnings);
    ARRAY_PUSH(counter->inspection->files, *file);
    *file = (InspectedFile){0};
    return true;
}

static void file_free(InspectedFile *file)
{
    ARRAY_EACH(InspectedMatch, match, file->matches) {
        facts_free(&match->facts);
        ARRAY_EACH(NamedCount, event, match->events)
            free(event->name);
        ARRAY_FREE(match->events);
        strings_free(&match->columns);
    }
    ARRAY_FREE(file->matches);
    free(file->path);
    free(file->variant);
    free(file->refusal);
    free(file->advice);
    strings_free(&file->props.unknown_models);
}

static bool inspect_log(const char *path, const LogOptions *options, Inspection *inspection,
                        Error *error)
{
    Counter counter = {.inspection = inspection};
    bool ok = log_read(path, options,
                       &(Sink){&counter, begin_match, count_records, end_match, end_file}, error);
    file_free(&counter.file);
    ARRAY_FREE(counter.event_counts);
    return ok;
}

static NavBox box_out(const Frame *frame, NavBox box)
{
    NavVec a = frame_out(frame, box.min), b = frame_out(frame, box.max);
    return nav_box_union((NavBox){a, a}, (NavBox){b, b});
}

static bool inspect_mesh(const char *path, Inspection *inspection, Error *error)
{
    MeshFile file;
    if (!mesh_file_read(path, &file, &inspection->warnings, error))
        return false;
    const NavMesh *mesh = file.mesh;
    ARRAY_PUSH(inspection->files,
               (InspectedFile){mem_string(path), FILE_MESH, file.format, mem_string(file.variant),
                               .areas = mesh->area_count, .links = mesh->link_count,
                               .ladders = mesh->ladder_count,
                               .bounds = box_out(&file.frame, mesh->bounds)});
    mesh_file_free(&file);
    return true;
}

static bool inspect_world(const char *path, Inspection *inspection, Error *error)
{
    WorldFile file;
    if (!world_file_read(path, &(Frame){0}, &file, &inspection->warnings, error))
        return false;
    ARRAY_PUSH(inspection->files,
               (InspectedFile){mem_string(path), FILE_WORLD, file.format, mem_string(file.variant),
                               .parts = file.world->part_count, .spawns = file.world->spawn_count,
                               .has_props = game_traits(file.game)->has_props, .props = file.props,
                               .bounds = file.world->bounds});
    file.props = (PropCounts){0};
    world_file_free(&file);
    return true;
}

static bool inspect_file(const char *path, const LogOptions *options, Inspection *inspection,
                         Error *error)
{
    // Sniffing a pipe would eat the start of the log in it.
    bool can_reread = path_is_regular(path);
    if (can_reread && mesh_file_sniff(path))
        return inspect_mesh(path, inspection, error);
    if (can_reread && world_file_sniff(path))
        return inspect_world(path, inspection, error);
    if (can_reread && model_file_sniff(path))
        return inspect_model_file(path, inspection, error);
    return inspect_log(path, options, inspection, error);
}

bool inspect_run(const Strings *paths, const LogOptions *options, Inspection *inspection,
                 Error *error)
{
    *inspection = (Inspection){0};
    Strings files = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++) {
        size_t before = files.count;
        ok = load_list_files(&(Strings){&paths->items[i], 1, 1}, &files, &inspection->warnings,
                             error);
        if (ok && files.count == before)
            ok = FAIL(error,
                      "%s: the folder is empty" HINT
                      "name a log, a mesh or a map, or a folder that holds some",
                      paths->items[i]);
    }
    for (size_t i = 0; ok && i < files.count; i++) {
        ok = inspect_file(files.items[i], options, inspection, error);
        const InspectedFile *file =
            ok && inspection->files.count ? &ARRAY_LAST(inspection->files) : NULL;
        if (file && file->refusal && strings_find(paths, file->path) < paths->count)
            ok = FAIL(error, "%s: %s%s%s", file->path, file->refusal, *file->advice ? "\n" : "",
                      file->advice);
    }
    strings_free(&files);
    return ok;
}

void inspection_free(Inspection *inspection)
{
    ARRAY_EACH(InspectedFile, file, inspection->files)
        file_free(file);
    ARRAY_FREE(inspection->files);
    warnings_free(&inspection->warnings);
}
