#include "study/replay/incident.h"

static const double RUN_UP_SECONDS = 4, AFTERMATH_SECONDS = 15;
static const double TOGETHER_SECONDS = 3; // between the starts of episodes that are one incident
static const float STEP_SECONDS = 0.1f;   // the least between kept samples

typedef struct {
    Incidents *incidents;
    const MatchInfo *info;
} Reading;

static void note_goal(IncidentSample *sample, const Frame *frame, const MatchInfo *info,
                      const Record *record)
{
    NavVec goal;
    if (!record_goal(info, record, &goal))
        return;
    sample->has_goal = true;
    sample->goal = frame_in(frame, goal);
}

static IncidentBot *witness_of(Incident *incident, const MatchInfo *info, uint32_t track)
{
    while (incident->bots.count <= track) {
        const char *name = names_text(&info->tracks, (uint32_t)incident->bots.count);
        ARRAY_PUSH(incident->bots, (IncidentBot){.name = mem_string(name)});
    }
    return &incident->bots.items[track];
}

static void follow_bot(Incident *incident, const MatchInfo *info, const Record *record)
{
    const Frame *frame = &incident->approach->match->frame;
    IncidentBot *bot_seen = witness_of(incident, info, record->track);
    IncidentSample *now = &bot_seen->last;
    Slice class_name = record_field(info, record, "class");
    if (class_name.length && !bot_seen->class_name)
        bot_seen->class_name = mem_substring(class_name.start, class_name.length);
    if (record->event == EVENT_DEATH || record->event == EVENT_SPAWN) {
        bot_seen->gone |= bot_seen->samples.count &&
                          (record->event == EVENT_DEATH ||
                           record->time > incident->start + ARRAY_LAST(bot_seen->samples).seconds);
        now->has_goal = false;
    }
    note_goal(now, frame, info, record);
    if (record->flags & RECORD_PLACED)
        now->position = frame_in(frame, record->position);
    now->seconds = (float)(record->time - incident->start);
    now->retargeted = record->event != EVENT_NONE &&
                      strcmp(names_text(&info->events, record->event), "retarget") == 0;
    bool placed = record->flags & RECORD_PLACED || bot_seen->samples.count;
    if (now->seconds >= 0 && placed && !bot_seen->gone && record->event != EVENT_DEATH &&
        (!bot_seen->samples.count || now->retargeted ||
         now->seconds - ARRAY_LAST(bot_seen->samples).seconds >= STEP_SECONDS))
        ARRAY_PUSH(bot_seen->samples, *now);
}

static bool is_about_a_link(const NavChange *change)
{
    return change->kind == NAV_CHANGE_LINK_ON || change->kind == NAV_CHANGE_LINK_OFF;
}

// Of what came before the incident, only the last word on each thing is kept.
static void note_change(Incident *incident, const MatchInfo *info, const Record *record,
                        NavChangeKind kind)
{
    const Frame *frame = &incident->approach->match->frame;
    NavChange change = {(float)fmax(record->time - incident->start, 0), kind,
                        .obstacle.base = frame_in(frame, record->position)};
    if (!change_parse(record_field(info, record, "detail"), frame, &change) ||
        (kind == NAV_CHANGE_OBSTACLE && !(record->flags & RECORD_PLACED))) {
        incident->unread_changes++;
        return;
    }
    ARRAY_EACH(ScriptedChange, earlier, incident->changes) {
        if (change.seconds == 0 && earlier->change.seconds == 0 &&
            strcmp(earlier->change.name, change.name) == 0 &&
            is_about_a_link(&earlier->change) == is_about_a_link(&change)) {
            earlier->change = change;
            return;
        }
    }
    ARRAY_PUSH(incident->changes, (ScriptedChange){.change = change});
}

static void take_record(Incident *incident, const MatchInfo *info, const Record *record)
{
    for (NavChangeKind kind = 0; record->event >= KNOWN_EVENT_COUNT && kind < NAV_CHANGE_KIND_COUNT;
         kind++) {
        if (strcmp(names_text(&info->events, record->event), CHANGE_EVENTS[kind]) == 0) {
            note_change(incident, info, record, kind);
            return;
        }
    }
    if (record->track != NO_TRACK)
        follow_bot(incident, info, record);
}

static bool take_records(void *context, const Record *records, size_t count, Error *error)
{
    (void)error;
    const Reading *reading = context;
    ARRAY_EACH(Incident, incident, *reading->incidents) {
        const Match *match = incident->approach->match;
        if (match->line != reading->info->line || strcmp(match->path, reading->info->path) != 0)
            continue;
        for (const Record *record = records; record < records + count; record++)
            if (record->time <= incident->end)
                take_record(incident, reading->info, record);
    }
    return true;
}

static bool note_match(void *context, const MatchInfo *info, Error *error)
{
    (void)error;
    ((Reading *)context)->info = info;
    return true;
}

static bool pass_file(void *context, const LogFile *file, Error *error)
{
    (void)context, (void)file, (void)error;
    return true;
}

static bool is_covered(const Incidents *incidents, const Approach *approach)
{
    ARRAY_EACH(const Incident, incident, *incidents)
        if (incident->approach->match == approach->match &&
            fabs(incident->approach->episode->start - approach->episode->start) < TOGETHER_SECONDS)
            return true;
    return false;
}

bool incidents_read(const Site *site, const LogOptions *options, Incidents *incidents, Error *error)
{
    Strings files = {0};
    ARRAY_EACH(const Approach, approach, site->approaches) {
        if (!approach->steps.count || is_covered(incidents, approach))
            continue;
        double trouble = approach->episode->start;
        double start = fmax(approach->steps.items[0].time, trouble - RUN_UP_SECONDS);
        ARRAY_PUSH(*incidents, (Incident){approach, start, trouble + AFTERMATH_SECONDS,
                                          .trouble = (float)(trouble - start)});
        add_log_file_of(&files, approach->match);
    }
    Reading reading = {.incidents = incidents};
    Sink sink = {&reading, note_match, take_records, note_match, pass_file};
    bool ok = true;
    for (size_t i = 0; ok && i < files.count; i++)
        ok = log_read(files.items[i], options, &sink, error);
    strings_free(&files);
    return ok;
}

void incidents_free(Incidents *incidents)
{
    ARRAY_EACH(Incident, incident, *incidents) {
        ARRAY_EACH(IncidentBot, bot_seen, incident->bots) {
            free(bot_seen->name);
            free(bot_seen->class_name);
            ARRAY_FREE(bot_seen->samples);
        }
        ARRAY_FREE(incident->bots);
        ARRAY_FREE(incident->changes);
    }
    ARRAY_FREE(*incidents);
}
