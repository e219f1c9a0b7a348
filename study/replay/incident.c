#include "study/replay/incident.h"

static const double RUN_UP_SECONDS = 4, AFTERMATH_SECONDS = 15;
static const float STEP_SECONDS = 0.1f; // the least between kept samples

static void note_goal(IncidentSample *sample, const Frame *frame, const MatchInfo *info,
                      const Record *record)
{
    NavVec goal;
    if (!record_goal(info, record, &goal))
        return;
    sample->has_goal = true;
    sample->goal = frame_in(frame, goal);
}

static IncidentBot *bot_of(Incident *incident, const MatchInfo *info, uint32_t track)
{
    while (incident->bots.count <= track) {
        const char *name = names_text(&info->tracks, (uint32_t)incident->bots.count);
        ARRAY_PUSH(incident->bots, (IncidentBot){.name = mem_string(name)});
    }
    return &incident->bots.items[track];
}

static void follow_bot(Incident *incident, const MatchInfo *info, const Record *record)
{
    const Frame *frame = &incident->match->frame;
    IncidentBot *bot = bot_of(incident, info, record->track);
    IncidentSample *now = &bot->last;
    Slice class_name = record_field(info, record, "class");
    if (class_name.length && !bot->class_name)
        bot->class_name = mem_substring(class_name.start, class_name.length);
    if (record->event == EVENT_DEATH || record->event == EVENT_SPAWN) {
        bot->gone |= bot->samples.count &&
                     (record->event == EVENT_DEATH ||
                      record->time > incident->start + ARRAY_LAST(bot->samples).seconds);
        now->has_goal = false;
    }
    note_goal(now, frame, info, record);
    if (record->flags & RECORD_PLACED)
        now->position = frame_in(frame, record->position);
    now->seconds = (float)(record->time - incident->start);
    now->retargeted = record_is(info, record, "retarget");
    bool placed = record->flags & RECORD_PLACED || bot->samples.count;
    if (now->seconds >= 0 && placed && !bot->gone && record->event != EVENT_DEATH &&
        (!bot->samples.count || now->retargeted ||
         now->seconds - ARRAY_LAST(bot->samples).seconds >= STEP_SECONDS))
        ARRAY_PUSH(bot->samples, *now);
}

static bool is_about_a_link(const NavChange *change)
{
    return change->kind == NAV_CHANGE_LINK_ON || change->kind == NAV_CHANGE_LINK_OFF;
}

// Of what came before the incident, only the last word on each thing is kept.
static void note_change(Incident *incident, const MatchInfo *info, const Record *record,
                        NavChangeKind kind)
{
    const Frame *frame = &incident->match->frame;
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

void incident_add_record(Incident *incident, const MatchInfo *info, const Record *record)
{
    for (NavChangeKind kind = 0; record->event >= KNOWN_EVENT_COUNT && kind < NAV_CHANGE_KIND_COUNT;
         kind++) {
        if (record_is(info, record, CHANGE_EVENTS[kind])) {
            note_change(incident, info, record, kind);
            return;
        }
    }
    if (record->track != NO_TRACK)
        follow_bot(incident, info, record);
}

Incident incident_around(const Match *match, double moment, double since)
{
    double start = fmax(since, moment - RUN_UP_SECONDS);
    return (Incident){match, start, moment + AFTERMATH_SECONDS, .trouble = (float)(moment - start)};
}

void incidents_free(Incidents *incidents)
{
    ARRAY_EACH(Incident, incident, *incidents) {
        ARRAY_EACH(IncidentBot, bot, incident->bots) {
            free(bot->name);
            free(bot->class_name);
            ARRAY_FREE(bot->samples);
        }
        ARRAY_FREE(incident->bots);
        ARRAY_FREE(incident->changes);
    }
    ARRAY_FREE(*incidents);
}
