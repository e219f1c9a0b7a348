// The grammar of a Source server's log lines and of its nb_debug console lines.
// Chat, addresses and account ids are never among what it gives.
#pragma once

#include "core/slice.h"
#include "navref/vec.h"

typedef enum {
    SOURCE_OTHER, // of no use to snag
    SOURCE_TORN,
    SOURCE_NEW_FILE,
    SOURCE_MAP,      // text: its name
    SOURCE_PRESENCE, // the player did something else
    SOURCE_RENAME,   // text: the new name
    SOURCE_CLASS,    // text: the new class
    SOURCE_BEHAVIOR, // text: the action now running
    SOURCE_POSITION,
    SOURCE_EVENT,
    SOURCE_GOAL, // of the stuck line before
} SourceKind;

typedef enum { CLOCK_NONE, CLOCK_WALL, CLOCK_GAME } SourceClock;

typedef struct {
    Slice name, team; // an empty name for no player
    bool is_bot;
} SourcePlayer;

// Its slices point into the line, or at constants.
typedef struct {
    SourceKind kind;
    SourceClock clock;
    double time; // s
    SourcePlayer player, killer;
    const char *event;
    Slice text; // an event's detail
    bool placed;
    NavVec position;
    Slice goal[3], duration, weapon, custom_kill;
    bool shows_paths; // it is printed only when failures to follow a path are
} SourceLine;

void source_line_parse(Slice text, SourceLine *line);
