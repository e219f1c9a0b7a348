// A match whose events and positions are logged apart. Its events are held in memory, and then
// passed on among its positions as those stream by.
#pragma once

#include "core/arena.h"
#include "ingest/record.h"

typedef struct {
    MatchInfo info; // of all its parts
    ARRAY(Record) events;
    Arena fields;
} JoinedMatch;

// A zeroed JoinedMatches is empty.
typedef struct {
    Names parts;          // by path and line
    ARRAY(size_t) owners; // by part
    ARRAY(bool) are_events;
    ARRAY(JoinedMatch) matches;
} JoinedMatches;

// Each of the two is told by the `path` and `line` of its MatchInfo.
void joined_add(JoinedMatches *joined, const MatchInfo *events, const MatchInfo *positions);
void joined_free(JoinedMatches *joined);

// Set the first two, and zero the rest.
typedef struct {
    JoinedMatches *joined;
    const Sink *sink; // NULL to take in the events, which must be done for all of them first
    const MatchInfo *info;
    JoinedMatch *match; // that `info` is a part of
    bool are_events;
    double first_time, last_time;            // s, of the positions so far
    ARRAY(uint32_t) tracks, events, columns; // the joined match's ids for those of `info`
    ARRAY(size_t) next_events;               // by track, after that for the whole match
    ARRAY(Record) batch;
    Arena scratch;
} Joiner;

// It gives `joiner->sink` joined matches in place of their parts, and all others as they are.
// Threads may each read a file of their own, but only one may take in events.
Sink joiner_sink(Joiner *joiner);
void joiner_free(Joiner *joiner);
