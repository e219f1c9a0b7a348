// Logs of the Quake bot Argus: ARGLOG samples and ARGEVT events among the console's other lines.
#include "core/number.h"
#include "core/scan.h"
#include "ingest/logs/crash.h"
#include "ingest/logs/format.h"
#include "ingest/logs/formats/argus_line.h"

enum { CHAT_MARK = 1, MOST_GOALS = 50000 };
enum { FEW_TRACKS = 8 }; // comparing that many names is quicker than hashing one

static const char *const FIELD_NAMES[ARGUS_FIELD_COUNT] = {
    "detail", "spd", "yaw", "route_mode", "hp", "frags", "goal_x", "goal_y", "goal_z"};

static const char OBSERVERS[] = "labprobe labcamera unconnected";

typedef struct {
    double sample_time, record_time; // s, of its latest
    size_t sample_keys;              // how many its latest sample had
    Slice goal[3];
} Track;

typedef struct {
    Feed *feed;
    Facts facts;
    uint32_t mesh_areas, mesh_links;
    double latest_time; // s
    ARRAY(Track) tracks;
    size_t longest_name_bytes;
    Names goals; // owns the text of the tracks' goals
} Argus;

static void begin_match(Argus *argus)
{
    Feed *feed = argus->feed;
    feed_begin_match(feed, &argus->facts);
    feed->match.unlogged_events = 1U << EVENT_FAIL_STUCK | 1U << EVENT_FELL_OFF |
                                  1U << EVENT_ROUND_START | 1U << EVENT_ROUND_LIVE |
                                  1U << EVENT_ROUND_END | 1U << EVENT_MATCH_END;
    feed->match.mesh_areas = argus->mesh_areas;
    feed->match.mesh_links = argus->mesh_links;
    for (size_t i = 0; i < ARGUS_FIELD_COUNT; i++)
        feed_column(feed, slice_of(FIELD_NAMES[i]));
    argus->tracks.count = 0;
    argus->latest_time = 0;
    argus->longest_name_bytes = 0;
    names_free(&argus->goals);
}

static uint32_t known_track(const Argus *argus, Slice name)
{
    const Names *names = &argus->feed->match.tracks;
    if (!argus->feed->in_match)
        return NO_NAME;
    if (argus->tracks.count > FEW_TRACKS)
        return names_find(names, name);
    for (uint32_t track = 0; track < argus->tracks.count; track++) {
        if (slice_equal(names->texts.items[track], name))
            return track;
    }
    return NO_NAME;
}

static uint32_t add_track(Argus *argus, Slice name)
{
    if (!argus->feed->in_match)
        begin_match(argus);
    TrackKind kind = scan_is_one_of(name, OBSERVERS) ? TRACK_OBSERVER : TRACK_HUMAN;
    uint32_t track = feed_track(argus->feed, name, kind);
    if (track >= argus->tracks.count)
        ARRAY_PUSH(argus->tracks, (Track){.sample_time = -INFINITY, .record_time = -INFINITY});
    if (name.length > argus->longest_name_bytes)
        argus->longest_name_bytes = name.length;
    return track;
}

static void add_record(Argus *argus, Record *record)
{
    Track *track = &argus->tracks.items[record->track];
    if (record->time < track->record_time)
        record->time = track->record_time;
    track->record_time = record->time;
    feed_add(argus->feed, record);
}

// A level that restarts unannounced has the same bots, though they need not spawn again.
static uint32_t restart_match(Argus *argus, Slice name, uint32_t track)
{
    TrackKind kind = argus->feed->match.track_kinds.items[track];
    Names bots = {0};
    const MatchInfo *match = &argus->feed->match;
    for (uint32_t id = 0; id < names_count(&match->tracks); id++) {
        if (match->track_kinds.items[id] == TRACK_BOT)
            names_intern(&bots, match->tracks.texts.items[id]);
    }
    begin_match(argus);
    ARRAY_EACH(const Slice, bot, bots.texts) {
        uint32_t id = add_track(argus, *bot);
        match->track_kinds.items[id] = TRACK_BOT;
    }
    names_free(&bots);
    track = add_track(argus, name);
    match->track_kinds.items[track] = kind;
    return track;
}

static bool read_sample(Argus *argus, Slice text)
{
    Slice name, axes[3], *fields = feed_fields(argus->feed, ARGUS_FIELD_COUNT);
    Record record = {
        .fields = fields, .field_count = ARGUS_FIELD_COUNT, .flags = RECORD_PLACED | RECORD_SAMPLE};
    if (!argus_take_name_and_time(&text, &name, &record.time) ||
        !argus_take_vector(&text, axes, &record.position))
        return false;
    size_t keys = argus_read_keys(text, fields);
    record.track = known_track(argus, name);
    if (!keys || (record.track == NO_NAME && argus_holds_tag(name)))
        return false;
    if (record.track >= argus->tracks.count)
        record.track = add_track(argus, name);
    else if (argus->feed->line_unended && keys < argus->tracks.items[record.track].sample_keys)
        return false;
    else if (record.time < argus->tracks.items[record.track].sample_time)
        record.track = restart_match(argus, name, record.track);

    Track *track = &argus->tracks.items[record.track];
    track->sample_time = record.time;
    track->sample_keys = keys;
    memcpy(&fields[ARGUS_GOAL_X], track->goal, sizeof track->goal);
    if (record.time > argus->latest_time)
        argus->latest_time = record.time;
    add_record(argus, &record);
    return true;
}

// A name may hold spaces and even a verb: take the longest known one, else up to the first verb.
static Slice find_event_name(const Argus *argus, Slice text, uint32_t *track)
{
    Slice spawned = text;
    *track = NO_NAME;
    if (scan_drop_suffix(&spawned, " spawned"))
        return spawned;
    size_t longest =
        argus->longest_name_bytes < text.length ? argus->longest_name_bytes + 1 : text.length;
    while (longest--) {
        Slice name = {text.start, longest};
        if (text.start[longest] == ' ' && (*track = known_track(argus, name)) != NO_NAME)
            return name;
    }
    Slice rest = text;
    for (scan_word(&rest); rest.length;) {
        Slice name = {text.start, text.length - rest.length};
        if (argus_knows_verb(scan_word(&rest)))
            return name;
    }
    return (Slice){0};
}

static uint32_t event_of_verb(Feed *feed, Slice verb)
{
    return slice_is(verb, "stall")                                  ? EVENT_STUCK
           : slice_is(verb, "routefail")                            ? EVENT_NO_PATH
           : slice_is(verb, "spawned") || slice_is(verb, "respawn") ? EVENT_SPAWN
                                                                    : feed_event(feed, verb);
}

// The arguments are "<killer> pos '<x y z>'".
static bool read_death(Slice arguments, Slice *killer, Record *record)
{
    Slice axes[3];
    if (!scan_until(&arguments, " pos '", killer) ||
        !argus_take_vector(&arguments, axes, &record->position))
        return false;
    *killer = slice_trim(*killer);
    if (!killer->length)
        *killer = slice_of("world");
    record->flags = RECORD_PLACED;
    return true;
}

// The arguments are "<hops>", then in later versions "start '<x y z>' goal '<x y z>'".
static void read_route_goal(Argus *argus, Track *track, Slice *fields)
{
    Slice goal = fields[ARGUS_DETAIL], before;
    NavVec unused;
    if (!scan_until(&goal, " goal '", &before) || goal.length > LONGEST_NAME_BYTES ||
        names_count(&argus->goals) >= MOST_GOALS)
        return;
    uint32_t id = names_intern(&argus->goals, goal);
    Slice kept = argus->goals.texts.items[id], axes[3];
    if (!argus_take_vector(&kept, axes, &unused))
        return;
    memcpy(track->goal, axes, sizeof axes);
    memcpy(&fields[ARGUS_GOAL_X], axes, sizeof axes);
    fields[ARGUS_DETAIL] = before;
}

static bool ends_route(Slice verb, uint32_t event)
{
    return event == EVENT_SPAWN || event == EVENT_NO_PATH || slice_is(verb, "route") ||
           slice_is(verb, "goal") || slice_is(verb, "abandon");
}

static bool read_event(Argus *argus, Slice text)
{
    Feed *feed = argus->feed;
    Record record = {0};
    Slice name = find_event_name(argus, text, &record.track),
          arguments = scan_after(text, name.length);
    Slice verb = scan_word(&arguments), detail = slice_trim(arguments);
    if (!name.length || !argus_could_be_verb(verb) ||
        argus_holds_tag(record.track == NO_NAME ? text : arguments) ||
        (feed->line_unended && !argus_knows_verb(verb)))
        return false;
    if (slice_is(verb, "death")) {
        if (!detail.length) // older versions log each death twice, bare first
            return true;
        if (!read_death(arguments, &detail, &record))
            return false;
    }
    if (record.track == NO_NAME)
        record.track = add_track(argus, name);
    record.time = argus->latest_time;
    record.event = event_of_verb(feed, verb);
    TrackKind *kind = &feed->match.track_kinds.items[record.track];
    if (record.event == EVENT_SPAWN && *kind == TRACK_HUMAN)
        *kind = TRACK_BOT;

    bool is_route = slice_is(verb, "route");
    record.field_count = is_route ? ARGUS_FIELD_COUNT : ARGUS_DETAIL + 1;
    Slice *fields = feed_fields(feed, record.field_count);
    record.fields = fields;
    fields[ARGUS_DETAIL] = detail;
    Track *track = &argus->tracks.items[record.track];
    if (ends_route(verb, record.event))
        memset(track->goal, 0, sizeof track->goal);
    if (is_route)
        read_route_goal(argus, track, fields);
    add_record(argus, &record);
    return true;
}

static uint32_t take_count(Slice *text)
{
    double count;
    return number_parse(scan_digits(text), &count) && count <= UINT32_MAX ? (uint32_t)count : 0;
}

// "SpawnServer" only asks for a map; "init on" tells which one loaded.
static void read_level_line(Argus *argus, Slice line)
{
    bool asked = slice_skip(&line, "SpawnServer: ");
    if (asked || slice_skip(&line, "ARGUS init on ") || slice_skip(&line, "BOTLAB init on ")) {
        feed_end_match(argus->feed);
        feed_set_fact(argus->feed, &argus->facts, slice_of("map"), slice_trim(line));
        if (asked)
            argus->mesh_areas = argus->mesh_links = 0;
    } else if (slice_skip(&line, "ARGNAV ")) {
        uint32_t areas = take_count(&line);
        if (!slice_skip(&line, " nodes, "))
            return;
        argus->mesh_areas = areas;
        argus->mesh_links = take_count(&line);
    }
}

static bool read_tagged(Argus *argus, ArgusTag tag, Slice text)
{
    return tag == TAG_SAMPLE ? read_sample(argus, text) : read_event(argus, text);
}

static void read_line(Argus *argus, Slice line)
{
    ArgusTag tag = argus_take_tag(&line);
    if (tag != TAG_NONE) {
        if (read_tagged(argus, tag, line))
            return;
        feed_skip(argus->feed, "its %s is cut short or damaged",
                  tag == TAG_SAMPLE ? "sample" : "event");
    } else if (!line.length || line.start[0] == CHAT_MARK) {
        return;
    }
    const char *status = crash_status_of(line);
    if (status && !argus->feed->in_match)
        begin_match(argus);
    if (status)
        crash_mark(argus->feed, status);
    ArgusTag later = argus_take_last_tag(&line);
    if (later != TAG_NONE) {
        if (!read_tagged(argus, later, line) && tag == TAG_NONE)
            feed_skip(argus->feed, "what follows its tag is cut short or damaged");
        return;
    }
    static const char *const level_marks[] = {"SpawnServer: ", "ARGUS init on ", "BOTLAB init on ",
                                              "ARGNAV "};
    for (size_t i = 0; i < COUNT_OF(level_marks); i++) {
        Slice rest = line, before;
        if (scan_until(&rest, level_marks[i], &before))
            read_level_line(argus, scan_after(line, before.length));
    }
}

static void read_argus(Feed *feed)
{
    Argus argus = {.feed = feed};
    ARRAY_RESERVE(argus.tracks, FEW_TRACKS);
    feed_remove_colours(feed);
    for (Slice line; feed_next_line(feed, &line);)
        read_line(&argus, line);
    feed_end_match(feed);
    facts_free(&argus.facts);
    ARRAY_FREE(argus.tracks);
    names_free(&argus.goals);
}

static bool recognises_argus(Slice head, const LogDialects *dialects)
{
    (void)dialects;
    while (head.length) {
        Slice line = slice_cut_line(&head), name;
        double time;
        if (scan_begins(line, "ARGUS init on ") || scan_begins(line, "BOTLAB init on "))
            return true;
        if (argus_take_last_tag(&line) == TAG_SAMPLE &&
            argus_take_name_and_time(&line, &name, &time))
            return true;
    }
    return false;
}

const LogFormat ARGUS_FORMAT = {"argus", true, recognises_argus, read_argus};
