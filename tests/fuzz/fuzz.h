// What fuzz targets share. A target aborts when its parser breaks a promise.
#pragma once

#include "ingest/logs/log.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Defines the target; its body has the bytes as `input`.
#define FUZZ_TARGET                                              \
    static void fuzz(Slice input);                               \
    int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) \
    {                                                            \
        fuzz((Slice){(const char *)data, size});                 \
        return 0;                                                \
    }                                                            \
    static void fuzz(Slice input)

// Reads `start` and then the input as a log, into a sink that checks its contract.
void fuzz_log(const char *start, Slice input, const LogDialects *dialects);

// Writes the input to a scratch file, for a parser that takes a path.
const char *fuzz_file(Slice input);

// A failure must come with a hint. Gives `succeeded` back.
bool fuzz_check(bool succeeded, const Error *error);
