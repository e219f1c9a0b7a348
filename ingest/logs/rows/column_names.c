#include "ingest/logs/rows/column_names.h"

#include "core/scan.h"
#include "core/suggest.h"
#include "ingest/logs/rows/values.h"

#define AXIS(a)                                                                                \
#a " pos" #a " position" #a " " #a "pos " #a "position origin" #a " loc" #a " location" #a \
       " world" #a " coord" #a " " #a "coord " #a "coordinate p" #a " tar" #a
#define GOAL(a) "goal" #a " goalpos" #a " pathgoal" #a

// Spellings are compared without case or punctuation, and the earlier is the better claim.
// The rows begin in the order of Role.
static const KnownColumn KNOWN_COLUMNS[] = {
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

enum { UNKNOWN = COUNT_OF(KNOWN_COLUMNS) };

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

bool column_drop_unit(Slice *name, Unit *unit)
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
    if (!column_drop_unit(&name, &(Unit){0}))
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

static const KnownColumn *column_in_row(size_t row)
{
    return row == UNKNOWN ? NULL : &KNOWN_COLUMNS[row];
}

const KnownColumn *column_of_role(Role role)
{
    return &KNOWN_COLUMNS[role];
}

const KnownColumn *column_by_name(const char *name)
{
    return column_in_row(find_name(name));
}

const KnownColumn *column_by_spelling(Slice name, size_t *rank)
{
    return column_in_row(find_wrapped_column(name, rank));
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
