// What is known of a log between one row and the next.
#pragma once

#include "ingest/logs/rows/columns.h"
#include "ingest/logs/rows/values.h"
#include "ingest/logs/tracker.h"

#define MILLISECONDS_PER_SECOND 1e3
#define LEAST_CALENDAR_SECONDS 1e8 // since 1970; no match is that long

// A column that is passed on as a field, or that holds a fact.
typedef struct {
    size_t column;
    uint32_t field; // in the current match
    Text value;     // of a fact: the last that was not empty
} RowsColumn;

typedef struct {
    Feed *feed;
    Layout layout;
    size_t layouts; // how many it has used
    Notation notation;
    Tracker tracker;

    ARRAY(RowsColumn) fields, fact_columns;
    size_t field_count; // in each record
    Facts stated;       // outside the rows, for this match and those after it
    Facts fresh;        // stated since the last row; readers add to these
    bool after_header;  // since the last row
    bool after_break;   // the next row begins a match

    Names past_matches;      // under this header, by the facts that name them
    ARRAY(double) past_ends; // s, as the file counts them
    uint32_t past_match;     // the current one among them

    Role time_role;
    double tickrate;               // 1/s; 0 when not stated
    double time_origin;            // s; a match in calendar time is counted from its first row
    double clock_days, last_clock; // for times of day that pass midnight

    Names event_spellings;
    ARRAY(uint32_t) events;   // by spelling, in the current match
    uint32_t unlogged_events; // for each match

    // For column_warnings.c.
    LineCount varying_facts, reused_names;
    size_t rejected; // rows with a cell that could not be read

    size_t steps, long_steps; // between the first samples of the file; long ones may be in ms
} Rows;
