// Spreads independent items over threads. Each item writes only its own result and seeds by
// its index, so the outcome does not depend on the number of threads.
#pragma once

#include <stddef.h>

// Calls work(context, i) for every i under `count`, on up to `jobs` threads, and waits.
void pool_run(unsigned jobs, size_t count, void (*work)(void *context, size_t index),
              void *context);
