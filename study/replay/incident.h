// All that a log shows around one pass: every bot's way, and what happened to the level.
// Positions are in the inner frame, and times count from the incident's start.
#pragma once

#include "ingest/trials/changes.h"
#include "study/replay/reread.h"

typedef struct {
    float seconds;
    NavVec position, goal;
    bool has_goal;
    bool retargeted; // the log says that it asked for a path, even if to the same goal
} IncidentSample;

typedef struct {
    char *name, *class_name; // the second may be NULL
    ARRAY(IncidentSample) samples;
    IncidentSample last; // its goal carries over rows that give none
    bool gone;           // it died or was moved, so what follows is another story
} IncidentBot;

typedef struct {
    const Match *match;
    double start, end;       // by the log's clock
    float trouble;           // the pass's moment
    ARRAY(IncidentBot) bots; // by track
    LevelChanges changes;    // those from before it began come at 0
    size_t unread_changes;
} Incident;

typedef ARRAY(Incident) Incidents;

// An empty one around `moment`, for a bot that is seen from the time `since`.
Incident incident_around(const Match *match, double moment, double since);
void incident_add_record(Incident *incident, const MatchInfo *info, const Record *record);
void incidents_free(Incidents *incidents);
