// One file on its way to the sink: what every format's reader takes lines from and gives records
// to. A failure sticks: lines then stop coming, and nothing more reaches the sink.
#pragma once

#include "core/arena.h"
#include "core/lines.h"
#include "ingest/logs/dialects.h"

enum {
    MOST_MATCHES = 100000, // in a file
    MOST_TRACKS = 20000,   // in a match
    MOST_EVENT_NAMES = 20000,
    MOST_COLUMNS = 1000,
    MOST_FACTS = 1000,
    LONGEST_NAME_BYTES = 4096, // of a bot, an event, a column, a fact or a fact's value
    REORDER_RECORDS = 1024,    // how far back a late record can still be put in its place
};

#define ALL_KNOWN_EVENTS ((1U << KNOWN_EVENT_COUNT) - (1U << EVENT_STUCK))

// Something that happened on some lines, to be told once.
typedef struct {
    size_t count, first_line;
} LineCount;

typedef struct {
    const LogOptions *options;
    const Sink *sink;
    Error *error;
    bool failed;

    LineReader *lines;
    LineBlock block;
    Slice unread;                      // of the block
    size_t line;                       // the number of the line last taken
    bool line_unended;                 // it was the last, and no newline followed: it may be torn
    bool removes_colours, has_colours; // the second of the block

    LogFile file;
    char *refusal; // the file's, where that is no literal
    Warnings warnings;
    Text first_skip_reason;
    bool first_skip_is_torn; // that line breaks off

    bool in_match, sink_knows_match;
    MatchInfo match;
    ARRAY(Record) waiting; // not yet given to the sink
    bool holds_back;       // the last REORDER_RECORDS keep waiting until the match ends
    Arena scratch;         // for the waiting records' fields, and text that is not in the block
    Arena spare_scratch;
} Feed;

// The next line without its ending, valid until the next call; false at the end or on failure.
// A record's fields may point into it.
bool feed_next_line(Feed *feed, Slice *line);

// From now on, lines come without a terminal's colour codes.
void feed_remove_colours(Feed *feed);

// Fails for a status of the line reader that is neither a block nor the end.
void feed_check_lines(Feed *feed, LinesStatus status, const Error *cause);

// Both speak of the current line. A reason to skip is a clause: "it has 3 cells, not 6".
PRINTF_LIKE(2) void feed_fail(Feed *feed, const char *format, ...);
PRINTF_LIKE(2) void feed_skip(Feed *feed, const char *format, ...);

static inline void feed_skip_cells(Feed *feed, size_t count, size_t wanted)
{
    feed_skip(feed, "it has %zu cell%s and the header has %zu", count, plural(count), wanted);
    feed->first_skip_is_torn |= feed->file.skipped_lines == 1 && count < wanted;
}

static inline void feed_count_line(const Feed *feed, LineCount *tally)
{
    if (!tally->count++)
        tally->first_line = feed->line;
}

// Ends any current match. The sink hears of the new one with its first records.
void feed_begin_match(Feed *feed, const Facts *facts);
void feed_end_match(Feed *feed);

// Fails when a file may not have that many.
void feed_check_matches(Feed *feed, size_t count);

// Ids in the current match. Past a limit they fail the feed, and still give an id that is valid.
uint32_t feed_track(Feed *feed, Slice name, TrackKind kind);
uint32_t feed_event(Feed *feed, Slice name);
uint32_t feed_column(Feed *feed, Slice name);
void feed_set_fact(Feed *feed, Facts *facts, Slice key, Slice value);

// Empty fields for a record that is about to be added.
static inline Slice *feed_fields(Feed *feed, size_t count)
{
    return memset(arena_take(&feed->scratch, count * sizeof(Slice)), 0, count * sizeof(Slice));
}

static inline void feed_add(Feed *feed, const Record *record)
{
    ARRAY_PUSH(feed->waiting, *record);
}

// Gives the sink what is waiting. Nothing then points into the text that has been read.
void feed_flush(Feed *feed);

// Ends the last match and warns of skipped lines. A file without a match fails.
void feed_finish(Feed *feed);
void feed_free(Feed *feed);
