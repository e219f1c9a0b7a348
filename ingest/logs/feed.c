#include "ingest/logs/feed.h"

#include "core/scan.h"
#include "ingest/logs/colours.h"
#include "ingest/logs/crash.h"

enum { MOST_HELD_FIELD_BYTES = 1 << 20 };

void feed_check_lines(Feed *feed, LinesStatus status, const Error *cause)
{
    if (status == LINES_READ || status == LINES_ENDED)
        return;
    feed->line++;
    feed_fail(feed, "%s", cause->text);
}

void feed_remove_colours(Feed *feed)
{
    feed->removes_colours = true;
    feed->has_colours =
        feed->unread.length && memchr(feed->unread.start, ESCAPE, feed->unread.length);
}

// Replaces the block, which has been read to its end.
static bool next_block(Feed *feed)
{
    feed_flush(feed);
    if (feed->failed)
        return false;
    Error cause;
    LinesStatus status = line_reader_next(feed->lines, &feed->block, &cause);
    feed_check_lines(feed, status, &cause);
    feed->unread = feed->block.text;
    if (feed->removes_colours)
        feed_remove_colours(feed);
    return status == LINES_READ;
}

bool feed_next_line(Feed *feed, Slice *line)
{
    if (feed->failed || (!feed->unread.length && !next_block(feed)))
        return false;
    char last_byte = feed->unread.start[feed->unread.length - 1];
    *line = slice_cut_line(&feed->unread);
    feed->line++;
    feed->line_unended = !feed->unread.length && last_byte != '\n';
    if (feed->has_colours)
        *line = colours_remove(*line, &feed->scratch);
    return true;
}

void feed_fail(Feed *feed, const char *format, ...)
{
    if (feed->failed)
        return;
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    error_set_at(feed->error, feed->file.path, feed->line, "%s", text_string(&message));
    text_free(&message);
    feed->failed = true;
}

void feed_skip(Feed *feed, const char *format, ...)
{
    if (feed->file.skipped_lines++)
        return;
    feed->file.first_skipped_line = feed->line;
    feed->first_skip_is_torn = feed->line_unended;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&feed->first_skip_reason, format, arguments);
    va_end(arguments);
    if (feed->options->strict)
        feed_fail(feed,
                  "this line cannot be read: %s" HINT
                  "correct it, or skip it by leaving out --strict",
                  text_string(&feed->first_skip_reason));
}

// Gives the sink the first `count` waiting records.
static void deliver(Feed *feed, size_t count)
{
    const Sink *sink = feed->sink;
    if (!feed->failed && !feed->sink_knows_match)
        feed->failed = !sink->begin_match(sink->context, &feed->match, feed->error);
    feed->sink_knows_match = true;
    if (!count)
        return;
    if (!feed->failed)
        feed->failed = !sink->records(sink->context, feed->waiting.items, count, feed->error);
    feed->waiting.count -= count;
    memmove(feed->waiting.items, feed->waiting.items + count, feed->waiting.count * sizeof(Record));
}

// Copies the fields of the last records to the spare arena. Gives how many records come before.
static size_t hold_back(Feed *feed)
{
    size_t before = feed->waiting.count, bytes = 0;
    size_t least = before > REORDER_RECORDS ? before - REORDER_RECORDS : 0;
    while (before > least && bytes < MOST_HELD_FIELD_BYTES) {
        Record *record = &feed->waiting.items[--before];
        if (!record->field_count)
            continue;
        Slice *fields = arena_take(&feed->spare_scratch, record->field_count * sizeof *fields);
        for (size_t i = 0; i < record->field_count; i++) {
            fields[i] = arena_copy(&feed->spare_scratch, record->fields[i]);
            bytes += sizeof *fields + fields[i].length;
        }
        record->fields = fields;
    }
    return before;
}

void feed_flush(Feed *feed)
{
    size_t ready = feed->holds_back ? hold_back(feed) : feed->waiting.count;
    if (ready)
        deliver(feed, ready);
    Arena used = feed->scratch;
    arena_clear(&used);
    feed->scratch = feed->spare_scratch;
    feed->spare_scratch = used;
}

void feed_check_matches(Feed *feed, size_t count)
{
    if (count > MOST_MATCHES)
        feed_fail(feed,
                  "this file has more than %d matches" HINT
                  "split it, or check that 'match' and 'map' stay the same within a match",
                  MOST_MATCHES);
}

void feed_begin_match(Feed *feed, const Facts *facts)
{
    feed_end_match(feed);
    feed_check_matches(feed, feed->file.matches + 1);
    match_info_init(&feed->match, feed->file.path, feed->file.format);
    feed->match.line = feed->line;
    facts_copy(&feed->match.facts, facts);
    feed->in_match = true;
    feed->sink_knows_match = false;
}

void feed_end_match(Feed *feed)
{
    if (!feed->in_match)
        return;
    deliver(feed, feed->waiting.count);
    if (!feed->failed)
        feed->failed = !feed->sink->end_match(feed->sink->context, &feed->match, feed->error);
    match_info_free(&feed->match);
    feed->in_match = false;
    feed->file.matches++;
}

static bool fits(Feed *feed, Slice name, const char *what)
{
    if (name.length <= LONGEST_NAME_BYTES)
        return true;
    feed_fail(feed,
              "the %s '%.*s...' is longer than %d bytes" HINT "shorten it, or remove the line",
              what, QUOTED(name), LONGEST_NAME_BYTES);
    return false;
}

static void check_count(Feed *feed, size_t count, size_t most, const char *what, const char *hint)
{
    if (count > most)
        feed_fail(feed, "this match has more than %zu %s" HINT "%s", most, what, hint);
}

uint32_t feed_track(Feed *feed, Slice name, TrackKind kind)
{
    fits(feed, name, "name");
    uint32_t track = match_info_track(&feed->match, name, kind);
    check_count(feed, names_count(&feed->match.tracks), MOST_TRACKS, "bots",
                "give each bot one name for the whole match, or choose the column of names with "
                "--column bot=NAME");
    return track;
}

uint32_t feed_event(Feed *feed, Slice name)
{
    fits(feed, name, "event");
    uint32_t event = names_intern(&feed->match.events, name);
    check_count(feed, names_count(&feed->match.events), MOST_EVENT_NAMES, "kinds of event",
                "put what varies in 'detail', or choose the column of events with "
                "--column event=NAME");
    return event;
}

uint32_t feed_column(Feed *feed, Slice name)
{
    fits(feed, name, "column");
    uint32_t column = names_intern(&feed->match.columns, name);
    check_count(feed, names_count(&feed->match.columns), MOST_COLUMNS, "columns",
                "leave out those that no filter needs");
    return column;
}

void feed_set_fact(Feed *feed, Facts *facts, Slice key, Slice value)
{
    if (!fits(feed, key, "fact") || !fits(feed, value, "value"))
        return;
    char *plain = copy_with_plain_spaces(value);
    facts_set(facts, key, slice_trim(slice_of(plain)));
    free(plain);
    check_count(feed, facts->count, MOST_FACTS, "facts",
                "keep '# key=value' lines for settings of the whole match");
}

void feed_finish(Feed *feed)
{
    feed_end_match(feed);
    const LogFile *file = &feed->file;
    const char *reason = text_string(&feed->first_skip_reason);
    feed->line = file->first_skipped_line;
    bool died_in_first_row = file->skipped_lines == 1 && feed->first_skip_is_torn;
    if (!file->matches && file->skipped_lines && !died_in_first_row)
        feed_fail(feed,
                  "no line of this log can be read; here, %s" HINT
                  "correct the lines, or describe them with --column or in snag.ini",
                  reason);
    else if (!file->matches)
        feed->file.refusal = EMPTY_FILE_REFUSAL;
    else if (file->skipped_lines)
        warn(&feed->warnings, "skipped_lines",
             "%s: skipped %zu torn or foreign line%s, first line %zu, where %s; correct them if "
             "they matter, or refuse such logs with --strict.",
             file->path, file->skipped_lines, plural(file->skipped_lines), file->first_skipped_line,
             reason);
}

void feed_free(Feed *feed)
{
    if (feed->in_match)
        match_info_free(&feed->match);
    free(feed->refusal);
    line_block_free(&feed->block);
    warnings_free(&feed->warnings);
    text_free(&feed->first_skip_reason);
    ARRAY_FREE(feed->waiting);
    arena_free(&feed->scratch);
    arena_free(&feed->spare_scratch);
}
