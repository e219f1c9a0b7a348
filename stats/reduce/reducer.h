// The sink that turns records into matches. Memory follows bots and events, never a log's length.
#pragma once

#include "stats/match.h"
#include "stats/plan.h"

// Sets `match->mesh` and `match->world`, or leaves them NULL, from its facts and the counts of the
// mesh that it used. Called at a match's first record, on any thread.
typedef struct {
    void *context;
    bool (*find)(void *context, Match *match, Error *error); // may be NULL
} MeshFinder;

typedef struct {
    const Plan *plan;
    MeshFinder meshes;
    const char *stand_in_map; // for a match that names none; may be NULL
    const Facts *known_facts; // they replace the log's own; may be NULL
} ReducerOptions;

// A file that was not a log.
typedef struct {
    char *path, *reason;
    bool in_archive;
} Refusal;

// What a reducer has made so far. Its owner may move these out.
typedef struct {
    Matches matches;
    ARRAY(Refusal) refusals;
    Warnings warnings;
} LoadedMatches;

void loaded_matches_free(LoadedMatches *loaded);

typedef struct Reducer Reducer;

// Borrows `options` and `loaded`. One reducer serves one thread.
Reducer *reducer_new(const ReducerOptions *options, LoadedMatches *loaded);
Sink reducer_sink(Reducer *reducer);
bool reducer_reads_column(const void *plan, Slice name); // for LogOptions
void reducer_free(Reducer *reducer);
