#include "ingest/logs/rows/columns.h"

#include "core/scan.h"
#include "ingest/logs/dialects.h"
#include "ingest/logs/rows/values.h"

void layout_init(Layout *layout)
{
    *layout = (Layout){0};
    for (size_t role = 0; role < ROLE_COUNT; role++)
        layout->at[role] = NO_COLUMN;
}

static void make_plain_field(Column *column)
{
    Text name = {0};
    column_add_name(&name, slice_of(column->heading));
    free(column->name);
    column->role = name.length ? ROLE_FIELD : ROLE_UNNAMED;
    column->name = text_take(&name);
    column->known = false;
}

// Gives the last column its role, unless an earlier one has a better claim.
static void settle_role(Layout *layout)
{
    size_t last = layout->columns.count - 1;
    Column *column = &layout->columns.items[last];
    size_t held =
        column->role < ROLE_COUNT ? layout->at[column->role] : layout_find(layout, column->name);
    if (held != NO_COLUMN && held != last) {
        Column *rival = &layout->columns.items[held];
        if (rival->known && rival->rank != GUESSED_RANK &&
            (layout->settled || rival->rank <= column->rank)) {
            make_plain_field(column);
            return;
        }
        make_plain_field(rival);
    }
    if (column->role < ROLE_COUNT)
        layout->at[column->role] = last;
}

static bool is_wrapped(const Layout *layout, Role role)
{
    return layout_has(layout, role) && layout->columns.items[layout->at[role]].rank >= WRAPPED_RANK;
}

// Beside a plain position, whether in one column or in three, a wrapped one is something else's.
static void settle_position(Layout *layout)
{
    for (Role role = ROLE_X; role <= ROLE_POSITION; role++) {
        Role rival = role == ROLE_POSITION ? ROLE_X : ROLE_POSITION;
        if (is_wrapped(layout, role) && layout_has(layout, rival) && !is_wrapped(layout, rival)) {
            make_plain_field(&layout->columns.items[layout->at[role]]);
            layout->at[role] = NO_COLUMN;
        }
    }
}

void layout_add(Layout *layout, Slice heading, const LogDialects *dialects)
{
    Column column = {.heading = mem_substring(heading.start, heading.length)};
    make_plain_field(&column);
    Slice name = slice_of(column.name);
    Slice unit = name;
    column.says_seconds = scan_holds(name, "sec") || scan_drop_suffix(&unit, "_s");
    layout->has_rate = dialects && dialects->rate > 0;
    const char *chosen = dialects_column(dialects, column.name);
    const KnownColumn *known =
        chosen ? column_by_name(chosen) : column_by_spelling(name, &column.rank);
    if (known) {
        if (known->role == ROLE_X || known->role == ROLE_POSITION)
            column_drop_unit(&name, &layout->unit);
        free(column.name);
        column.name = mem_string(known->name);
        column.role = known->role;
        column.known = true;
    }
    ARRAY_PUSH(layout->columns, column);
    if (column.known)
        settle_role(layout);
    settle_position(layout);
}

static void guess_column(Column *column, const KnownColumn *known)
{
    free(column->name);
    *column =
        (Column){column->heading, mem_string(known->name), known->role, true, .rank = GUESSED_RANK};
}

static void guess_role(Layout *layout, size_t index, Role role)
{
    guess_column(&layout->columns.items[index], column_of_role(role));
    layout->at[role] = index;
}

void layout_observe_cell(Layout *layout, size_t index, Slice cell, const LogDialects *dialects)
{
    Column *column = &layout->columns.items[index];
    if (layout_has(layout, ROLE_EVENT) || !scan_is_one_of(slice_of(column->name), "type kind") ||
        dialects_known_event(dialects, cell) == KNOWN_EVENT_COUNT ||
        (cell.length && is_digit(cell.start[0])))
        return;
    guess_role(layout, index, ROLE_EVENT);
}

bool layout_names_events(const Layout *layout)
{
    return layout_has(layout, ROLE_EVENT) &&
           layout->columns.items[layout->at[ROLE_EVENT]].rank != GUESSED_RANK;
}

void layout_free(Layout *layout)
{
    ARRAY_EACH(Column, column, layout->columns) {
        free(column->heading);
        free(column->name);
    }
    ARRAY_FREE(layout->columns);
    layout_init(layout);
}

size_t layout_find(const Layout *layout, const char *name)
{
    for (size_t i = 0; i < layout->columns.count; i++) {
        if (layout->columns.items[i].known && strcmp(layout->columns.items[i].name, name) == 0)
            return i;
    }
    return NO_COLUMN;
}

static bool has_time(const Layout *layout)
{
    return layout_has(layout, ROLE_TIME) || layout_has(layout, ROLE_TIME_MS) ||
           layout_has(layout, ROLE_TICK);
}

static size_t count_axes(const Layout *layout)
{
    return (size_t)layout_has(layout, ROLE_X) + layout_has(layout, ROLE_Y) +
           layout_has(layout, ROLE_Z);
}

size_t layout_log_parts(const Layout *layout)
{
    return (size_t)has_time(layout) + layout_has(layout, ROLE_BOT) +
           layout_has(layout, ROLE_EVENT) +
           (count_axes(layout) || layout_has(layout, ROLE_POSITION));
}

bool layout_is_placed(const Layout *layout)
{
    return layout_has(layout, ROLE_POSITION) ||
           (layout_has(layout, ROLE_X) && count_axes(layout) >= 2);
}

// The leftover column named like the one at `x`, but for its last letter.
static size_t find_sibling(const Layout *layout, size_t x, char letter)
{
    const char *name = layout->columns.items[x].name;
    size_t length = strlen(name);
    for (size_t i = 0; length > 1 && name[length - 1] == 'x' && i < layout->columns.count; i++) {
        const Column *other = &layout->columns.items[i];
        if (column_is_leftover(other) && strncmp(other->name, name, length - 1) == 0 &&
            other->name[length - 1] == letter && !other->name[length])
            return i;
    }
    return NO_COLUMN;
}

void layout_guess_position(Layout *layout)
{
    static const char *const others[] = {"vel",   "acc",  "rot",   "ang",  "dir",
                                         "aim",   "look", "dest",  "goal", "target",
                                         "speed", "move", "input", "mouse"};
    if (count_axes(layout) || layout_has(layout, ROLE_POSITION) || layout_has(layout, ROLE_EVENT) ||
        !(has_time(layout) || layout->has_rate) || layout_find(layout, "arm") != NO_COLUMN)
        return;
    size_t found[3], families = 0;
    for (size_t x = 0; x < layout->columns.count; x++) {
        const Column *column = &layout->columns.items[x];
        size_t y = find_sibling(layout, x, 'y'), z = find_sibling(layout, x, 'z');
        bool fits = column_is_leftover(column) && (y != NO_COLUMN || z != NO_COLUMN) &&
                    strlen(column->name) > strlen("v_x");
        for (size_t i = 0; fits && i < COUNT_OF(others); i++)
            fits = !strstr(column->name, others[i]);
        if (fits && !families++)
            memcpy(found, (size_t[]){x, y, z}, sizeof found);
    }
    for (Role role = ROLE_X; families == 1 && role <= ROLE_Z; role++) {
        if (found[role - ROLE_X] != NO_COLUMN)
            guess_role(layout, found[role - ROLE_X], role);
    }
}

void layout_guess_match(Layout *layout)
{
    static const char spellings[] = "episode episode_id episodeid episode_index episode_idx "
                                    "episode_num episode_number trial trial_id run_id game_id";
    ARRAY_EACH(Column, column, layout->columns) {
        if (column_is_leftover(column) && scan_is_one_of(slice_of(column->name), spellings) &&
            layout_find(layout, "match") == NO_COLUMN)
            guess_column(column, column_by_name("match"));
    }
}

// A table may count "events".
bool layout_suggests_log(const Layout *layout)
{
    size_t parts = layout_log_parts(layout);
    bool has_axes = count_axes(layout) >= 2;
    if (parts >= 3 || !layout_has(layout, ROLE_EVENT))
        return parts >= 3 || (has_axes && parts + layout->has_rate >= 2);
    return parts == 2 && (has_axes || layout_has(layout, ROLE_BOT)) &&
           !slice_is_any_case(slice_of(layout->columns.items[layout->at[ROLE_EVENT]].heading),
                              "events");
}

bool layout_is_record(const Layout *layout, const Slice *cells)
{
    for (Role role = ROLE_BOT; role <= ROLE_EVENT; role++) {
        if (layout_cell(layout, cells, role).length)
            return true;
    }
    return false;
}

// A log may do without names, for one bot; without a third axis, for a flat world; and without a
// clock, if it has a rate or events.
const char *layout_missing_column(const Layout *layout)
{
    bool placed = layout_is_placed(layout);
    if (!has_time(layout) && !layout->has_rate && !layout_has(layout, ROLE_EVENT))
        return "t";
    if (!layout_has(layout, ROLE_BOT) && !placed && count_axes(layout) < 2)
        return "bot";
    if (placed || (!count_axes(layout) && layout_has(layout, ROLE_EVENT)))
        return NULL;
    return layout_has(layout, ROLE_X) ? "y" : "x";
}

// Two columns of one name cannot be told apart, so neither may decide a result.
static const Column *doubled_column(const Layout *layout)
{
    ARRAY_EACH(const Column, column, layout->columns) {
        size_t holder = column->known ? NO_COLUMN : layout_find(layout, column->name);
        if (holder != NO_COLUMN && layout->columns.items[holder].rank != CHOSEN_RANK)
            return column;
    }
    return NULL;
}

char *layout_list_leftovers(const Layout *layout)
{
    enum { MOST_LISTED_BYTES = 300 };
    Text leftovers = {0};
    ARRAY_EACH(const Column, column, layout->columns) {
        if (column_is_leftover(column) && leftovers.length < MOST_LISTED_BYTES)
            text_format(&leftovers, "%s'%.*s'",
                        leftovers.length ? ", " : ", and snag could not place ", QUOTED_BYTES,
                        column->heading);
    }
    return text_take(&leftovers);
}

bool layout_check_log(const Layout *layout, Error *error)
{
    char *leftovers = layout_list_leftovers(layout);
    const char *missing = layout_missing_column(layout);
    const Column *doubled = doubled_column(layout);
    if (missing && *missing == 't')
        error_set(error, "the log has no column 't'%s" HINT NO_CLOCK_HINT, leftovers);
    else if (missing && *leftovers)
        error_set(error,
                  "the log has no column '%s'%s" HINT "say which it is with --column %s=NAME",
                  missing, leftovers, missing);
    else if (missing)
        error_set(error,
                  "the log has no column '%s'" HINT
                  "log a time, a bot, and a position or an event, as in t,bot,x,y,z,event",
                  missing);
    else if (doubled)
        error_set(error, "two columns are named '%s'" HINT "rename or remove one", doubled->name);
    free(leftovers);
    return !missing && !doubled;
}
