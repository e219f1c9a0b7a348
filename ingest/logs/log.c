#include "ingest/logs/log.h"
#include "core/scan.h"
#include "ingest/foreign.h"
#include "ingest/logs/crash.h"
#include "ingest/logs/format.h"
#include "ingest/logs/formats/json_list.h"
#include "ingest/logs/io/decode.h"
#include "ingest/logs/io/unpack.h"

#ifdef XXHASH_DISPATCHES
#include <xxh_x86dispatch.h>
#else
#include <xxhash.h>
#endif

// The first that recognises a file reads it.
static const LogFormat *const FORMATS[] = {
    &JSON_LINES_FORMAT, &CSV_FORMAT,   &SOURCE_FORMAT, &ARGUS_FORMAT,
    &TABLE_FORMAT,      &PAIRS_FORMAT, &CRASH_FORMAT,
};

enum { GLANCE_BYTES = 4096, MOST_SEARCHED_BLOCKS = 16 };

typedef struct {
    const LogOptions *options;
    const Sink *sink;
} Reading;

typedef struct {
    ByteSource source;
    XXH3_state_t *state;
} Digester;

static bool read_digested(void *context, char *buffer, size_t capacity, size_t *size, Error *error)
{
    Digester *digester = context;
    if (!digester->source.read(digester->source.context, buffer, capacity, size, error))
        return false;
    XXH3_128bits_update(digester->state, buffer, *size);
    return true;
}

// Most logs show their format at once, which spares the other formats a search of the whole block.
// The user's patterns outrank them wherever they match.
static const LogFormat *format_of_block(const Feed *feed, bool is_first)
{
    const LogDialects *dialects = feed->options->dialects;
    if (PATTERN_FORMAT.recognises(feed->unread, dialects))
        return &PATTERN_FORMAT;
    Slice glance = {feed->unread.start,
                    feed->unread.length < GLANCE_BYTES ? feed->unread.length : GLANCE_BYTES};
    while (glance.length && glance.start[glance.length - 1] != '\n')
        glance.length--;
    const Slice texts[] = {glance, feed->unread};
    for (size_t text = 0; text < COUNT_OF(texts); text++) {
        for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
            if ((is_first || FORMATS[i]->amid_other_text) &&
                FORMATS[i]->recognises(texts[text], dialects))
                return FORMATS[i];
        }
    }
    return NULL;
}

static void refuse(Feed *feed, LinesStatus status)
{
    feed->refusal = foreign_refusal(feed->block.text, feed->file.path);
    if (feed->refusal)
        feed->file.refusal = feed->refusal;
    else if (status == LINES_TOO_LONG)
        feed->file.refusal = "this is not a log: it has a line of many megabytes" HINT
                             "give a text log with one record a line";
    else if (!looks_like_text(feed->block.text))
        feed->file.refusal = "this is not a log: it is not text" HINT
                             "give a log, a per-match table, or an archive of them";
    else
        feed->file.refusal =
            "this is not a log or a table that snag knows" HINT
            "name its columns with --column, give --rate HZ if it has no clock, or "
            "describe its lines in snag.ini; 'snag inspect' on the file gives a start";
}

// Starts again from the first block, which is the start of one JSON document.
static void read_as_list(Feed *feed, JsonList *list)
{
    LineReader *lines = feed->lines;
    ByteSource source =
        json_list_source(list, feed->block.text,
                         (Slice){lines->carried.bytes, lines->carried.length}, lines->source);
    line_reader_free(lines);
    *lines = (LineReader){.source = source};
}

// Reads up to the block that shows the format. Without one, refuses the file or fails.
static const LogFormat *find_format(Feed *feed, JsonList *list)
{
    feed->file.refusal = EMPTY_FILE_REFUSAL;
    for (size_t blocks = 0; blocks < MOST_SEARCHED_BLOCKS; blocks++) {
        Error cause;
        LinesStatus status = line_reader_next(feed->lines, &feed->block, &cause);
        if (status != LINES_READ && status != LINES_TOO_LONG) {
            feed_check_lines(feed, status, &cause);
            break;
        }
        feed->unread = feed->block.text;
        const LogFormat *format = status == LINES_READ ? format_of_block(feed, !feed->line) : NULL;
        bool is_list = !blocks && (!format || format == &JSON_LINES_FORMAT) &&
                       json_list_recognise(feed->unread, format);
        if (format && !is_list) {
            feed->file.refusal = NULL;
            return format;
        }
        if (!blocks || (status == LINES_TOO_LONG && !feed->refusal))
            refuse(feed, status);
        if (is_list)
            read_as_list(feed, list);
        else if (feed->refusal || status == LINES_TOO_LONG || !looks_like_text(feed->unread))
            break;
        for (; !is_list && feed->unread.length; feed->line++)
            slice_cut_line(&feed->unread);
    }
    return NULL;
}

static void read_text(Feed *feed, ByteSource bytes)
{
    Digester digester = {bytes, XXH3_createState()};
    if (!digester.state)
        mem_exhausted();
    XXH3_128bits_reset(digester.state);
    Decoder decoder;
    JsonList list = {0};
    LineReader lines = {.source = decoder_source(&decoder)};
    feed->lines = &lines;
    Error cause;
    if (!decoder_start(&decoder, (ByteSource){&digester, read_digested}, &cause))
        feed_fail(feed, "%s", cause.text);
    const LogFormat *format = feed->failed ? NULL : find_format(feed, &list);
    if (format) {
        feed->file.format = format->name;
        format->read(feed);
        if (!feed->file.refusal)
            feed_finish(feed);
        if (feed->file.refusal)
            feed->file.format = NULL;
    }
    XXH128_hash_t digest = XXH3_128bits_digest(digester.state);
    feed->file.digest[0] = digest.low64;
    feed->file.digest[1] = digest.high64;
    XXH3_freeState(digester.state);
    line_reader_free(&lines);
    json_list_free(&list);
    feed->lines = NULL;
}

static bool read_plain_file(void *context, const PlainFile *file, Error *error)
{
    const Reading *reading = context;
    Feed feed = {.options = reading->options, .sink = reading->sink, .error = error};
    feed.file = (LogFile){.path = file->path,
                          .refusal = file->refusal,
                          .in_archive = file->in_archive,
                          .warnings = &feed.warnings};
    if (!file->refusal)
        read_text(&feed, file->bytes);
    bool read = !feed.failed && feed.sink->end_file(feed.sink->context, &feed.file, error);
    feed_free(&feed);
    return read;
}

bool log_read_source(const char *path, ByteSource source, const LogOptions *options,
                     const Sink *sink, Error *error)
{
    return unpack_source(path, source, read_plain_file, &(Reading){options, sink}, error);
}

bool log_read(const char *path, const LogOptions *options, const Sink *sink, Error *error)
{
    return unpack_file(path, read_plain_file, &(Reading){options, sink}, error);
}
