#include "ingest/logs/formats/source_line.h"

#include "core/number.h"
#include "core/scan.h"
#include "ingest/logs/rows/values.h"
#include "ingest/record.h"

#define PREFIX_SHAPE "L 00/00/0000 - 00:00:00: "

enum { PREFIX_BYTES = sizeof PREFIX_SHAPE - 1, LONGEST_PRINT_BYTES = 4096 };

// How many bytes at the start fit the prefix.
static size_t prefix_bytes(Slice text)
{
    size_t at = 0;
    while (
        at < text.length && at < PREFIX_BYTES &&
        (PREFIX_SHAPE[at] == '0' ? is_digit(text.start[at]) : text.start[at] == PREFIX_SHAPE[at]))
        at++;
    return at;
}

static bool is_network_id(Slice field)
{
    return scan_is_one_of(field, "bot console unknown") || scan_begins(field, "STEAM_") ||
           scan_begins(field, "VALVE_") || scan_begins(field, "[");
}

// Takes a closing "<field>" off the token.
static bool drop_field(Slice *token, Slice *field)
{
    if (!scan_drop_suffix(token, ">"))
        return false;
    size_t start = token->length;
    while (start && token->start[start - 1] != '<')
        start--;
    *field = scan_after(*token, start);
    token->length = start;
    return scan_drop_suffix(token, "<");
}

// "name<userid><network id>", then in most games "<team>" and in some more. A name may hold
// brackets, so the fields are read from the right.
static bool read_player(Slice token, SourcePlayer *player)
{
    Slice user_id = {0}, network_id = {0}, team;
    double number;
    do {
        team = network_id;
        network_id = user_id;
        if (!drop_field(&token, &user_id))
            return false;
    } while (!is_network_id(network_id) || !number_parse(user_id, &number));
    *player = (SourcePlayer){token.length ? token : slice_of("unnamed"), team,
                             slice_is(network_id, "BOT")};
    return true;
}

static bool take_player(Slice *text, SourcePlayer *player)
{
    Slice rest = *text, before;
    if (!slice_skip(&rest, "\""))
        return false;
    for (const char *start = rest.start; scan_until(&rest, ">\"", &before);) {
        if (read_player((Slice){start, (size_t)(rest.start - 1 - start)}, player)) {
            scan_spaces(&rest);
            *text = rest;
            return true;
        }
    }
    return false;
}

// The quoted text after `mark`, which ends with the opening quote.
static bool find_quoted(Slice text, const char *mark, Slice *value)
{
    Slice before;
    return scan_until(&text, mark, &before) && scan_until(&text, "\"", value);
}

static bool take_quoted(Slice *text, const char *mark, Slice *value)
{
    return slice_skip(text, mark) && scan_until(text, "\"", value);
}

// A position that is no number, or far outside any map, leaves the line without one.
static bool read_position(Slice text, SourceLine *line)
{
    double axes[3];
    ValueStatus status = value_vector(text, &(Notation){0}, false, axes);
    line->placed = status == VALUE_READ && position_from_axes(axes, &line->position);
    return status <= VALUE_MISSING;
}

// CS:GO puts "[x y z]" after a player.
static void take_bracketed_position(Slice *text, SourceLine *line)
{
    Slice position;
    if (slice_skip(text, "[") && scan_until(text, "] ", &position))
        read_position(position, line);
}

static SourceKind event(SourceLine *line, const char *name)
{
    line->event = name;
    return SOURCE_EVENT;
}

static void read_goal(Slice text, SourceLine *line)
{
    Slice goal;
    double axes[3];
    if (!find_quoted(text, "path_goal ( \"", &goal) || !number_parse_list(goal, axes, 3))
        return;
    for (size_t i = 0; i < 3; i++)
        line->goal[i] = scan_word(&goal);
}

static SourceKind read_stuck(Slice text, SourceLine *line)
{
    Slice position;
    if (!take_quoted(&text, "(position \"", &position) || !read_position(position, line))
        return SOURCE_TORN;
    find_quoted(text, "(duration \"", &line->duration);
    read_goal(text, line);
    return event(line, "stuck");
}

static SourceKind read_death(Slice text, const char *position_mark, SourceLine *line)
{
    Slice position;
    bool names_none = line->killer.name.length && (!text.length || text.start[0] == '(');
    if (!names_none && !take_quoted(&text, "with \"", &line->weapon))
        return SOURCE_TORN;
    find_quoted(text, "(customkill \"", &line->custom_kill);
    if (find_quoted(text, position_mark, &position))
        read_position(position, line);
    return event(line, "death");
}

static SourceKind read_player_line(Slice text, SourceLine *line)
{
    Slice position;
    take_bracketed_position(&text, line);
    if (slice_skip(&text, "stuck "))
        return read_stuck(text, line);
    if (slice_skip(&text, "killed \"")) {
        line->killer = line->player;
        line->placed = false;
        text = (Slice){text.start - 1, text.length + 1};
        if (!take_player(&text, &line->player))
            return SOURCE_TORN;
        take_bracketed_position(&text, line);
        return read_death(text, "(victim_position \"", line);
    }
    if (slice_skip(&text, "committed suicide ")) {
        SourceKind kind = read_death(text, "(attacker_position \"", line);
        if (!scan_is_one_of(line->weapon, WORLD_KILLERS))
            line->killer = line->player;
        return kind;
    }
    if (slice_skip(&text, "position_report "))
        return take_quoted(&text, "(position \"", &position) && read_position(position, line)
                   ? SOURCE_POSITION
                   : SOURCE_TORN;
    line->placed = false;
    if (take_quoted(&text, "changed role to \"", &line->text))
        return SOURCE_CLASS;
    if (take_quoted(&text, "spawned as \"", &line->text))
        return event(line, "spawn");
    if (slice_skip(&text, "changed name to \"") && scan_drop_suffix(&text, "\"")) {
        line->text = text;
        return SOURCE_RENAME;
    }
    return scan_begins(text, "entered the game") || scan_begins(text, "joined team")
               ? SOURCE_PRESENCE
               : SOURCE_OTHER;
}

static SourceKind read_world_line(Slice text, SourceLine *line)
{
    static const char *const events[][2] = {
        {"Round_Start\"", "round_start"}, {"Round_Setup_End\"", "round_live"},
        {"Round_Win\"", "round_end"},     {"Round_Stalemate\"", "round_end"},
        {"Round_End\"", "round_end"},     {"Game_Over\"", "match_end"},
    };
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        if (slice_skip(&text, events[i][0])) {
            find_quoted(text, "(winner \"", &line->text);
            return event(line, events[i][1]);
        }
    }
    return SOURCE_OTHER;
}

// A line is matched from its start, so that chat cannot pass for an event.
static SourceKind read_print(Slice text, SourceLine *line)
{
    if (take_player(&text, &line->player))
        return read_player_line(text, line);
    if (scan_begins(text, "\""))
        return scan_holds(text, "\" = \"") ? SOURCE_OTHER : SOURCE_TORN;
    if (slice_skip(&text, "World triggered \""))
        return read_world_line(text, line);
    if (slice_skip(&text, "Loading map \"") || slice_skip(&text, "Started map \""))
        return scan_until(&text, "\"", &line->text) ? SOURCE_MAP : SOURCE_TORN;
    if (scan_begins(text, "Log file started"))
        return SOURCE_NEW_FILE;
    scan_spaces(&text);
    if (!scan_begins(text, "path_goal"))
        return SOURCE_OTHER;
    read_goal(text, line);
    return SOURCE_GOAL;
}

// Takes "player(#7)".
static bool take_entity(Slice *text, SourcePlayer *player)
{
    Slice rest = *text;
    while (rest.length &&
           (is_letter(rest.start[0]) || is_digit(rest.start[0]) || rest.start[0] == '_'))
        rest = scan_after(rest, 1);
    if (!slice_skip(&rest, "(#") || !scan_digits(&rest).length || !slice_skip(&rest, ")"))
        return false;
    *player = (SourcePlayer){.name = {text->start, text->length - rest.length}, .is_bot = true};
    *text = rest;
    return true;
}

// What follows "T: B:behaviour: ".
static SourceKind read_behavior(Slice text, SourceLine *line)
{
    static const char *const marks[] = {"STARTING ",  "RESUMING ",    "START ",
                                        "CHANGE_TO ", "SUSPEND_FOR ", "RESUME "};
    Slice rest = text, before;
    if (scan_until(&rest, " EVENT ", &before)) {
        Slice name = scan_word(&rest);
        return slice_is(name, "OnStuck")           ? event(line, "stuck")
               : slice_is(name, "OnMoveToFailure") ? event(line, "move_failure")
                                                   : SOURCE_PRESENCE;
    }
    scan_until(&text, "  (", &rest); // the reason is free text
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        Slice action = rest;
        if (scan_until(&action, marks[i], &before)) {
            line->text = scan_word(&action);
            return SOURCE_BEHAVIOR;
        }
    }
    return SOURCE_PRESENCE;
}

// What follows "T: ".
static SourceKind read_timed_debug(Slice text, SourceLine *line)
{
    Slice position, behavior;
    if (slice_skip(&text, "ClearStuckStatus: ") && take_entity(&text, &line->player))
        return scan_begins(text, " Fell off path") ? event(line, "fell_off") : SOURCE_PRESENCE;
    if (!take_entity(&text, &line->player))
        return SOURCE_OTHER;
    if (slice_skip(&text, " STUCK at position("))
        return scan_until(&text, ")", &position) && read_position(position, line)
                   ? event(line, "stuck")
                   : SOURCE_TORN;
    if (scan_begins(text, " STILL STUCK"))
        return event(line, "stuck");
    return slice_skip(&text, ":") && scan_until(&text, ": ", &behavior) ? read_behavior(text, line)
                                                                        : SOURCE_PRESENCE;
}

static SourceKind read_console_line(Slice text, SourceLine *line)
{
    static const char *const events[][2] = {
        {"PathFollower: OnMoveToFailure( FAIL_FELL_OFF", "fell_off"},
        {"PathFollower: OnMoveToFailure( FAIL_STUCK", "fail_stuck"},
        {"PathFollower: OnMoveToSuccess", "move_success"},
        {"New round start here!", "round_start"},
        {"Round is over", "round_end"},
        {": Starting ladder climb", "ladder_started"},
        {": Finished ladder climb", "ladder_finished"},
        {": Ladder climb stuck", "ladder_stuck"},
    };
    Slice rest = text, time;
    if (text.length && is_digit(text.start[0]) && scan_until(&rest, ": ", &time) &&
        number_parse(time, &line->time)) {
        SourceKind kind = read_timed_debug(rest, line);
        line->clock = kind == SOURCE_OTHER ? CLOCK_NONE : CLOCK_GAME;
        return kind;
    }
    line->shows_paths = scan_begins(text, "PathFollower: ");
    bool of_entity = take_entity(&text, &line->player);
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        if (of_entity == (events[i][0][0] == ':') && scan_begins(text, events[i][0]))
            return event(line, events[i][1]);
    }
    return SOURCE_OTHER;
}

// A container or a terminal may put its own time before each line. No chat line begins so.
static void skip_time_stamp(Slice *text)
{
    enum { SHORTEST_STAMP_BYTES = sizeof "00:00:00 " - 1 };
    size_t length = 0;
    while (length < text->length &&
           (is_digit(text->start[length]) || is_any_of(text->start[length], "[]-+:./TZ ")))
        length++;
    Slice stamp = {text->start, length}, rest = scan_after(*text, length);
    if (length >= SHORTEST_STAMP_BYTES && !scan_drop_suffix(&stamp, ": ") &&
        prefix_bytes(rest) == PREFIX_BYTES)
        *text = rest;
}

void source_line_parse(Slice text, SourceLine *line)
{
    *line = (SourceLine){0};
    while (text.length && text.start[0] == '\0')
        text = scan_after(text, 1);
    slice_skip(&text, "\xff\xff\xff\xffR"); // a log sent over UDP
    slice_skip(&text, BYTE_ORDER_MARK);
    skip_time_stamp(&text);
    if (text.length > LONGEST_PRINT_BYTES)
        text.length = LONGEST_PRINT_BYTES;
    size_t fitting = prefix_bytes(text);
    if (fitting == PREFIX_BYTES &&
        value_clock((Slice){text.start + 2, PREFIX_BYTES - 4}, &line->time)) {
        line->clock = CLOCK_WALL;
        line->kind = read_print(scan_after(text, PREFIX_BYTES), line);
    } else if (fitting > sizeof "L 0" || (fitting && fitting == text.length)) {
        line->kind = SOURCE_TORN;
    } else {
        line->kind = read_console_line(text, line);
    }
}
