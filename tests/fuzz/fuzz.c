#include "tests/fuzz/fuzz.h"

#include "ingest/logs/format.h"
#include "tests/support/census.h"
#include "tests/support/testing.h"

#include <stdio.h>

void fuzz_log(const char *start, Slice input, const LogDialects *dialects)
{
    Text log = {0};
    text_add(&log, start);
    text_add_slice(&log, input);
    Slice bytes = {log.bytes, log.length};
    Census census = {0};
    Sink sink = census_sink(&census);
    Error error;
    fuzz_check(log_read_source("input", byte_source_of_slice(&bytes),
                               &(LogOptions){.dialects = dialects}, &sink, &error),
               &error);
    text_free(&log);
}

const char *fuzz_file(Slice input)
{
    static const char *path;
    if (!path)
        path = scratch_path("input");
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(input.length ? input.start : "", 1, input.length, file) != input.length ||
        fclose(file) != 0)
        abort();
    return path;
}

bool fuzz_check(bool succeeded, const Error *error)
{
    if (!succeeded && !strstr(error->text, HINT)) {
        fprintf(stderr, "an error without a hint: %s\n", error->text);
        abort();
    }
    return succeeded;
}
