// What is special to a log format, for the layers that must not know its name.
#pragma once

#include "ingest/maps/mesh_file.h"

typedef struct {
    const char *format;
    // Of a format that a game prints. That fixes the names of its events, and its frame: z up, in
    // u.
    Game game;
    float origin_height;  // u
    bool trackless;       // it has no samples close enough to show standing still
    bool logs_everything; // so its first and last lines give the match's length
    bool omits_the_dead;  // so a rule for dead bots could only hide a fault
    bool logs_waits;      // a bot says when it stands still on purpose
    double (*frame_rate)(double sample_gap); // the server's, in Hz; may be NULL
} LogTraits;

// A format that anyone may write has none of them.
const LogTraits *log_traits(const char *format);
