#include "study/replay/reread.h"

#include "core/files.h"
#include "core/number.h"

typedef struct {
    const MatchList *wanted;
    RecordTaker *take;
    void *context;
    const Match *match; // being read; NULL when it is not wanted
    const MatchInfo *info;
} Reading;

Slice record_field(const MatchInfo *info, const Record *record, const char *name)
{
    uint32_t column = names_find(&info->columns, slice_of(name));
    return column < record->field_count ? record->fields[column] : (Slice){0};
}

bool record_is(const MatchInfo *info, const Record *record, const char *name)
{
    return record->event != EVENT_NONE &&
           strcmp(names_text(&info->events, record->event), name) == 0;
}

bool record_goal(const MatchInfo *info, const Record *record, NavVec *game)
{
    static const char *const AXES[] = {"goal_x", "goal_y", "goal_z"};
    double goal[3];
    for (size_t i = 0; i < COUNT_OF(AXES); i++)
        if (!number_parse(record_field(info, record, AXES[i]), &goal[i]))
            return false;
    return position_from_axes(goal, game);
}

static bool find_match(void *context, const MatchInfo *info, Error *error)
{
    (void)error;
    Reading *reading = context;
    reading->info = info;
    reading->match = NULL;
    ARRAY_EACH(const Match *const, match, *reading->wanted)
        if ((*match)->line == info->line && strcmp((*match)->path, info->path) == 0)
            reading->match = *match;
    return true;
}

static bool take_records(void *context, const Record *records, size_t count, Error *error)
{
    (void)error;
    const Reading *reading = context;
    for (size_t i = 0; reading->match && i < count; i++)
        reading->take(reading->context, reading->match, reading->info, &records[i]);
    return true;
}

static bool end_file(void *context, const LogFile *file, Error *error)
{
    (void)context, (void)file, (void)error;
    return true;
}

// A member of an archive is named "archive/member".
static void add_log_file_of(Strings *files, const Match *match)
{
    char *path = path_existing_part(match->path);
    if (!match->is_export && path_is_regular(path) && strings_find(files, path) == files->count)
        strings_add(files, path);
    free(path);
}

bool matches_reread(const MatchList *matches, const LogOptions *options, RecordTaker *take,
                    void *context, Error *error)
{
    Strings files = {0};
    ARRAY_EACH(const Match *const, match, *matches)
        add_log_file_of(&files, *match);
    Reading reading = {matches, take, .context = context};
    Sink sink = {&reading, find_match, take_records, find_match, end_file};
    bool ok = true;
    ARRAY_EACH(char *, file, files)
        ok = ok && log_read(*file, options, &sink, error);
    strings_free(&files);
    return ok;
}
