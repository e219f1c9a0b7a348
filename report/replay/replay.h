// Replays, for people and for scripts.
#pragma once

#include "report/render/result.h"
#include "study/replay/spots.h"

void replay_report(Result *result, const Replay *replay);

// Adds the decisions of one trial in each arm, but for tried fixes that never acted.
void replay_report_trace(Result *result, const Replay *replay);

// What the commands that a report prints take from its own.
typedef struct {
    const char *replay;       // `snag replay` with its logs and options, but no spot
    const char *edit_options; // for `snag nav edit`, each after a blank
} ReportCommands;

// A replay's part of report.md, and the list of them all for report.json.
void replay_add_section(Document *document, const Replay *replay, ReportCommands commands);
json_t *replays_json(const Replays *replays, ReportCommands commands);

// The command that replays a spot, with the very trials of `replay` unless that is NULL. The caller
// frees it.
NEVER_NULL char *replay_command(ReportCommands commands, const Spot *spot, const Replay *replay);

// Every follower's fixes.
void fixes_report(Result *result);
