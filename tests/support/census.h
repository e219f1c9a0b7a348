// Reads a log and only counts and hashes what the sink is told, for inputs too large to transcribe.
#pragma once

#include "ingest/logs/log.h"

enum { CENSUS_ORDERED_TRACKS = 64 };

typedef struct {
    size_t matches, records;
    uint64_t
        hash; // of the records' times, bots, positions, events and fields; matches in any order
    const MatchInfo *match;
    uint64_t match_hash;
    double times[CENSUS_ORDERED_TRACKS]; // the latest of the first tracks
} Census;

// The sink adds to the census, which starts zeroed. It aborts when a record breaks the contract.
Sink census_sink(Census *census);
