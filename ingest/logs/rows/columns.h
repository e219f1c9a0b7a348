// What each column of a log or table is for, told by its name.
#pragma once

#include "ingest/logs/dialects.h"
#include "ingest/logs/rows/column_names.h"

#define NO_COLUMN SIZE_MAX

#define NO_CLOCK_HINT \
    "say which it is with --column t=NAME, or give each bot's rows a second with --rate HZ"

typedef struct {
    char *heading; // as in the file
    char *name;    // canonical when snag knows the column; else lower case, with '_' between words
    Role role;
    bool known, says_seconds;
    size_t rank; // of two columns that could fill a role, the lower does
} Column;

static inline bool column_is_leftover(const Column *column)
{
    return column->role == ROLE_FIELD && !column->known;
}

typedef struct {
    ARRAY(Column) columns;
    size_t at[ROLE_COUNT]; // the column with each role, or NO_COLUMN
    Unit unit;             // as the heading of x gives it
    bool has_rate;         // the user gave one, so it needs no clock
    bool settled;          // a column added now takes no role from another
} Layout;

void layout_init(Layout *layout);
void layout_add(Layout *layout, Slice heading, const LogDialects *dialects);
void layout_free(Layout *layout);

// Once all its columns are added: a log with no other position takes the only pair of columns like
// player_x and player_y for it.
void layout_guess_position(Layout *layout);

// A log with no `match` takes a column such as `episode` for it.
void layout_guess_match(Layout *layout);
// A column named "type" or "kind" may be a bot's. It is taken for the events, where none is yet,
// once a cell of it is blank or names a known one.
void layout_observe_cell(Layout *layout, size_t index, Slice cell, const LogDialects *dialects);

// Whether it has a column of events that was not taken so.
bool layout_names_events(const Layout *layout);

static inline bool layout_has(const Layout *layout, Role role)
{
    return layout->at[role] != NO_COLUMN;
}

// Empty when no column has the role.
static inline Slice layout_cell(const Layout *layout, const Slice *cells, Role role)
{
    return layout_has(layout, role) ? cells[layout->at[role]] : (Slice){0};
}

// The first column of this canonical name, or NO_COLUMN.
size_t layout_find(const Layout *layout, const char *name);

bool layout_is_placed(const Layout *layout);

// How many of time, bot, position and event it has.
size_t layout_log_parts(const Layout *layout);

// Whether the columns are meant as a log's, though some may be missing.
bool layout_suggests_log(const Layout *layout);

// The first column that a log needs and this layout lacks, or NULL.
const char *layout_missing_column(const Layout *layout);

// Whether a row tells of a moment in a match, and not only of the match's facts.
bool layout_is_record(const Layout *layout, const Slice *cells);

// ", and snag could not place 'a', 'b'", or nothing. The caller frees it.
char *layout_list_leftovers(const Layout *layout);

// Whether rows can be read as a log's. If not, the error tells why, but not where.
bool layout_check_log(const Layout *layout, Error *error);
