#include "study/replay/passes.h"

#include "navref/trial/random.h"
#include "stats/passes.h"

static const double LEAD_SECONDS = 12;    // kept before a pass's moment
static const double SETTLING_SECONDS = 3; // and into an episode
static const double STALE_SECONDS = 1;    // after which another bot's place is not known
static const float BESIDE = 64;           // u
static const float SEGMENT_STRIDE = 32;   // u between the places tried from one sample to the next

enum { MOST_FAILED = 24, MOST_CLEAN = 48, LEAST_CLEAN = 4, MOST_MATCHES = 40 };

typedef struct {
    Site *site;
    ARRAY(double) entered; // by track: when its present pass began, or NAN
} Watch;

typedef struct {
    Site *sites;
    size_t site_count;
    Names words;
    const Match *match; // being read
    ARRAY(BotTrack) tracks;
    ARRAY(Watch) watches; // of the sites that want this match
} Reading;

static const Episode *first_episode(const Pass *pass, const Spot *spot, double from, double to)
{
    const Episode *first = NULL;
    for (size_t i = 0; i < spot->episodes; i++) {
        const Episode *episode = spot->members[i].episode;
        if (spot->members[i].match == pass->match && episode->track == pass->track &&
            episode->end >= from && episode->start <= to &&
            (!first || episode->start < first->start))
            first = episode;
    }
    return first;
}

// Returns the row that tells what the bot was after. That is the first to report trouble, since a
// bot may then give up its goal; a silent episode can begin before the bot takes up the goal.
static const TrackRow *read_episode(Pass *pass, const Episode *episode, const BotTrack *track)
{
    double settled = fmin(episode->end, episode->start + SETTLING_SECONDS);
    const TrackRow *telling = track->rows.items;
    pass->moment = episode->start;
    ARRAY_EACH(const TrackRow, row, track->rows) {
        bool has_told =
            pass->trouble && (telling->intent.has_goal || telling->intent.goal_name != NO_NAME);
        if (row->time <= settled && !has_told)
            telling = row;
        if (episode->events && row->time >= episode->start && row->time <= episode->end)
            pass->trouble |= trouble_of_event(row->event);
    }
    if (!pass->trouble)
        pass->trouble = TROUBLE_STUCK | TROUBLE_STILL;
    return telling;
}

static const TrackRow *nearest_row(const BotTrack *track, double since, NavVec center)
{
    const TrackRow *nearest = &ARRAY_LAST(track->rows);
    for (const TrackRow *row = nearest; row-- > track->rows.items && row[1].time >= since;)
        if (nav_distance(row->position, center) < nav_distance(nearest->position, center))
            nearest = row;
    return nearest;
}

static void keep_steps(Pass *pass, const BotTrack *track, double until)
{
    ARRAY_EACH(const TrackRow, row, track->rows) {
        bool is_new = !pass->steps.count || row->event == EVENT_NONE ||
                      nav_distance(row->position, ARRAY_LAST(pass->steps).position) > 0;
        if (row->time >= pass->moment - LEAD_SECONDS && row->time <= until && is_new)
            ARRAY_PUSH(pass->steps, (TrackSample){row->time, row->position});
    }
}

static void keep_lowest_lots(Passes *passes, size_t most, Pass pass)
{
    ARRAY_PUSH(*passes, pass);
    size_t place = passes->count - 1;
    for (; place && passes->items[place - 1].lot > pass.lot; place--)
        passes->items[place] = passes->items[place - 1];
    passes->items[place] = pass;
    if (passes->count > most) {
        ARRAY_FREE(ARRAY_LAST(*passes).steps);
        passes->count--;
    }
}

static const char *keep_word(Site *site, const Names *words, uint32_t word)
{
    if (word == NO_NAME)
        return NULL;
    const char *text = names_text(words, word);
    size_t index = strings_find(&site->words, text);
    if (index == site->words.count)
        strings_add(&site->words, text);
    return site->words.items[index];
}

static void end_pass(const Reading *reading, Watch *watch, uint32_t id)
{
    double entered = watch->entered.items[id];
    if (isnan(entered))
        return;
    watch->entered.items[id] = NAN;
    Site *site = watch->site;
    const Match *match = reading->match;
    const BotTrack *track = &reading->tracks.items[id];
    NavVec center = site->focus.center;
    NavRandom lots = nav_random_stream(match->digest[0] + match->ordinal + id,
                                       (uint64_t)llround(fmod(entered, 1e9) * 1000));
    Pass pass = {match, id, nav_random_bits(&lots), .to = ARRAY_LAST(track->rows).position};

    const Episode *episode =
        first_episode(&pass, site->spot, entered, ARRAY_LAST(track->rows).time);
    const TrackRow *telling =
        episode ? read_episode(&pass, episode, track) : nearest_row(track, entered, center);
    if (!episode)
        pass.moment = telling->time;
    keep_steps(&pass, track,
               episode ? fmin(episode->end, episode->start + SETTLING_SECONDS) : pass.moment);
    if (!pass.steps.count)
        return;
    pass.from = track->rows.items[0].position;
    for (const TrackRow *row = track->rows.items; row->time < entered; row++)
        pass.from = row->position;
    pass.got_by = !focus_holds(&site->focus, pass.to) &&
                  nav_distance(pass.from, pass.to) > nav_distance(pass.from, center);
    // A bot that gave up and went back the way it came may also end far from where it entered.
    if (episode)
        pass.got_by &= nav_distance(pass.from, pass.to) > nav_distance(center, pass.to);
    pass.intent = telling->intent;
    const TrackRow *last = &ARRAY_LAST(track->rows);
    pass.kept_until =
        nav_distance(last->position, center) < PASS_LEAVE_DISTANCE ? last->time : INFINITY;
    for (const TrackRow *row = last; row > telling && row->intent.since > pass.intent.since; row--)
        pass.kept_until = row->time;
    for (const TrackRow *row = last; row > track->rows.items && row->time >= entered; row--)
        if (row->fights)
            pass.kept_until = fmin(pass.kept_until, row->time);
    pass.goal_name = keep_word(site, &reading->words, pass.intent.goal_name);
    pass.class_name = keep_word(site, &reading->words, pass.intent.class_name);
    pass.hurt = telling->hurt;
    pass.crowded = telling->crowded;
    keep_lowest_lots(episode ? &site->failed : &site->clean, episode ? MOST_FAILED : MOST_CLEAN,
                     pass);
}

static void end_match(Reading *reading)
{
    ARRAY_EACH(Watch, watch, reading->watches) {
        for (uint32_t id = 0; id < watch->entered.count; id++)
            end_pass(reading, watch, id);
        ARRAY_FREE(watch->entered);
    }
    ARRAY_EACH(BotTrack, track, reading->tracks)
        ARRAY_FREE(track->rows);
    ARRAY_FREE(reading->watches);
    ARRAY_FREE(reading->tracks);
}

static void begin_match(Reading *reading, const Match *match)
{
    end_match(reading);
    reading->match = match;
    for (Site *site = reading->sites; site < reading->sites + reading->site_count; site++)
        for (size_t i = 0; i < site->matches.count && i < MOST_MATCHES; i++)
            if (site->matches.items[i] == match)
                ARRAY_PUSH(reading->watches, (Watch){.site = site});
}

static bool step_enters(const Focus *focus, NavVec from, NavVec to)
{
    if (nav_distance_to_segment(focus->center, from, to) > PASS_LEAVE_DISTANCE)
        return false;
    int parts = 1 + (int)(nav_distance(from, to) / SEGMENT_STRIDE);
    for (int part = 1; part <= parts; part++)
        if (focus_holds(focus, nav_between(from, to, (float)part / (float)parts)))
            return true;
    return false;
}

static bool has_company(const Reading *reading, const TrackRow *row)
{
    ARRAY_EACH(const BotTrack, other, reading->tracks) {
        const TrackRow *last = other->rows.count ? &ARRAY_LAST(other->rows) : row;
        if (last != row && fabs(row->time - last->time) <= STALE_SECONDS &&
            nav_distance(row->position, last->position) <= BESIDE)
            return true;
    }
    return false;
}

static void follow_passes(Reading *reading, uint32_t id, TrackRow *row)
{
    BotTrack *track = &reading->tracks.items[id];
    NavVec before = track->rows.count > 1 ? row[-1].position : row->position;
    bool is_passing = false;
    ARRAY_EACH(Watch, watch, reading->watches) {
        double *entered = &watch->entered.items[id];
        if (isnan(*entered) && step_enters(&watch->site->focus, before, row->position))
            *entered = row->time;
        if (nav_distance(row->position, watch->site->focus.center) >= PASS_LEAVE_DISTANCE)
            end_pass(reading, watch, id);
        is_passing |= !isnan(*entered);
    }
    if (is_passing)
        row->crowded = has_company(reading, row);
    else
        bot_track_trim(track, row->time - LEAD_SECONDS);
}

static void take_record(void *context, const Match *match, const MatchInfo *info,
                        const Record *record)
{
    Reading *reading = context;
    if (match != reading->match)
        begin_match(reading, match);
    uint32_t id = record->track;
    if (id == NO_TRACK || (info->track_kinds.items[id] != TRACK_BOT && !match->measures_humans))
        return;
    while (reading->tracks.count <= id) {
        ARRAY_PUSH(reading->tracks, (BotTrack){0});
        ARRAY_EACH(Watch, watch, reading->watches)
            ARRAY_PUSH(watch->entered, NAN);
    }
    BotTrack *track = &reading->tracks.items[id];
    if (bot_track_breaks_at(track, &match->frame, record)) {
        ARRAY_EACH(Watch, watch, reading->watches)
            end_pass(reading, watch, id);
        track->rows.count = 0;
    }
    TrackRow *row = bot_track_add(track, &match->frame, info, record, &reading->words);
    if (row)
        follow_passes(reading, id, row);
}

static void take_crowd_record(void *context, const Match *match, const MatchInfo *info,
                              const Record *record)
{
    const Reading *reading = context;
    for (Site *site = reading->sites; site < reading->sites + reading->site_count; site++)
        ARRAY_EACH(Incident, incident, site->incidents)
            if (incident->match == match && record->time <= incident->end)
                incident_add_record(incident, info, record);
}

bool sites_read(Site *sites, size_t count, const LogOptions *options, Error *error)
{
    Reading reading = {sites, .site_count = count};
    MatchList wanted = {0};
    for (const Site *site = sites; site < sites + count; site++)
        for (size_t i = 0; i < site->matches.count && i < MOST_MATCHES; i++)
            ARRAY_PUSH(wanted, site->matches.items[i]);
    bool ok = matches_reread(&wanted, options, take_record, &reading, error);
    end_match(&reading);
    names_free(&reading.words);

    wanted.count = 0;
    for (Site *site = sites; site < sites + count; site++) {
        // A crowd gets few trials, and those of its failed passes decide the verdict.
        while (site->is_crowd && site->clean.count > site->failed.count + LEAST_CLEAN)
            free(site->clean.items[--site->clean.count].steps.items);
        for (size_t i = 0; site->is_crowd && i < site_pass_count(site); i++) {
            const Pass *pass = site_pass(site, i);
            ARRAY_PUSH(site->incidents,
                       incident_around(pass->match, pass->moment, pass->steps.items[0].time));
            ARRAY_PUSH(wanted, pass->match);
        }
    }
    ok = ok && matches_reread(&wanted, options, take_crowd_record, &reading, error);
    ARRAY_FREE(wanted);
    return ok;
}

void site_free(Site *site)
{
    for (size_t i = 0; i < site_pass_count(site); i++)
        free(site_pass(site, i)->steps.items);
    ARRAY_FREE(site->failed);
    ARRAY_FREE(site->clean);
    ARRAY_FREE(site->matches);
    incidents_free(&site->incidents);
    strings_free(&site->words);
}
