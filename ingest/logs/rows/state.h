// What is known of a log between one row and the next.
#pragma once

#include "ingest/logs/rows/columns.h"
#include "ingest/logs/rows/held_rows.h"
#include "ingest/logs/rows/values.h"
#include "ingest/logs/tracker.h"

#define MILLISECONDS_PER_SECOND 1e3
#define LEAST_CALENDAR_SECONDS 1e8 // since 1970; no match is that long

// A column that is passed on as a field, or that holds a fact.
typedef struct {
    size_t column;
    uint32_t field;   // in the current match
    Text value;       // of a fact: the last that was not empty
    bool names_match; // a change in that begins another match
    bool is_read;     // of a field: the sink looks at it
} RowsColumn;

typedef struct {
    double time;
    NavVec last, earlier;
} Mover;

typedef struct {
    bool ended, doubts_clock, knows_unit;
    Unit unit;
    size_t rows, steps, moves;
    double first_time, last_time; // as the file counts time
    double least_step;            // between a bot's samples, likewise
    double speed; // u/s as the clock was first taken, where that is too slow; else 0
    Names bots;
    ARRAY(Mover) movers;
    ARRAY(double) speeds;   // of steps in a straight line, in the file's own units
    ARRAY(NavVec) places;   // of the rows of a log that names no bots
    ARRAY(uint64_t) hashes; // of their cells
} Survey;

typedef struct {
    HeldRows held;
    Names matches; // by group
    Text key;
    ARRAY(size_t) last_lines; // by group
    uint32_t current, latest; // the group whose rows are being added, and that of the last row
    bool waits_for_clock, interleaved;
} Queue;

enum { HOLDS_SAMPLES = 1, HOLDS_BOT_EVENTS = 2 };

typedef struct {
    double end;     // s, as the file counts them
    unsigned holds; // kinds of row
} PastMatch;

typedef struct {
    Feed *feed;
    Layout layout;
    size_t layouts; // how many it has used
    Notation notation;
    bool has_heights; // some cell of the position column held three numbers
    Survey survey;
    Queue queue;
    Tracker tracker;

    ARRAY(RowsColumn) fields, fact_columns;
    size_t match_column; // or NO_COLUMN
    size_t field_count;  // in each record
    Facts stated;        // outside the rows, for this match and those after it
    Facts fresh;         // stated since the last row; readers add to these
    bool after_header;   // since the last row
    bool after_break;    // the next row begins a match

    Names past_matches; // under this header, by the facts that name them
    ARRAY(PastMatch) past;
    uint32_t past_match;  // the current one among them
    unsigned holds;       // kinds of row, in the current match
    LineCount *odd_start; // the warning that counts its beginning, or NULL

    Role time_role;
    double counts_per_second;      // of a column that is named as seconds
    size_t ticks;                  // so far in this match, of a log with no clock
    double tickrate;               // 1/s; 0 when not stated
    double time_origin;            // s; a match in calendar time is counted from its first row
    double clock_days, last_clock; // for times of day that pass midnight

    Names event_spellings;
    ARRAY(uint32_t) events;   // by spelling, in the current match
    uint32_t unlogged_events; // for each match

    // For column_warnings.c.
    LineCount varying_facts, reused_names;
    size_t rejected; // rows with a cell that could not be read
} Rows;

static inline bool rows_have_clock(const Rows *rows)
{
    return layout_has(&rows->layout, rows->time_role);
}

// What a count this large makes a second of, if it is a date. Nanoseconds since 1970 have had 19
// digits since 2001, so 18 are the tenths of a microsecond that .NET, Windows and Unreal count.
static inline double calendar_scale(double count)
{
    return count <= 1e11 ? 1 : count <= 1e14 ? 1e3 : count < 1e17 ? 1e6 : count < 1e18 ? 1e7 : 1e9;
}

// What the time column counts to a second.
static inline double rows_time_scale(const Rows *rows)
{
    return rows->time_role == ROLE_TIME   ? rows->counts_per_second
           : rows->time_role == ROLE_TICK ? rows->tickrate
                                          : MILLISECONDS_PER_SECOND;
}
