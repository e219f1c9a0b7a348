// A match's events, logged and derived, each with its bot's state at the time.
#pragma once

#include "core/text.h"
#include "ingest/record.h"

#define NOT_REMOVED UINT16_MAX

typedef struct {
    double time, seconds; // `seconds` is how long a derived event lasted
    NavVec position;      // in the game's frame
    uint32_t name, track;
    uint32_t life; // how often its bot had died or spawned before
    size_t fields; // offset into the list's `field_bytes`
    uint16_t field_count;
    uint16_t removed_by; // an exclusion rule, or NOT_REMOVED
    bool placed;
} Event;

typedef struct {
    ARRAY(Event) list;
    Names names;   // begins with the known events
    Names columns; // begins with the plan's
    Text field_bytes;
} Events;

// Appends `event` with a copy of its `field_count` fields.
Event *events_add(Events *events, Event event, const Slice *fields);

// Fills one slice for each of the list's columns; each is also ended by NUL.
void events_fields(const Events *events, const Event *event, Slice *fields);

const char *events_detail(const Events *events, const Event *event);

// By time; events at the same time keep their order.
void events_sort(Events *events);

void events_free(Events *events);

static inline double event_end(const Event *event)
{
    return event->time + event->seconds;
}
