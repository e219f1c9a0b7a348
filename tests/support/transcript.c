#include "tests/support/transcript.h"

typedef struct {
    Transcript result;
    Text text, records, messages;
    const MatchInfo *match;
    ARRAY(double) times; // the latest of each track
} Scribe;

static bool begin_match(void *context, const MatchInfo *match, Error *error)
{
    (void)error;
    Scribe *scribe = context;
    require(!scribe->match);
    scribe->match = match;
    scribe->times.count = 0;
    return true;
}

static void check_record(Scribe *scribe, const Record *record)
{
    const MatchInfo *match = scribe->match;
    require(isfinite(record->time) && record->event < names_count(&match->events));
    require(record->field_count <= names_count(&match->columns) && record->flags != RECORD_SAMPLE);
    if (record->track == NO_TRACK)
        return;
    require(record->track < names_count(&match->tracks));
    while (scribe->times.count <= record->track)
        ARRAY_PUSH(scribe->times, -INFINITY);
    require(record->time >= scribe->times.items[record->track]);
    scribe->times.items[record->track] = record->time;
}

static void write_record(Scribe *scribe, const Record *record)
{
    const MatchInfo *match = scribe->match;
    Text *text = &scribe->records;
    NavVec at = record->position;
    text_format(text, "%.12g %s ", record->time,
                record->track == NO_TRACK ? "*" : names_text(&match->tracks, record->track));
    if (record->flags)
        text_format(text, record->flags & RECORD_SAMPLE ? "%.7g,%.7g,%.7g" : "(%.7g,%.7g,%.7g)",
                    at.x, at.y, at.z);
    else
        text_add(text, "-");
    if (record->event != EVENT_NONE)
        text_format(text, " %s", names_text(&match->events, record->event));
    for (uint32_t i = 0; i < record->field_count; i++) {
        if (!record->fields[i].length)
            continue;
        const char *column = names_text(&match->columns, i);
        text_format(text, " %s=", column);
        text_add_printable(text, record->fields[i]);
        scribe->result.counts.world_deaths += record->event == EVENT_DEATH &&
                                              strcmp(column, "detail") == 0 &&
                                              slice_is(record->fields[i], "world");
    }
    text_add_char(text, '\n');
}

static bool take_records(void *context, const Record *records, size_t count, Error *error)
{
    (void)error;
    Scribe *scribe = context;
    require(scribe->match);
    for (const Record *record = records; record < records + count; record++) {
        check_record(scribe, record);
        write_record(scribe, record);
        scribe->result.counts.samples += (record->flags & RECORD_SAMPLE) != 0;
        if (record->event < KNOWN_EVENT_COUNT)
            scribe->result.counts.events[record->event]++;
    }
    return true;
}

static void write_heading(Text *text, const MatchInfo *match)
{
    Strings keys = {0};
    ARRAY_EACH(const Fact, fact, match->facts)
        strings_add(&keys, fact->key);
    strings_sort(&keys);
    text_format(text, "match %s", match->format);
    for (size_t i = 0; i < keys.count; i++)
        text_format(text, " %s=%s", keys.items[i], facts_get(&match->facts, keys.items[i]));
    ARRAY_EACH(const TableValue, cell, match->values)
        text_format(text, " %s:%.12g", cell->metric, cell->value);
    text_add_char(text, '\n');
    strings_free(&keys);
}

static bool end_match(void *context, const MatchInfo *match, Error *error)
{
    (void)error;
    Scribe *scribe = context;
    require(match == scribe->match);
    write_heading(&scribe->text, match);
    text_add(&scribe->text, text_string(&scribe->records));
    text_clear(&scribe->records);
    size_t humans = 0;
    for (uint32_t track = 0; track < names_count(&match->tracks); track++) {
        scribe->result.counts.bots += match->track_kinds.items[track] == TRACK_BOT;
        if (match->track_kinds.items[track] == TRACK_HUMAN)
            text_format(&scribe->text, "%s %s", humans++ ? "," : "humans",
                        names_text(&match->tracks, track));
    }
    text_add(&scribe->text, humans ? "\n" : "");
    scribe->result.counts.humans += humans;
    scribe->result.unlogged_events = match->unlogged_events;
    scribe->result.mesh_areas = match->mesh_areas;
    scribe->result.mesh_links = match->mesh_links;
    scribe->match = NULL;
    return true;
}

static bool end_file(void *context, const LogFile *file, Error *error)
{
    (void)error;
    Scribe *scribe = context;
    require(!scribe->match && !file->format != !file->refusal);
    if (file->refusal)
        text_format(&scribe->messages, "refused %s: %s\n", file->path, file->refusal);
    ARRAY_EACH(const Warning, warning, *file->warnings)
        text_format(&scribe->messages, "%s %s\n", warning->code, warning->text);
    scribe->result.files++;
    scribe->result.matches += file->matches;
    scribe->result.skipped_lines += file->skipped_lines;
    scribe->result.digest = file->digest[0] ^ file->digest[1];
    return true;
}

Transcript transcript_of_file(const char *path, LogOptions options)
{
    Scribe scribe = {0};
    Sink sink = {&scribe, begin_match, take_records, end_match, end_file};
    Error error;
    scribe.result.read = log_read(path, &options, &sink, &error);
    if (!scribe.result.read) {
        assert_contains(error.text, HINT);
        text_add(&scribe.messages, error.text);
    }
    scribe.result.text = formatted("%s", text_string(&scribe.text));
    scribe.result.messages = formatted("%s", text_string(&scribe.messages));
    text_free(&scribe.text);
    text_free(&scribe.records);
    text_free(&scribe.messages);
    ARRAY_FREE(scribe.times);
    return scribe.result;
}

Transcript transcript_of_text(const char *log)
{
    return transcript_of_bytes(slice_of(log));
}

Transcript transcript_of_bytes(Slice log)
{
    return transcript_of_file(scratch_bytes("test.log", log.start, log.length), (LogOptions){0});
}

Transcript transcript_with_config(const char *log, const char *config)
{
    Ini ini;
    Error error;
    assert_ok(ini_from_text("snag.ini", slice_of(config), &ini, &error), error);
    LogDialects *dialects = log_dialects_new(&ini, NULL, &error);
    ini_free(&ini);
    if (!dialects)
        return (Transcript){.text = "", .messages = formatted("%s", error.text)};
    Transcript transcript =
        transcript_of_file(scratch_file("test.log", log), (LogOptions){.dialects = dialects});
    log_dialects_free(dialects);
    return transcript;
}

void check_log_cases(const LogCase *cases, size_t count)
{
    size_t failures = 0;
    for (const LogCase *each = cases; each < cases + count; each++) {
        Transcript log = transcript_of_text(each->log);
        bool right_text = each->text ? log.read && strcmp(log.text, each->text) == 0 : !log.matches;
        if (right_text &&
            (each->message ? strstr(log.messages, each->message) != NULL : !*log.messages))
            continue;
        print_error("%s:\n%s%s\n", each->name, log.text, log.messages);
        failures++;
    }
    assert_int_equal(failures, 0);
}
