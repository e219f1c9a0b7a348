#include "ingest/logs/rows/columns.h"

#include "core/suggest.h"
#include "ingest/logs/dialects.h"
#include "ingest/logs/rows/values.h"
#include "ingest/logs/scan.h"

#define AXIS(a)                                                                                \
#a " pos" #a " position" #a " " #a "pos " #a "position origin" #a " loc" #a " location" #a \
       " world" #a " coord" #a " " #a "coord " #a "coordinate p" #a " tar" #a
#define GOAL(a) "goal" #a " goalpos" #a " pathgoal" #a

// Spellings are compared without case or punctuation, and the earlier is the better claim.
// The rows begin in the order of Role.
static const struct {
    const char *name;
    Role role;
    const char *spellings;
} KNOWN_COLUMNS[] = {
    {"t", ROLE_TIME,
     "t time ts times timesec timeseconds tsec gametime curtime simtime matchtime elapsed "
     "elapsedtime elapseds seconds secs sec timestamp datetime clock"},
    {"t_ms", ROLE_TIME_MS,
     "tms timems timemsec timestampms tsms elapsedms gametimems timemillis ms msec millis "
     "milliseconds"},
    {"tick", ROLE_TICK,
     "tick ticks tickcount frame frames frameid framenumber framecount frameindex"},
    {"bot", ROLE_BOT,
     "bot botid botname agent agentid agentname player playerid playername npc npcid entity "
     "entityid actor actorid name unit unitid id userid username user character characterid "
     "charactername"},
    {"x", ROLE_X, AXIS(x)},
    {"y", ROLE_Y, AXIS(y)},
    {"z", ROLE_Z, AXIS(z)},
    {"position", ROLE_POSITION, "position pos xyz origin location loc coords coordinates"},
    {"event", ROLE_EVENT, "event eventname eventtype evt ev events"},
    {"human", ROLE_HUMAN, "human ishuman"},
    {"is_bot", ROLE_IS_BOT, "isbot botkind playerkind"},
    {"detail", ROLE_FIELD, "detail details"},
    {"team", ROLE_FIELD, "team"},
    {"class", ROLE_FIELD, "class"},
    {"behavior", ROLE_FIELD, "behavior behaviour"},
    {"move", ROLE_FIELD, "move"},
    {"alive", ROLE_FIELD, "alive isalive"},
    {"area", ROLE_FIELD, "area areaid navarea"},
    {"yaw", ROLE_FIELD, "yaw"},
    {"goal_x", ROLE_FIELD, GOAL(x)},
    {"goal_y", ROLE_FIELD, GOAL(y)},
    {"goal_z", ROLE_FIELD, GOAL(z)},
    {"map", ROLE_FACT, "map mapname mapid"},
    {"mode", ROLE_FACT, "mode gamemode"},
    {"match", ROLE_FACT, "match matchid"},
    {"arm", ROLE_FACT, "arm"},
    {"pair", ROLE_FACT, "pair pairid"},
    {"spawn", ROLE_FACT, "spawn"},
    {"repeat", ROLE_FACT, "repeat"},
    {"wave", ROLE_FACT, "wave"},
    {"source", ROLE_FACT, "source"},
    {"up", ROLE_FACT, "up"},
    {"units", ROLE_FACT, "units"},
    {"file", ROLE_FACT, "file"},
    {"tickrate", ROLE_FACT, "tickrate"},
};

static const char WRAPPERS[] = "bot agent npc entity actor transform feet data payload fields";

enum { UNKNOWN = COUNT_OF(KNOWN_COLUMNS), WRAPPED_RANK = 100 };

void column_add_name(Text *name, Slice heading)
{
    size_t start = name->length;
    bool gap = false;
    heading = value_trim(heading);
    for (size_t i = 0; i < heading.length; i++) {
        char byte = heading.start[i];
        if (!is_letter(byte) && !is_digit(byte) && (unsigned char)byte < 0x80) {
            gap = true;
            continue;
        }
        if (gap && name->length > start)
            text_add_char(name, '_');
        text_add_char(name, lower_case(byte));
        gap = false;
    }
}

static size_t find_name(const char *name)
{
    size_t row = 0;
    while (row < UNKNOWN && strcmp(KNOWN_COLUMNS[row].name, name) != 0)
        row++;
    return row;
}

static size_t find_spelling(Slice name, size_t *rank)
{
    enum { LONGEST_SPELLING_BYTES = 24 };
    char squeezed[LONGEST_SPELLING_BYTES];
    Slice wanted = {squeezed, 0};
    if (name.length > sizeof squeezed)
        return UNKNOWN;
    for (size_t i = 0; i < name.length; i++) {
        if (name.start[i] != '_')
            squeezed[wanted.length++] = name.start[i];
    }
    for (size_t row = 0; row < UNKNOWN; row++) {
        Slice spellings = slice_of(KNOWN_COLUMNS[row].spellings);
        for (*rank = CHOSEN_RANK + 1; spellings.length; ++*rank) {
            if (slice_equal(slice_cut(&spellings, ' '), wanted))
                return row;
        }
    }
    return UNKNOWN;
}

static bool drop_unit(Slice *name, Unit *unit)
{
    size_t start = name->length;
    while (start && name->start[start - 1] != '_')
        start--;
    if (!start || !unit_parse(scan_after(*name, start), unit))
        return false;
    name->length = start - 1;
    return true;
}

// Also tries without a unit, as in "Pos X (m)". A unit that would change the reading stays on.
static size_t find_column(Slice name, size_t *rank)
{
    size_t row = find_spelling(name, rank);
    if (row != UNKNOWN)
        return row;
    if (scan_drop_suffix(&name, "_s") || scan_drop_suffix(&name, "_sec") ||
        scan_drop_suffix(&name, "_seconds"))
        return find_spelling(name, rank) == ROLE_TIME ? ROLE_TIME : UNKNOWN;
    if (scan_drop_suffix(&name, "_ms") || scan_drop_suffix(&name, "_milliseconds"))
        return find_spelling(name, rank) == ROLE_TIME ? ROLE_TIME_MS : UNKNOWN;
    if (!drop_unit(&name, &(Unit){0}))
        return UNKNOWN;
    row = find_spelling(name, rank);
    return row >= ROLE_X && row <= ROLE_POSITION ? row : UNKNOWN;
}

// Also tries without the first word of "bot_pos_x" or "data.bot". A player's place may be that of a
// bot's target, so that word stays on.
static size_t find_wrapped_column(Slice name, size_t *rank)
{
    size_t row = find_column(name, rank);
    while (row == UNKNOWN && scan_is_one_of(slice_cut(&name, '_'), WRAPPERS)) {
        row = find_column(name, rank);
        row = row >= ROLE_BOT && row <= ROLE_POSITION ? row : UNKNOWN;
        *rank += WRAPPED_RANK;
    }
    return row;
}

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
    size_t row = chosen ? find_name(chosen) : find_wrapped_column(name, &column.rank);
    if (row != UNKNOWN) {
        if (row == ROLE_X || row == ROLE_POSITION)
            drop_unit(&name, &layout->unit);
        free(column.name);
        column.name = mem_string(KNOWN_COLUMNS[row].name);
        column.role = KNOWN_COLUMNS[row].role;
        column.known = true;
    }
    ARRAY_PUSH(layout->columns, column);
    if (column.known)
        settle_role(layout);
    settle_position(layout);
}

static void guess_role(Layout *layout, size_t index, Role role)
{
    Column *column = &layout->columns.items[index];
    free(column->name);
    *column = (Column){column->heading, mem_string(KNOWN_COLUMNS[role].name), role, true,
                       .rank = GUESSED_RANK};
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

// A table may count "events".
bool layout_suggests_log(const Layout *layout)
{
    size_t parts = layout_log_parts(layout);
    bool has_axes = count_axes(layout) >= 2;
    if (parts >= 3 || !layout_has(layout, ROLE_EVENT))
        return parts >= 3 || (has_axes && parts + layout->has_rate >= 2);
    return parts == 2 && (has_axes || layout_has(layout, ROLE_BOT)) &&
           !scan_is_any_case(slice_of(layout->columns.items[layout->at[ROLE_EVENT]].heading),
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

const char *column_fact(const char *name)
{
    size_t rank, row = find_spelling(slice_of(name), &rank);
    return row != UNKNOWN && KNOWN_COLUMNS[row].role == ROLE_FACT ? KNOWN_COLUMNS[row].name : NULL;
}

const char *column_known_name(Slice heading)
{
    Text name = {0};
    column_add_name(&name, heading);
    size_t rank = 0, row = find_wrapped_column(slice_of(text_string(&name)), &rank);
    text_free(&name);
    return row == UNKNOWN ? NULL : KNOWN_COLUMNS[row].name;
}

bool fact_names_match(const char *key)
{
    return scan_is_one_of(slice_of(key), "match map arm pair repeat file");
}

bool column_check_name(const char *name, Error *error)
{
    if (find_name(name) != UNKNOWN)
        return true;
    Suggestion suggestion = {.typed = name};
    for (size_t row = 0; row < UNKNOWN; row++)
        suggest_offer(&suggestion, KNOWN_COLUMNS[row].name);
    error_set(error, "snag has no column '%s'" HINT "%s", name, suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return false;
}
