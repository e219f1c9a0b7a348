// A finished match's events in order of time, ready for filters. Private to this folder.
#pragma once

#include "stats/match.h"
#include "stats/plan.h"

typedef struct {
    const Plan *plan;
    const Setting *setting;
    Match *match;
    Events *events;
    uint32_t silent;     // the id of SILENT_EVENT, or NO_NAME
    double *round_times; // by event
    double *last_seen;   // by event, then watched event
    Slice *fields;       // of the moment last made
} Timeline;

typedef ARRAY(size_t) Selection; // indices of events, in order of time

// Sorts the events and works out each one's life, round time and what came before it.
// Call it again after adding or moving events.
void timeline_index(Timeline *timeline);
void timeline_free(Timeline *timeline);

// Valid until the next call.
Moment timeline_moment(const Timeline *timeline, size_t index);

// The events that fit and are not removed. Derived events fit only a filter that names them.
Selection timeline_select(const Timeline *timeline, const Filter *filter);

// The events of one name, removed or not; only those with this detail, unless it is NULL.
Selection timeline_named(const Timeline *timeline, const char *name, const char *detail);

// Whether the filter was judged on every sample; for an export, only if it was when exporting.
bool timeline_watched(const Timeline *timeline, const Filter *filter);

// Reorders by track, and by time within one.
void selection_by_track(Selection *selection, const Events *events);

bool is_derived(const char *event_name); // silent episodes too
