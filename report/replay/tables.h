// A replay's tables. Each adds nothing when it would say nothing.
#pragma once

#include "report/render/document.h"
#include "study/replay/replay.h"

const char *outcome_words(NavOutcome outcome); // of a bot: "arrived", "gave up"

// What the arm did to the trouble, and at what cost: "cures, 3 more give up".
void write_effect(Text *out, const ReplayArm *arm, const ReplayArm *base);

// A row for each arm: trials, each way of failing, arrivals and median time.
void replay_add_arms(Document *document, const Replay *replay);

// Which starts and agents the trouble came from.
void replay_add_starts(Document *document, const Replay *replay);

// How often each fix acted, what followed, and what it cost.
void replay_add_fixes(Document *document, const Replay *replay);
