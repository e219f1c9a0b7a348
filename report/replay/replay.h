// Replays, for people and for scripts.
#pragma once

#include "report/render/result.h"
#include "study/replay/spots.h"

void replay_report(Result *result, const Replay *replay);

// Adds the decisions of one trial in each arm, but for tried fixes that never acted.
void replay_report_trace(Result *result, const Replay *replay);

// What `snag replay` needs to find a report's logs and maps, as shell words, each after a blank.
typedef struct {
    char *paths[ARM_COUNT];
    char *options;
    bool names_meshes; // the meshes were given as files, which `options` leaves out
} ReplayWords;

// The section of `snag report`, and its list for report.json. No replays add no section.
void replays_add_section(Document *document, const Replays *replays, const ReplayWords *words);
json_t *replays_json(const Replays *replays, const ReplayWords *words);

// The command line that replays a spot. The caller frees it.
NEVER_NULL char *replay_command(const ReplayWords *words, const MapSpots *map, const Spot *spot);

// Every follower's fixes.
void fixes_report(Result *result);
