// What to run on a level: the [trial], [start] and [event] sections of a scene.
// Positions are in the inner frame.
#pragma once

#include "ingest/maps/scene/scene.h"
#include "ingest/trials/agents.h"
#include "ingest/trials/changes.h"
#include "navref/trial/trial.h"

#define USUAL_JITTER 3.0f // u

enum { MOST_REPEATS = 100000 };

typedef struct {
    char *name;
    char *origin;    // for messages, such as "rim.ini:12" or "--from"
    size_t group;    // the starts of one group run together
    float jitter;    // u, along x and y
    bool has_yaw;    // else each trial draws one
    NavBotSetup bot; // without goals; a NULL agent stands for each of the script's in turn
    ARRAY(NavGoal) goals;
} Start;

typedef struct {
    ARRAY(Start) starts;
    ARRAY(NavCue) cues; // in order of time; `bot` is an index into `starts`
    LevelChanges changes;
    size_t group_count;
    Strings agents;   // empty for the follower's usual ones
    unsigned repeats; // 0 when not given
    float seconds;    // likewise
} Script;

// Adds a start in a group of its own, with the usual settings. Copies both strings.
Start *script_add_start(Script *script, const char *name, const char *origin, NavVec position);

// Those of one time keep the order of adding.
void script_add_cue(Script *script, NavCue cue);

// Free the script whether this succeeds or not.
bool script_read(Script *script, const Scene *scene, const Agents *agents, Error *error);

// Adds sections that script_read takes back from a scene that scene_cut made of `mesh`.
void script_write(const Script *script, const NavMesh *mesh, const Frame *frame, Text *text);

// Their events go with them.
void script_clear_starts(Script *script);

void script_free(Script *script);
