// The demo's data: an invented map with two known defects, and matches simulated on it.
#pragma once

#include "core/error.h"
#include "core/text.h"

#include <stdint.h>

#define DEMO_MAP "demo_yard"

enum { DEMO_PAIRS = 10 };

extern const char DEMO_SCENE[];

// Native logs, by pair.
typedef struct {
    Text stock[DEMO_PAIRS], fixed[DEMO_PAIRS];
} DemoLogs;

// Free the logs whether this succeeds or not.
bool demo_simulate(DemoLogs *logs, uint64_t seed, unsigned jobs, Error *error);
void demo_logs_free(DemoLogs *logs);
