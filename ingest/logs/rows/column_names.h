// The columns that snag knows, and the ways in which logs spell them.
#pragma once

#include "core/error.h"
#include "core/text.h"
#include "ingest/frame.h"

typedef enum {
    ROLE_TIME,
    ROLE_TIME_MS,
    ROLE_TICK,
    ROLE_BOT,
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_POSITION, // all three in one cell
    ROLE_EVENT,
    ROLE_HUMAN,  // true for a human
    ROLE_IS_BOT, // false for a human
    ROLE_COUNT,  // the roles above belong to one column each
    ROLE_FACT = ROLE_COUNT,
    ROLE_FIELD,
    ROLE_UNNAMED,
} Role;

enum {
    CHOSEN_RANK = 0,    // of a column that the user named
    WRAPPED_RANK = 100, // added for each word like the "bot" of "bot_x"
    GUESSED_RANK = 1000,
};

typedef struct {
    const char *name;
    Role role;
    const char *spellings; // with blanks between
} KnownColumn;

// For a role below ROLE_COUNT.
const KnownColumn *column_of_role(Role role);

// By its canonical name, or by any spelling in the form of column_add_name. NULL when unknown.
const KnownColumn *column_by_name(const char *name);
const KnownColumn *column_by_spelling(Slice name, size_t *rank);

// Takes the unit off a name like "x_m", if it has one.
bool column_drop_unit(Slice *name, Unit *unit);

// Adds `heading` in lower case with '_' between its words.
void column_add_name(Text *name, Slice heading);

// The fact that this name, in the form above, is a spelling of; else NULL.
const char *column_fact(const char *name);

// The canonical name of a column so headed, or NULL.
const char *column_known_name(Slice heading);

// Whether a change in this fact starts a new match.
bool fact_names_match(const char *key);

// Whether --column may give `name` to a column; the error does not say where.
bool column_check_name(const char *name, Error *error);
