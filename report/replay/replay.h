// Replays, for people and for scripts.
#pragma once

#include "report/render/result.h"
#include "study/replay/spots.h"

void replay_report(Result *result, const Replay *replay);

// Adds the decisions of one trial in each arm, but for tried fixes that never acted.
void replay_report_trace(Result *result, const Replay *replay);

// The section of `snag report`, and its list for report.json. No replays add no section.
// `sources` are the arguments that name the logs and maps, each after a blank.
void replays_add_section(Document *document, const Replays *replays, const char *sources);
json_t *replays_json(const Replays *replays, const char *sources);

// The command line that replays a spot, with `sources` as above. The caller frees it.
NEVER_NULL char *replay_command(const char *sources, const char *spot_id);

// Every follower's fixes.
void fixes_report(Result *result);
