// A line on a terminal's standard error that shows a long job going on. Elsewhere it does nothing.
#pragma once

#include "core/progress.h"

#include <pthread.h>
#include <stdbool.h>

typedef struct {
    Progress progress;
    const char *label;
    char *details; // shown in place of the count; may be NULL
    bool running, ended;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
} ProgressLine;

// The line must stay where it is until it ends. `progress` may be left uncounted.
void progress_begin(ProgressLine *line, const char *label);
void progress_describe(ProgressLine *line, char *details); // takes them over
void progress_end(ProgressLine *line);
