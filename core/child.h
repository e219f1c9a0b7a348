// Runs another program from an argument vector, never through a shell.
#pragma once

#include "core/text.h"

typedef struct {
    bool started; // false when the program was not found
    int status;   // its exit status, or 128 plus the signal that ended it
    Text output, messages;
} ChildResult;

// Feeds `input` to the program and collects its standard output and standard error.
ChildResult child_run(const char *const *arguments, Slice input);
void child_result_free(ChildResult *result);
