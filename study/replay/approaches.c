#include "study/replay/approaches.h"

#include "core/number.h"

#include <strings.h>

static const double LEAD_SECONDS = 12;    // kept before an episode
static const double SETTLING_SECONDS = 3; // and into it
static const double STEP_SECONDS = 0.05;  // the least between kept samples
static const float FASTEST_TRAVEL = 2000; // u/s; anything faster is a teleport or a new life
static const float PASSING_RANGE = 96;    // u from the spot's centre
static const float CLEAR_RANGE = 256;     // u; a passage begins and ends this far out

enum { MOST_APPROACHES = 12, MOST_PASSAGES = 256, MOST_MATCHES_FOR_PASSAGES = 24 };

// One track's way past one site.
typedef struct {
    bool seen, passing;
    TrackSample last;
    NavVec from;
} Passer;

typedef struct {
    Site *site;
    ARRAY(Passer) passers; // by track
} Watcher;

typedef struct {
    Site *sites;
    size_t site_count;
    bool second_round;       // for passages and incidents, which depend on the approaches
    const Match *match;      // being read
    ARRAY(Watcher) watchers; // of that match
} Reading;

static bool mentions_cover(Slice behavior)
{
    for (size_t i = 0; i + strlen("cover") <= behavior.length; i++)
        if (strncasecmp(behavior.start + i, "cover", strlen("cover")) == 0)
            return true;
    return false;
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

static void follow_passer(Watcher *watcher, const Frame *frame, const Record *record)
{
    while (watcher->passers.count <= record->track)
        ARRAY_PUSH(watcher->passers, (Passer){0});
    Passer *passer = &watcher->passers.items[record->track];
    NavVec center = watcher->site->focus.center;
    TrackSample step = {record->time, frame_in(frame, record->position)};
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

static void release_watchers(Reading *reading)
{
    ARRAY_EACH(Watcher, watcher, reading->watchers) {
        ARRAY_EACH(Passer, passer, watcher->passers)
            end_passage(watcher->site, passer);
        ARRAY_FREE(watcher->passers);
    }
    ARRAY_FREE(reading->watchers);
}

static void take_record(void *context, const Match *match, const MatchInfo *info,
                        const Record *record)
{
    Reading *reading = context;
    if (match != reading->match) {
        release_watchers(reading);
        reading->match = match;
        for (Site *site = reading->sites; site < reading->sites + reading->site_count; site++)
            ARRAY_EACH(const Match *, known, site->matches)
                if (*known == match)
                    ARRAY_PUSH(reading->watchers, (Watcher){site, {0}});
    }
    ARRAY_EACH(Watcher, watcher, reading->watchers) {
        if (reading->second_round && watcher->site->is_crowd)
            incidents_take_record(&watcher->site->incidents, match, info, record);
        else if (reading->second_round && record->track != NO_TRACK)
            follow_passer(watcher, &match->frame, record);
        ARRAY_EACH(Approach, approach, watcher->site->approaches)
            if (!reading->second_round && approach->match == match &&
                approach->episode->track == record->track)
                follow_approach(approach, info, record);
    }
}

// Spread evenly over all the episodes at the spot.
static void choose_approaches(Site *site, MatchList *wanted)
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
        ARRAY_PUSH(*wanted, ARRAY_LAST(site->approaches).match);
    }
    ARRAY_FREE(all);
}

static void plan_second_round(Site *site, MatchList *wanted)
{
    bool needed = false;
    ARRAY_EACH(const Approach, approach, site->approaches) {
        needed |= approach->steps.count && !approach->has_goal && !site->is_crowd;
        if (approach->steps.count && site->is_crowd) {
            incidents_add(&site->incidents, approach->match, approach->episode,
                          approach->steps.items[0].time);
            ARRAY_PUSH(*wanted, approach->match);
        }
    }
    for (size_t i = 0; needed && i < site->matches.count && i < MOST_MATCHES_FOR_PASSAGES; i++)
        ARRAY_PUSH(*wanted, site->matches.items[i]);
}

bool sites_read(Site *sites, size_t count, const LogOptions *options, Error *error)
{
    bool ok = true;
    for (int round = 0; ok && round < 2; round++) {
        Reading reading = {sites, count, .second_round = round == 1};
        MatchList wanted = {0};
        for (size_t i = 0; i < count; i++)
            (reading.second_round ? plan_second_round : choose_approaches)(&sites[i], &wanted);
        ok = matches_reread(&wanted, options, take_record, &reading, error);
        release_watchers(&reading);
        ARRAY_FREE(wanted);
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
    incidents_free(&site->incidents);
}
