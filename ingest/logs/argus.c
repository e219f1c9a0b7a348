// Logs of the Quake bot Argus: ARGLOG samples and ARGEVT events among the console's other lines.
#include "core/number.h"
#include "ingest/logs/format.h"
#include "ingest/logs/scan.h"

#define ORIGIN_HEIGHT_U 24.0f

enum { TAG_BYTES = 7, CHAT_MARK = 1, MOST_GOALS = 50000 };

enum { DETAIL, SPEED, YAW, ROUTE_MODE, HEALTH, FRAGS, GOAL_X, GOAL_Y, GOAL_Z, FIELD_COUNT };

static const char *const FIELD_NAMES[FIELD_COUNT] = {
    "detail", "spd", "yaw", "route_mode", "hp", "frags", "goal_x", "goal_y", "goal_z"};

// Only needed to find where an unknown name ends: any verb is counted.
static const char VERBS[] =
    "spawned respawn death stall stallnode route routefail trapped abandon goal grab plan hazard "
    "jump rjump swim lift train board door engage pursue retreat weapon blocked";

static const char OBSERVERS[] = "labprobe labcamera unconnected";

typedef enum { TAG_NONE, TAG_SAMPLE, TAG_EVENT } Tag;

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

static Tag take_tag(Slice *text)
{
    if (slice_skip(text, "ARGLOG ") || slice_skip(text, "BOTLOG "))
        return TAG_SAMPLE;
    return slice_skip(text, "ARGEVT ") || slice_skip(text, "BOTEVT ") ? TAG_EVENT : TAG_NONE;
}

// Moves to the last tag, if there is one: a torn line or a time stamp may come before it.
static Tag take_last_tag(Slice *text)
{
    for (size_t end = text->length; end >= TAG_BYTES; end--) {
        if (text->start[end - 1] != ' ')
            continue;
        Slice rest = scan_after(*text, end - TAG_BYTES);
        Tag tag = take_tag(&rest);
        if (tag != TAG_NONE) {
            *text = rest;
            return tag;
        }
    }
    return TAG_NONE;
}

// Takes "x y z'", which follows an opening quote.
static bool take_vector(Slice *text, Slice words[3], NavVec *vector)
{
    Slice inside;
    if (!scan_until(text, "'", &inside))
        return false;
    double axes[3];
    for (size_t i = 0; i < 3; i++) {
        words[i] = scan_word(&inside);
        if (!number_parse(words[i], &axes[i]) || fabs(axes[i]) > LARGEST_COORDINATE)
            return false;
    }
    *vector = (NavVec){(float)axes[0], (float)axes[1], (float)axes[2]};
    return !scan_word(&inside).length;
}

static void begin_match(Argus *argus)
{
    Feed *feed = argus->feed;
    feed_begin_match(feed, &argus->facts);
    feed->match.frame_known = true;
    feed->match.origin_height = ORIGIN_HEIGHT_U;
    feed->match.unlogged_events = 1U << EVENT_FAIL_STUCK | 1U << EVENT_FELL_OFF |
                                  1U << EVENT_ROUND_START | 1U << EVENT_ROUND_LIVE |
                                  1U << EVENT_ROUND_END | 1U << EVENT_MATCH_END;
    feed->match.mesh_areas = argus->mesh_areas;
    feed->match.mesh_links = argus->mesh_links;
    for (size_t i = 0; i < FIELD_COUNT; i++)
        feed_column(feed, slice_of(FIELD_NAMES[i]));
    argus->tracks.count = 0;
    argus->latest_time = 0;
    argus->longest_name_bytes = 0;
    names_free(&argus->goals);
}

static uint32_t known_track(const Argus *argus, Slice name)
{
    return argus->feed->in_match ? names_find(&argus->feed->match.tracks, name) : NO_NAME;
}

static uint32_t add_track(Argus *argus, Slice name)
{
    if (!argus->feed->in_match)
        begin_match(argus);
    TrackKind kind = scan_is_one_of(name, OBSERVERS) ? TRACK_OBSERVER : TRACK_HUMAN;
    uint32_t track = feed_track(argus->feed, name, kind);
    if (track == argus->tracks.count)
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

// A name may hold anything, so it ends only at " t <number> pos '".
static bool take_name_and_time(Slice *text, Slice *name, double *time)
{
    Slice rest = *text, before;
    while (scan_until(&rest, " t", &before)) {
        Slice after = rest;
        if (scan_begins(after, " ") && number_parse(scan_word(&after), time) &&
            slice_skip(&after, " pos '")) {
            *name = (Slice){text->start, (size_t)(before.start + before.length - text->start)};
            *text = after;
            return name->length > 0;
        }
    }
    return false;
}

static size_t field_of_key(Slice key)
{
    return slice_is(key, "spd")    ? SPEED
           : slice_is(key, "yaw")  ? YAW
           : slice_is(key, "mode") ? ROUTE_MODE
           : slice_is(key, "hp")   ? HEALTH
           : slice_is(key, "frg")  ? FRAGS
                                   : FIELD_COUNT;
}

// Gives the number of "key value" pairs, or 0 when the text is anything else.
static size_t read_keys(Slice text, Slice *fields)
{
    size_t count = 0;
    for (Slice key; (key = scan_word(&text)).length; count++) {
        Slice value = scan_word(&text);
        if (!value.length || !is_digit(value.start[value.length - 1]))
            return 0;
        size_t field = field_of_key(key);
        if (field < FIELD_COUNT)
            fields[field] = value;
    }
    return count;
}

static bool holds_tag(Slice text)
{
    return take_last_tag(&text) != TAG_NONE;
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
    Slice name, axes[3], *fields = feed_fields(argus->feed, FIELD_COUNT);
    Record record = {
        .fields = fields, .field_count = FIELD_COUNT, .flags = RECORD_PLACED | RECORD_SAMPLE};
    if (!take_name_and_time(&text, &name, &record.time) ||
        !take_vector(&text, axes, &record.position))
        return false;
    size_t keys = read_keys(text, fields);
    record.track = known_track(argus, name);
    if (!keys || (record.track == NO_NAME && holds_tag(name)))
        return false;
    if (record.track == NO_NAME)
        record.track = add_track(argus, name);
    else if (argus->feed->line_unended && keys < argus->tracks.items[record.track].sample_keys)
        return false;
    else if (record.time < argus->tracks.items[record.track].sample_time)
        record.track = restart_match(argus, name, record.track);

    Track *track = &argus->tracks.items[record.track];
    track->sample_time = record.time;
    track->sample_keys = keys;
    memcpy(&fields[GOAL_X], track->goal, sizeof track->goal);
    if (record.time > argus->latest_time)
        argus->latest_time = record.time;
    add_record(argus, &record);
    return true;
}

// A name may hold spaces and even a verb: take the longest known one, else up to the first verb.
static Slice find_event_name(const Argus *argus, Slice text)
{
    Slice spawned = text;
    if (scan_drop_suffix(&spawned, " spawned"))
        return spawned;
    size_t longest =
        argus->longest_name_bytes < text.length ? argus->longest_name_bytes + 1 : text.length;
    while (longest--) {
        Slice name = {text.start, longest};
        if (text.start[longest] == ' ' && known_track(argus, name) != NO_NAME)
            return name;
    }
    Slice rest = text;
    for (scan_word(&rest); rest.length;) {
        Slice name = {text.start, text.length - rest.length};
        if (scan_is_one_of(scan_word(&rest), VERBS))
            return name;
    }
    return (Slice){0};
}

static bool is_verb_shaped(Slice verb)
{
    for (size_t i = 0; i < verb.length; i++) {
        char byte = verb.start[i];
        if (!(byte >= 'a' && byte <= 'z') && !is_digit(byte) && byte != '_')
            return false;
    }
    return verb.length > 0;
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
        !take_vector(&arguments, axes, &record->position))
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
    Slice goal = fields[DETAIL], before;
    NavVec unused;
    if (!scan_until(&goal, " goal '", &before) || goal.length > LONGEST_NAME_BYTES ||
        names_count(&argus->goals) >= MOST_GOALS)
        return;
    uint32_t id = names_intern(&argus->goals, goal);
    Slice kept = argus->goals.texts.items[id], axes[3];
    if (!take_vector(&kept, axes, &unused))
        return;
    memcpy(track->goal, axes, sizeof axes);
    memcpy(&fields[GOAL_X], axes, sizeof axes);
    fields[DETAIL] = before;
}

static bool ends_route(Slice verb, uint32_t event)
{
    return event == EVENT_SPAWN || event == EVENT_NO_PATH || slice_is(verb, "route") ||
           slice_is(verb, "goal") || slice_is(verb, "abandon");
}

static bool read_event(Argus *argus, Slice text)
{
    Feed *feed = argus->feed;
    Slice name = find_event_name(argus, text), arguments = scan_after(text, name.length);
    Slice verb = scan_word(&arguments), detail = slice_trim(arguments);
    if (!name.length || !is_verb_shaped(verb) || holds_tag(text) ||
        (feed->line_unended && !scan_is_one_of(verb, VERBS)))
        return false;
    Record record = {0};
    if (slice_is(verb, "death")) {
        if (!detail.length) // older versions log each death twice, bare first
            return true;
        if (!read_death(arguments, &detail, &record))
            return false;
    }
    record.track = known_track(argus, name);
    if (record.track == NO_NAME)
        record.track = add_track(argus, name);
    record.time = argus->latest_time;
    record.event = event_of_verb(feed, verb);
    TrackKind *kind = &feed->match.track_kinds.items[record.track];
    if (record.event == EVENT_SPAWN && *kind == TRACK_HUMAN)
        *kind = TRACK_BOT;

    bool is_route = slice_is(verb, "route");
    record.field_count = is_route ? FIELD_COUNT : DETAIL + 1;
    Slice *fields = feed_fields(feed, record.field_count);
    record.fields = fields;
    fields[DETAIL] = detail;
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

static bool read_tagged(Argus *argus, Tag tag, Slice text)
{
    return tag == TAG_SAMPLE ? read_sample(argus, text) : read_event(argus, text);
}

static void read_line(Argus *argus, Slice line)
{
    Tag tag = take_tag(&line);
    if (tag != TAG_NONE) {
        if (read_tagged(argus, tag, line))
            return;
        feed_skip(argus->feed, "its %s is cut short or damaged",
                  tag == TAG_SAMPLE ? "sample" : "event");
    } else if (!line.length || line.start[0] == CHAT_MARK) {
        return;
    }
    Tag later = take_last_tag(&line);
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
        if (take_last_tag(&line) == TAG_SAMPLE && take_name_and_time(&line, &name, &time))
            return true;
    }
    return false;
}

const LogFormat ARGUS_FORMAT = {"argus", true, recognises_argus, read_argus};
