#include "ingest/logs/crash.h"
#include "ingest/logs/format.h"
#include "ingest/logs/io/decode.h"
#include "ingest/logs/io/unpack.h"
#include "ingest/logs/scan.h"

#ifdef XXHASH_DISPATCHES
#include <xxh_x86dispatch.h>
#else
#include <xxhash.h>
#endif

// The first that recognises a file reads it.
static const LogFormat *const FORMATS[] = {
    &JSON_LINES_FORMAT, &CSV_FORMAT, &SOURCE_FORMAT, &ARGUS_FORMAT, &TABLE_FORMAT, &CRASH_FORMAT,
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

static const char *refusal_of_text(Slice head)
{
    head = slice_trim(head);
    if (slice_skip(&head, "[") && scan_begins(slice_trim(head), "{"))
        return "this is one JSON list, and a log has an object on each line" HINT
               "convert it with jq -c '.[]'";
    return "this is not a log or a table that snag knows" HINT
           "name its columns with --column, or describe its lines in snag.ini; "
           "'snag inspect' on the file gives a start";
}

// Reads up to the block that shows the format. Without one, refuses the file or fails.
static const LogFormat *find_format(Feed *feed)
{
    feed->file.refusal = EMPTY_FILE_REFUSAL;
    for (size_t blocks = 0; blocks < MOST_SEARCHED_BLOCKS; blocks++) {
        Error cause;
        LinesStatus status = line_reader_next(feed->lines, &feed->block, &cause);
        if (status == LINES_TOO_LONG)
            feed->file.refusal = "this is not a log: it has a line of many megabytes" HINT
                                 "give a text log with one record a line";
        else
            feed_check_lines(feed, status, &cause);
        if (status != LINES_READ)
            break;
        feed->unread = feed->block.text;
        const LogFormat *format = format_of_block(feed, blocks == 0);
        if (format) {
            feed->file.refusal = NULL;
            return format;
        }
        if (!looks_like_text(feed->unread)) {
            feed->file.refusal = "this is not a log: it is not text" HINT
                                 "give a log, a per-match table, or an archive of them";
            break;
        }
        if (blocks == 0)
            feed->file.refusal = refusal_of_text(feed->unread);
        for (; feed->unread.length; feed->line++)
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
    LineReader lines = {.source = decoder_source(&decoder)};
    feed->lines = &lines;
    Error cause;
    if (!decoder_start(&decoder, (ByteSource){&digester, read_digested}, &cause))
        feed_fail(feed, "%s", cause.text);
    const LogFormat *format = feed->failed ? NULL : find_format(feed);
    if (format) {
        feed->file.format = format->name;
        format->read(feed);
        if (feed->file.refusal)
            feed->file.format = NULL;
        else
            feed_finish(feed);
    }
    XXH128_hash_t digest = XXH3_128bits_digest(digester.state);
    feed->file.digest[0] = digest.low64;
    feed->file.digest[1] = digest.high64;
    XXH3_freeState(digester.state);
    line_reader_free(&lines);
    decoder_end(&decoder);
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
