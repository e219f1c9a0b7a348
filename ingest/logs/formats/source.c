// Source server logs, and console output with or without nb_debug.
#include "core/scan.h"
#include "ingest/logs/colours.h"
#include "ingest/logs/crash.h"
#include "ingest/logs/format.h"
#include "ingest/logs/formats/source_line.h"
#include "ingest/logs/tracker.h"

#define LONGEST_SILENCE_SECONDS 3600.0 // after which lines are taken for another match's
#define LONGEST_GAME_SECONDS 1e8       // a later time on the game's clock is damage

enum {
    DETAIL,
    TEAM,
    CLASS,
    BEHAVIOR,
    DURATION,
    WEAPON,
    CUSTOM_KILL,
    GOAL_X,
    GOAL_Y,
    GOAL_Z,
    FIELD_COUNT
};

static const char *const FIELD_NAMES[FIELD_COUNT] = {"detail",   "team",   "class",      "behavior",
                                                     "duration", "weapon", "customkill", "goal_x",
                                                     "goal_y",   "goal_z"};

typedef struct {
    Text team, class, behavior;
    bool anchored; // nb_debug has told where it is stuck
    NavVec anchor;
    const char *last_event; // nb_debug tells one event on several lines
    double last_event_time;
} Player;

typedef struct {
    bool started;
    double origin, latest; // s, in the clock's own count
} Clock;

typedef struct {
    Feed *feed;
    Tracker tracker;
    Facts facts;
    bool map_is_used; // by a match

    Clock clocks[CLOCK_GAME + 1];
    double now; // s since the match began
    ARRAY(Player) players;
    Names new_names; // of players who changed theirs
    ARRAY(uint32_t) renamed_tracks;
    bool game_is_over;
    bool logs_stuck;        // the log's own stuck lines are here, so nb_debug's would count twice
    SourceClock last_clock; // of the line that gave the last record
    uint32_t possible_events;
} Source;

static void end_match(Source *source)
{
    if (source->feed->in_match)
        source->feed->match.unlogged_events = ALL_KNOWN_EVENTS & ~source->possible_events;
    feed_end_match(source->feed);
    ARRAY_EACH(Player, player, source->players) {
        text_free(&player->team);
        text_free(&player->class);
        text_free(&player->behavior);
    }
    source->players.count = source->renamed_tracks.count = 0;
    names_free(&source->new_names);
    memset(source->clocks, 0, sizeof source->clocks);
    source->now = 0;
    source->game_is_over = false;
}

// A map that nobody played on is no match, so one begins only when something happens.
static void ensure_match(Source *source)
{
    Feed *feed = source->feed;
    if (feed->in_match)
        return;
    feed_begin_match(feed, &source->facts);
    for (size_t i = 0; i < FIELD_COUNT; i++)
        feed_column(feed, slice_of(FIELD_NAMES[i]));
    tracker_begin(&source->tracker);
    source->map_is_used = true;
}

// Wall and game time share no zero, so each joins the match's time where it is first seen.
static void follow_clock(Source *source, const SourceLine *line)
{
    Clock *clock = &source->clocks[line->clock];
    if (clock->started && (line->time < clock->latest - REORDER_SECONDS ||
                           line->time > clock->latest + LONGEST_SILENCE_SECONDS)) {
        if (source->feed->in_match)
            feed_count_line(source->feed, &source->tracker.restarts);
        end_match(source);
    }
    if (!clock->started) {
        bool leads = line->clock == CLOCK_GAME && !source->clocks[CLOCK_WALL].started;
        *clock = (Clock){true, leads ? 0 : line->time - source->now, line->time};
    }
    clock->latest = fmax(clock->latest, line->time);
    source->now = clock->latest - clock->origin;
}

static void set_text(Text *text, Slice value)
{
    text_clear(text);
    text_add_slice(text, value);
}

static uint32_t find_track(Source *source, const SourcePlayer *who)
{
    ensure_match(source);
    uint32_t new_name = names_find(&source->new_names, who->name);
    uint32_t track = new_name != NO_NAME ? source->renamed_tracks.items[new_name]
                                         : tracker_add_track(&source->tracker, who->name,
                                                             who->is_bot ? TRACK_BOT : TRACK_HUMAN);
    if (track >= source->players.count)
        ARRAY_PUSH(source->players, (Player){0});
    if (who->team.length && !is_digit(who->team.start[0])) // Insurgency has a number here
        set_text(&source->players.items[track].team, who->team);
    return track;
}

static void rename_player(Source *source, const SourceLine *line)
{
    uint32_t track = find_track(source, &line->player);
    if (source->renamed_tracks.count >= MOST_TRACKS)
        return;
    uint32_t new_name = names_intern(&source->new_names, line->text);
    if (new_name == source->renamed_tracks.count)
        ARRAY_PUSH(source->renamed_tracks, track);
    source->renamed_tracks.items[new_name] = track;
}

static Record *last_record(Source *source, uint32_t event)
{
    Feed *feed = source->feed;
    return feed->waiting.count && ARRAY_LAST(feed->waiting).event == event
               ? &ARRAY_LAST(feed->waiting)
               : NULL;
}

static void add_goal(Source *source, const SourceLine *line)
{
    Record *stuck = last_record(source, EVENT_STUCK);
    if (!stuck || stuck->fields[GOAL_X].length)
        return;
    Slice *fields = feed_fields(source->feed, FIELD_COUNT);
    memcpy(fields, stuck->fields, FIELD_COUNT * sizeof *fields);
    memcpy(&fields[GOAL_X], line->goal, sizeof line->goal);
    stuck->fields = fields;
}

// Whether an earlier line told this event already. Where this one tells it better, the earlier
// record is withdrawn instead.
static bool is_repeat(Source *source, const SourceLine *line, Record *record)
{
    const Record *earlier = last_record(source, record->event);
    if (record->event == EVENT_STUCK && line->clock == CLOCK_WALL) {
        // NEO's juggernaut writes each such line twice.
        if (earlier && source->last_clock == CLOCK_WALL && earlier->track == record->track &&
            earlier->time == record->time &&
            slice_equal(earlier->fields[DURATION], line->duration) &&
            nav_distance(earlier->position, record->position) == 0)
            return true;
        source->feed->waiting.count -= earlier && source->last_clock == CLOCK_GAME;
        source->logs_stuck = true;
    }
    if (record->event == EVENT_MATCH_END && source->game_is_over)
        return true;
    if (line->clock != CLOCK_GAME || record->track == NO_TRACK)
        return false;
    if (record->event == EVENT_FELL_OFF)
        source->feed->waiting.count -= earlier && earlier->track == NO_TRACK;
    Player *player = &source->players.items[record->track];
    if (record->event == EVENT_STUCK && line->placed) {
        player->anchored = true;
        player->anchor = line->position;
    }
    if (record->event == EVENT_STUCK && player->anchored) {
        record->position = player->anchor;
        record->flags = RECORD_PLACED;
    }
    bool repeated = player->last_event && strcmp(player->last_event, line->event) == 0 &&
                    player->last_event_time == line->time;
    player->last_event = line->event;
    player->last_event_time = line->time;
    return repeated || (record->event == EVENT_STUCK && source->logs_stuck);
}

// Stuck lines and deaths are always logged. A log that shows one of these kinds could show them
// all.
static void note_possible(Source *source, const SourceLine *line, uint32_t event)
{
    const uint32_t rounds = 1U << EVENT_ROUND_START | 1U << EVENT_ROUND_END;
    uint32_t seen = event < KNOWN_EVENT_COUNT ? 1U << event : 0;
    source->possible_events |= seen & rounds ? rounds : seen;
    if (line->shows_paths)
        source->possible_events |= 1U << EVENT_FELL_OFF | 1U << EVENT_FAIL_STUCK;
}

static Slice keep_text(Feed *feed, const Text *text)
{
    return arena_copy(&feed->scratch, (Slice){text->bytes, text->length});
}

static const Slice *make_fields(Source *source, const SourceLine *line, const Record *record)
{
    Feed *feed = source->feed;
    Slice *fields = feed_fields(feed, FIELD_COUNT);
    fields[DETAIL] = line->text;
    if (record->event == EVENT_DEATH && line->killer.name.length) {
        uint32_t killer = find_track(source, &line->killer);
        fields[DETAIL] = feed->match.tracks.texts.items[killer];
    } else if (record->event == EVENT_DEATH) {
        fields[DETAIL] = slice_of("world");
    }
    fields[DURATION] = line->duration;
    fields[WEAPON] = line->weapon;
    fields[CUSTOM_KILL] = line->custom_kill;
    memcpy(&fields[GOAL_X], line->goal, sizeof line->goal);
    if (record->track != NO_TRACK) {
        Player *player = &source->players.items[record->track];
        if (record->event == EVENT_SPAWN)
            set_text(&player->class, line->text);
        fields[TEAM] = keep_text(feed, &player->team);
        fields[CLASS] = keep_text(feed, &player->class);
        fields[BEHAVIOR] = keep_text(feed, &player->behavior);
    }
    return fields;
}

static void add_record(Source *source, const SourceLine *line)
{
    ensure_match(source);
    Record record = {.time = source->now, .position = line->position, .field_count = FIELD_COUNT};
    record.track = line->player.name.length ? find_track(source, &line->player) : NO_TRACK;
    record.event = line->event ? feed_event(source->feed, slice_of(line->event)) : EVENT_NONE;
    if (line->placed)
        record.flags = line->event ? RECORD_PLACED : RECORD_PLACED | RECORD_SAMPLE;
    note_possible(source, line, record.event);
    if (line->event && is_repeat(source, line, &record))
        return;
    if (record.event == EVENT_MATCH_END || record.event == EVENT_ROUND_START)
        source->game_is_over = record.event == EVENT_MATCH_END;
    record.fields = make_fields(source, line, &record);
    record.time = fmax(record.time, tracker_track(&source->tracker, record.track)->time);
    source->last_clock = line->clock;
    tracker_add(&source->tracker, &record);
}

static void read_player_state(Source *source, const SourceLine *line)
{
    uint32_t track = find_track(source, &line->player);
    Player *player = &source->players.items[track];
    set_text(line->kind == SOURCE_CLASS ? &player->class : &player->behavior, line->text);
}

static void read_line(Source *source, const SourceLine *line)
{
    if (line->kind == SOURCE_TORN ||
        (line->clock == CLOCK_GAME && line->time > LONGEST_GAME_SECONDS)) {
        feed_skip(source->feed, "it is cut short or damaged");
        return;
    }
    if (line->kind == SOURCE_MAP || (line->kind == SOURCE_NEW_FILE && source->map_is_used)) {
        end_match(source);
        feed_set_fact(source->feed, &source->facts, slice_of("map"), line->text);
        source->map_is_used = false;
    }
    if (line->clock != CLOCK_NONE)
        follow_clock(source, line);
    if (line->clock == CLOCK_WALL)
        source->possible_events |= 1U << EVENT_DEATH;
    if (line->kind == SOURCE_EVENT || line->kind == SOURCE_POSITION)
        add_record(source, line);
    else if (line->kind == SOURCE_GOAL)
        add_goal(source, line);
    else if (line->kind == SOURCE_RENAME)
        rename_player(source, line);
    else if (line->kind == SOURCE_CLASS || line->kind == SOURCE_BEHAVIOR)
        read_player_state(source, line);
    else if (line->kind == SOURCE_PRESENCE)
        find_track(source, &line->player);
}

static void read_source(Feed *feed)
{
    Source source = {.feed = feed, .tracker.feed = feed, .possible_events = 1U << EVENT_STUCK};
    ARRAY_RESERVE(source.players, 1);
    feed_remove_colours(feed);
    for (Slice text; feed_next_line(feed, &text);) {
        SourceLine line;
        source_line_parse(text, &line);
        read_line(&source, &line);
        const char *status =
            line.kind == SOURCE_OTHER || line.kind == SOURCE_TORN ? crash_status_of(text) : NULL;
        if (status) {
            ensure_match(&source);
            crash_mark(feed, status);
        }
    }
    end_match(&source);
    // A server writes such files between maps, so they must not stop the reading of its folder.
    if (!feed->file.matches && !feed->file.skipped_lines)
        feed->file.refusal =
            "nobody plays in this server log" HINT "give the log of a map that was played";
    tracker_finish(&source.tracker);
    facts_free(&source.facts);
    ARRAY_FREE(source.players);
    ARRAY_FREE(source.renamed_tracks);
}

static bool recognises_source(Slice head, const LogDialects *dialects)
{
    (void)dialects;
    while (head.length) {
        SourceLine line;
        Slice text = slice_cut_line(&head);
        source_line_parse(scan_begins(text, "\033") ? colours_trim(text) : text, &line);
        if (line.clock != CLOCK_NONE || line.shows_paths)
            return true;
    }
    return false;
}

const LogFormat SOURCE_FORMAT = {"source", true, recognises_source, read_source};
