#include "study/replay/bot_track.h"

#include "core/number.h"

#include <strings.h>

static const double STEP_SECONDS = 0.05;  // the least between kept samples
static const double LONGEST_GAP = 12;     // s between rows of one track
static const double HURT_SECONDS = 3;     // for which a loss of health counts
static const double FIGHT_SECONDS = 2;    // for which an event of a fight counts
static const float FASTEST_TRAVEL = 2000; // u/s; anything faster is a teleport or a new life
static const float OTHER_GOAL = 64;       // u; a goal that moves less is being followed

bool bot_track_breaks_at(const BotTrack *track, const Frame *frame, const Record *record)
{
    if (record->event == EVENT_SPAWN || record->event == EVENT_DEATH)
        return true;
    if (!track->rows.count)
        return false;
    const TrackRow *last = &ARRAY_LAST(track->rows);
    // An event has its bot's last position, which may be a whole sample old.
    double seconds = record->time - last->time;
    for (const TrackRow *row = last; row > track->rows.items && row->event != EVENT_NONE; row--)
        seconds += row->time - row[-1].time;
    return record->time - last->time > LONGEST_GAP ||
           (record->flags & RECORD_PLACED &&
            nav_distance(last->position, frame_in(frame, record->position)) >
                FASTEST_TRAVEL * fmax(seconds, STEP_SECONDS));
}

static bool mentions_cover(Slice behavior)
{
    for (size_t i = 0; i + strlen("cover") <= behavior.length; i++)
        if (strncasecmp(behavior.start + i, "cover", strlen("cover")) == 0)
            return true;
    return false;
}

static bool is_of_a_fight(const MatchInfo *info, const Record *record)
{
    return record_is(info, record, "engage") || record_is(info, record, "pursue") ||
           record_is(info, record, "retreat") || record_is(info, record, "grab");
}

// Argus quotes the waypoint that a route begins at, and the one that a stalled bot aimed at, which
// is all the goal that its early logs give.
static bool read_node(const MatchInfo *info, const Record *record, NavVec *game)
{
    Slice quoted = record_field(info, record, "detail");
    double node[3];
    slice_cut(&quoted, '\'');
    return number_parse_list(slice_trim(slice_cut(&quoted, '\'')), node, COUNT_OF(node)) &&
           position_from_axes(node, game);
}

static void note_intent(Intent *intent, const Frame *frame, const MatchInfo *info,
                        const Record *record, Names *words)
{
    Slice class_name = record_field(info, record, "class");
    if (class_name.length)
        intent->class_name = names_intern(words, class_name);
    if (record->event == EVENT_SPAWN || record_is(info, record, "goal")) {
        Slice name = record_field(info, record, "detail");
        bool is_named = record->event != EVENT_SPAWN && name.length;
        *intent =
            (Intent){record->time, .goal_name = is_named ? names_intern(words, name) : NO_NAME,
                     .class_name = intent->class_name};
    }
    if (record_is(info, record, "route") &&
        (intent->has_route = read_node(info, record, &intent->route_start)))
        intent->route_start = frame_in(frame, intent->route_start);
    NavVec goal;
    if (!record_goal(info, record, &goal) &&
        (intent->has_goal || !record_is(info, record, "stallnode") ||
         !read_node(info, record, &goal)))
        return;
    goal = frame_in(frame, goal);
    if (intent->has_goal && nav_distance(goal, intent->goal) > OTHER_GOAL)
        intent->since = record->time;
    intent->has_goal = true;
    intent->goal = goal;
    intent->seeks_cover = mentions_cover(record_field(info, record, "behavior"));
}

static void note_health(BotTrack *track, const MatchInfo *info, const Record *record)
{
    double health;
    if (!number_parse(record_field(info, record, "health"), &health) &&
        !number_parse(record_field(info, record, "hp"), &health))
        return;
    if (health < track->health)
        track->hurt_until = record->time + HURT_SECONDS;
    track->health = health;
}

TrackRow *bot_track_add(BotTrack *track, const Frame *frame, const MatchInfo *info,
                        const Record *record, Names *words)
{
    if (!track->started)
        *track = (BotTrack){.started = true,
                            .hurt_until = -INFINITY,
                            .fights_until = -INFINITY,
                            .intent = {-INFINITY, .goal_name = NO_NAME, .class_name = NO_NAME}};
    const TrackRow *last = track->rows.count ? &ARRAY_LAST(track->rows) : NULL;
    if (last && last->event == EVENT_NONE && record->event == EVENT_NONE &&
        record->time - last->time < STEP_SECONDS)
        return NULL;
    note_intent(&track->intent, frame, info, record, words);
    note_health(track, info, record);
    if (is_of_a_fight(info, record))
        track->fights_until = record->time + FIGHT_SECONDS;
    bool placed = record->flags & RECORD_PLACED;
    if (record->event == EVENT_DEATH || (!placed && !last))
        return NULL;
    TrackRow row = {record->time,
                    placed ? frame_in(frame, record->position) : last->position,
                    record->event,
                    track->intent,
                    .hurt = record->time <= track->hurt_until,
                    .fights = record->time <= track->fights_until};
    ARRAY_PUSH(track->rows, row);
    return &ARRAY_LAST(track->rows);
}

void bot_track_trim(BotTrack *track, double time)
{
    size_t half = track->rows.count / 2;
    if (!half || track->rows.items[half].time >= time)
        return;
    track->rows.count -= half;
    memmove(track->rows.items, track->rows.items + half, track->rows.count * sizeof(TrackRow));
}
