#include "study/replay/approaches.h"

#include "core/files.h"
#include "core/number.h"

#include <ctype.h>
#include <sys/stat.h>

static const double LEAD_SECONDS = 12;    // kept before an episode
static const double SETTLING_SECONDS = 3; // and into it
static const double STEP_SECONDS = 0.05;  // the least between kept samples
static const float FASTEST_TRAVEL = 2000; // u/s; anything faster is a teleport or a new life
static const float PASSING_RANGE = 96;    // u from the spot's centre
static const float CLEAR_RANGE = 256;     // u; a passage begins and ends this far out

enum { MOST_APPROACHES = 12, MOST_PASSAGES = 256, MOST_FILES_FOR_PASSAGES = 24 };

// One track's way past one site.
typedef struct {
    bool seen, passing;
    TrackSample last;
    NavVec from;
} Passer;

typedef struct {
    Site *site;
    const Match *match;
    ARRAY(Passer) passers; // by track
} Watcher;

typedef struct {
    Site *sites;
    size_t site_count;
    bool seeks_passages; // else approaches
    const MatchInfo *info;
    ARRAY(Watcher) watchers; // of the match being read
} Reading;

Slice record_field(const MatchInfo *info, const Record *record, const char *name)
{
    uint32_t column = names_find(&info->columns, slice_of(name));
    return column < record->field_count ? record->fields[column] : (Slice){0};
}

static bool mentions_cover(Slice behavior)
{
    char *lower = mem_substring(behavior.length ? behavior.start : "", behavior.length);
    for (char *letter = lower; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    bool found = strstr(lower, "cover") != NULL;
    free(lower);
    return found;
}

bool record_goal(const MatchInfo *info, const Record *record, NavVec *game)
{
    static const char *const AXES[] = {"goal_x", "goal_y", "goal_z"};
    double goal[3];
    for (size_t i = 0; i < COUNT_OF(AXES); i++)
        if (!number_parse(record_field(info, record, AXES[i]), &goal[i]))
            return false;
    return position_from_axes(goal, game);
}

static void note_state(Approach *approach, const MatchInfo *info, const Record *record)
{
    NavVec goal;
    if (record_goal(info, record, &goal)) {
        approach->has_goal = true;
        approach->goal = frame_in(&approach->match->frame, goal);
        approach->seeks_cover = mentions_cover(record_field(info, record, "behavior"));
    }
    Slice class_name = record_field(info, record, "class");
    if (class_name.length) {
        free(approach->class_name);
        approach->class_name = mem_substring(class_name.start, class_name.length);
    }
}

// Early Argus logs give no goals, but a stall is followed by the waypoint that the bot aimed at.
static void note_stall_node(Approach *approach, const MatchInfo *info, const Record *record)
{
    if (approach->has_goal || record->time < approach->episode->start ||
        record->event != names_find(&info->events, slice_of("stallnode")))
        return;
    Slice quoted = record_field(info, record, "detail");
    double node[3];
    NavVec game;
    if (!slice_skip(&quoted, "'") ||
        !number_parse_list(slice_trim(slice_cut(&quoted, '\'')), node, COUNT_OF(node)) ||
        !position_from_axes(node, &game))
        return;
    approach->has_goal = true;
    approach->goal = frame_in(&approach->match->frame, game);
}

static bool is_a_leap(TrackSample from, TrackSample to)
{
    return nav_distance(from.position, to.position) >
           FASTEST_TRAVEL * fmax(to.time - from.time, STEP_SECONDS);
}

static bool begins_a_life(const Record *record)
{
    return record->event == EVENT_SPAWN || record->event == EVENT_DEATH;
}

static void follow_approach(Approach *approach, const MatchInfo *info, const Record *record)
{
    const Episode *episode = approach->episode;
    if (record->time < episode->start - LEAD_SECONDS ||
        record->time > fmin(episode->end, episode->start + SETTLING_SECONDS))
        return;
    TrackSample step = {record->time, frame_in(&approach->match->frame, record->position)};
    bool placed = record->flags & RECORD_PLACED;
    // A bot that is trapped kills itself in the same instant.
    bool is_own_end = record->event == EVENT_DEATH && record->time == episode->start;
    if (record->time <= episode->start && !is_own_end &&
        (begins_a_life(record) ||
         (placed && approach->steps.count && is_a_leap(ARRAY_LAST(approach->steps), step)))) {
        approach->steps.count = 0;
        approach->has_goal = false;
    }
    // A silent episode can begin a little before the bot takes up the goal that holds it there.
    note_state(approach, info, record);
    note_stall_node(approach, info, record);
    if (placed && record->event != EVENT_DEATH &&
        (!approach->steps.count || step.time - ARRAY_LAST(approach->steps).time >= STEP_SECONDS))
        ARRAY_PUSH(approach->steps, step);
}

// A bot that went back the way it came did not get by.
static void end_passage(Site *site, Passer *passer)
{
    NavVec to = passer->last.position;
    if (passer->passing && !focus_holds(&site->focus, to) && site->passages.count < MOST_PASSAGES &&
        nav_distance(passer->from, to) > nav_distance(passer->from, site->focus.center))
        ARRAY_PUSH(site->passages, (Passage){passer->from, to});
    passer->passing = false;
}

static void follow_passer(Watcher *watcher, const Record *record)
{
    while (watcher->passers.count <= record->track)
        ARRAY_PUSH(watcher->passers, (Passer){0});
    Passer *passer = &watcher->passers.items[record->track];
    NavVec center = watcher->site->focus.center;
    TrackSample step = {record->time, frame_in(&watcher->match->frame, record->position)};
    bool sampled = record->flags & RECORD_SAMPLE;
    if (begins_a_life(record) || (sampled && passer->seen && is_a_leap(passer->last, step))) {
        if (record->event != EVENT_DEATH)
            end_passage(watcher->site, passer);
        *passer = (Passer){0};
    }
    if (!sampled || record->event == EVENT_DEATH)
        return;
    if (!passer->seen)
        *passer = (Passer){true, false, step, step.position};
    passer->passing |=
        nav_distance_to_segment(center, passer->last.position, step.position) < PASSING_RANGE;
    passer->last = step;
    if (nav_distance_across(step.position, center) >= CLEAR_RANGE) {
        end_passage(watcher->site, passer);
        passer->from = step.position;
    }
}

static bool take_records(void *context, const Record *records, size_t count, Error *error)
{
    (void)error;
    Reading *reading = context;
    ARRAY_EACH(Watcher, watcher, reading->watchers) {
        for (const Record *record = records; record < records + count; record++) {
            if (record->track == NO_TRACK)
                continue;
            if (reading->seeks_passages) {
                follow_passer(watcher, record);
                continue;
            }
            ARRAY_EACH(Approach, approach, watcher->site->approaches)
                if (approach->match == watcher->match && approach->episode->track == record->track)
                    follow_approach(approach, reading->info, record);
        }
    }
    return true;
}

static bool begin_match(void *context, const MatchInfo *info, Error *error)
{
    (void)error;
    Reading *reading = context;
    reading->info = info;
    for (Site *site = reading->sites; site < reading->sites + reading->site_count; site++)
        ARRAY_EACH(const Match *, match, site->matches)
            if ((*match)->line == info->line && strcmp((*match)->path, info->path) == 0)
                ARRAY_PUSH(reading->watchers, (Watcher){site, *match, {0}});
    return true;
}

static void release_watchers(Reading *reading)
{
    ARRAY_EACH(Watcher, watcher, reading->watchers) {
        ARRAY_EACH(Passer, passer, watcher->passers)
            end_passage(watcher->site, passer);
        ARRAY_FREE(watcher->passers);
    }
    ARRAY_FREE(reading->watchers);
}

static bool end_match(void *context, const MatchInfo *info, Error *error)
{
    (void)info, (void)error;
    release_watchers(context);
    return true;
}

static bool end_file(void *context, const LogFile *file, Error *error)
{
    (void)context, (void)file, (void)error;
    return true;
}

// A member of an archive is named "archive/member".
void add_log_file_of(Strings *files, const Match *match)
{
    char *path = mem_string(match->path);
    for (char *slash; !path_exists(path) && (slash = strrchr(path, '/'));)
        *slash = '\0';
    struct stat status;
    if (!match->is_export && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        strings_find(files, path) == files->count)
        strings_add(files, path);
    free(path);
}

// Spread evenly over all the episodes at the spot.
static void choose_approaches(Site *site, Strings *files)
{
    ARRAY(Approach) all = {0};
    ARRAY_EACH(const Match *, match, site->matches)
        ARRAY_EACH(const Episode, episode, (*match)->episodes)
            if (episode->placed &&
                focus_holds(&site->focus, frame_in(&(*match)->frame, episode->position)))
                ARRAY_PUSH(all, (Approach){.match = *match, .episode = episode});
    site->episode_count = all.count;
    size_t kept = all.count < MOST_APPROACHES ? all.count : MOST_APPROACHES;
    for (size_t i = 0; i < kept; i++) {
        ARRAY_PUSH(site->approaches, all.items[i * all.count / kept]);
        add_log_file_of(files, ARRAY_LAST(site->approaches).match);
    }
    ARRAY_FREE(all);
}

static void choose_files_for_passages(Site *site, Strings *files)
{
    bool needed = false;
    ARRAY_EACH(const Approach, approach, site->approaches)
        needed |= approach->steps.count && !approach->has_goal;
    for (size_t i = 0; needed && i < site->matches.count && i < MOST_FILES_FOR_PASSAGES; i++)
        add_log_file_of(files, site->matches.items[i]);
}

bool sites_read(Site *sites, size_t count, const LogOptions *options, Error *error)
{
    bool ok = true;
    for (int round = 0; ok && round < 2; round++) {
        Reading reading = {sites, count, .seeks_passages = round == 1};
        Sink sink = {&reading, begin_match, take_records, end_match, end_file};
        Strings files = {0};
        for (size_t i = 0; i < count; i++)
            (reading.seeks_passages ? choose_files_for_passages : choose_approaches)(&sites[i],
                                                                                     &files);
        for (size_t i = 0; ok && i < files.count; i++)
            ok = log_read(files.items[i], options, &sink, error);
        release_watchers(&reading);
        strings_free(&files);
    }
    return ok;
}

void site_free(Site *site)
{
    ARRAY_EACH(Approach, approach, site->approaches) {
        ARRAY_FREE(approach->steps);
        free(approach->class_name);
    }
    ARRAY_FREE(site->approaches);
    ARRAY_FREE(site->passages);
    ARRAY_FREE(site->matches);
}
