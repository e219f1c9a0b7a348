#include "ingest/logs/format.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static const LogFormat *const FORMATS[] = {&CSV_FORMAT, &TABLE_FORMAT, &ARGUS_FORMAT};

#include <xxhash.h>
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

bool log_read_source(const char *path, ByteSource source, const LogOptions *options,
                     const Sink *sink, Error *error)
{
    Digester digester = {source, XXH3_createState()};
    if (!digester.state)
        mem_exhausted();
    XXH3_128bits_reset(digester.state);
    LineReader lines = {.source = {&digester, read_digested}};
    Feed feed = {
        .options = options, .sink = sink, .error = error, .lines = &lines, .file.path = path};
    feed_next_block(&feed);
    for (size_t i = 0; i < COUNT_OF(FORMATS) && !feed.failed && !feed.file.format; i++) {
        if (FORMATS[i]->recognises(feed.unread, options->dialects)) {
            feed.file.format = FORMATS[i]->name;
            FORMATS[i]->read(&feed);
            feed_finish(&feed);
        }
    }
    if (!feed.file.format)
        feed.file.refusal = "not a log or a table that snag reads" MEND "see docs/log-formats.md";
    XXH128_hash_t digest = XXH3_128bits_digest(digester.state);
    feed.file.digest[0] = digest.low64;
    feed.file.digest[1] = digest.high64;
    feed.file.warnings = &feed.warnings;
    bool read = !feed.failed && sink->end_file(sink->context, &feed.file, error);
    feed_free(&feed);
    line_reader_free(&lines);
    XXH3_freeState(digester.state);
    return read;
}

bool log_read(const char *path, const LogOptions *options, const Sink *sink, Error *error)
{
    bool is_input = strcmp(path, "-") == 0;
    int descriptor = is_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL_AT(error, path, 0,
                       "cannot be opened: %s" MEND "check the path and its permissions",
                       strerror(errno));
    bool read = log_read_source(path, byte_source_of_descriptor(&descriptor), options, sink, error);
    if (!is_input)
        close(descriptor);
    return read;
}
