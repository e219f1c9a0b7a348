// The latest rows of one bot in a log that is being read again. Positions are in the inner frame.
#pragma once

#include "study/replay/reread.h"

// What a bot's rows say that it is doing.
typedef struct {
    double since; // when it took up this goal
    bool has_goal, seeks_cover;
    NavVec goal;
    bool has_route;
    NavVec route_start;             // the waypoint that its route began at
    uint32_t goal_name, class_name; // in the reader's words; NO_NAME when not logged
} Intent;

typedef struct {
    double time;
    NavVec position; // the last one logged
    uint32_t event;
    Intent intent;
    bool hurt;    // it has just lost health
    bool fights;  // its log has just said so
    bool crowded; // another bot is beside it; the reader sets this
} TrackRow;

// Zeroed, it has no rows.
typedef struct {
    ARRAY(TrackRow) rows; // of one life, with no teleport
    bool started;
    Intent intent;
    double health, hurt_until, fights_until;
} BotTrack;

// Whether the record does not follow on from the rows: a new life, a teleport or a long gap.
bool bot_track_breaks_at(const BotTrack *track, const Frame *frame, const Record *record);

// Returns the new row; NULL for a sample too close to the last, or before any position is known.
TrackRow *bot_track_add(BotTrack *track, const Frame *frame, const MatchInfo *info,
                        const Record *record, Names *words);

// Forgets rows from before `time`, now or later.
void bot_track_trim(BotTrack *track, double time);
