#include "core/child.h"

#include "core/os.h"

enum { CHUNK_BYTES = 1 << 14 };

static void collect(FILE *stream, Text *text)
{
    char chunk[CHUNK_BYTES];
    rewind(stream);
    for (size_t got; (got = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        text_add_slice(text, (Slice){chunk, got});
}

// The streams are unnamed files, not pipes: neither side can block, and nothing is left behind.
ChildResult child_run(const char *const *arguments, Slice input)
{
    ChildResult result = {0};
    FILE *streams[OS_STREAM_COUNT] = {os_open_temporary(), os_open_temporary(),
                                      os_open_temporary()};
    bool ready = streams[0] && streams[1] && streams[2] &&
                 (!input.length || fwrite(input.start, input.length, 1, streams[0]) == 1) &&
                 fseeko(streams[0], 0, SEEK_SET) == 0;
    if (ready && os_run(arguments, streams, &result.status)) {
        result.started = true;
        collect(streams[1], &result.output);
        collect(streams[2], &result.messages);
    }
    for (int i = 0; i < OS_STREAM_COUNT; i++) {
        if (streams[i])
            fclose(streams[i]);
    }
    return result;
}

void child_result_free(ChildResult *result)
{
    text_free(&result->output);
    text_free(&result->messages);
}
