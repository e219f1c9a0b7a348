// Looks at the pairs played so far, and says whether the answer is known.
#pragma once

#include "study/compare/log_gates.h"

typedef enum {
    STOP_AT_PAIRS, // no answer is known yet
    STOP_CHANGED,
    STOP_RULED_OUT,
    STOP_GATE_FAILED,
    STOP_GATES_PASSED,
    STOP_UNFINISHED,
    STOP_REASON_COUNT
} StopReason;

// The question, exactly as the final report will ask it.
typedef struct {
    Inputs inputs; // its paths are the run's two arms
    const Plan *plan;
    MapCache *map_cache;
    CompareOptions table; // with `until`, if there is one
    HotspotOptions spots;
    Gates *gates;
} RunQuestion;

typedef struct {
    size_t pairs;
    StopReason reason;
    char *metric; // `until`, or else the table's first; NULL before the first look
    Scale scale;
    Interval interval;
} Look;

// Replaces `look`, which may be zeroed.
bool look_at_pairs(const RunQuestion *question, size_t pairs, Look *look, Error *error);

// At how many pairs to look after `pairs`. Each look holds every map equally often.
size_t next_look(size_t pairs, size_t maps);
