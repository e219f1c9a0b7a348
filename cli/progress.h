// A line on a terminal's standard error that counts files, once a run has taken a moment.
#pragma once

#include <stddef.h>

// For one thread at a time.
void progress_show(size_t done, size_t total);
void progress_end(void);
