// The filter language of snag.ini and the command line; docs/snag-ini.md has its grammar.
//   event == stuck,fail_stuck and not in pit and round_time > 15
#pragma once

#include "core/text.h"
#include "navref/world/world.h"
#include "stats/filter/scope.h"

typedef struct Filter Filter;

// `origin` says where the text was written, for messages; NULL for a built-in filter.
// Returns NULL on error.
Filter *filter_parse(const char *text, const char *origin, Scope *scope, Error *error);
void filter_free(Filter *filter);

// Reads "NAME=SHAPE(...)", as --region gives it, into the scope.
bool filter_define_region(const char *text, const char *origin, Scope *scope, Error *error);

// What does not change within a match.
typedef struct {
    const Scope *scope;
    const char *map;
    Frame frame;
    const NavMesh *mesh;   // may be NULL
    const Slice *facts;    // by scope column: the match's fact of that name, else empty
    const bool *logged;    // by scope column: whether the log has that column
    const NavWorld *world; // may be NULL
    bool placeless;        // the log has no positions at all; known only once it has ended
} Setting;

// An event or a sample, with its bot's state.
typedef struct {
    const char *event; // "" for a sample
    const char *bot;   // "" for an event of the whole match
    double time, round_time, lasting;
    const NavVec *position;  // in the game's frame; NULL when the log gives none
    const Slice *fields;     // by scope column
    const double *last_seen; // by watched event: when it last happened to this bot, or -INFINITY
} Moment;

// A test that cannot be decided, such as a region without a position, is neither true nor false.
typedef enum { TRUTH_NO, TRUTH_UNKNOWN, TRUTH_YES } Truth;

Truth filter_judge(const Filter *filter, const Setting *setting, const Moment *moment);

// From the match's facts alone, and the event's name unless that is NULL.
Truth filter_prejudge(const Filter *filter, const Setting *setting, const char *event);

const char *filter_text(const Filter *filter);
bool filter_tests_events(const Filter *filter); // so that it means nothing for a plain sample
bool filter_names_event(const Filter *filter, const char *event);

// Whether the match lacks a column, mesh or world that the filter needs; if so, adds what to
// `lack`.
bool filter_lacks(const Filter *filter, const Setting *setting, Text *lack);
