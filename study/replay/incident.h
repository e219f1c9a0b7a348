// All that a log shows around one episode: every bot's way, and what happened to the level.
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
    const Episode *episode;
    double start, end;       // by the log's clock
    float trouble;           // when the episode began
    ARRAY(IncidentBot) bots; // by track
    LevelChanges changes;    // those from before it began come at 0
    size_t unread_changes;
} Incident;

typedef ARRAY(Incident) Incidents;

// Adds one for an episode whose bot is seen from the time `since`, unless another covers it.
void incidents_add(Incidents *incidents, const Match *match, const Episode *episode, double since);
RecordTaker incidents_take_record; // its context is the Incidents
void incidents_free(Incidents *incidents);
