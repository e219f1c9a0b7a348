// A replay's tables. Each adds nothing when it would say nothing.
#pragma once

#include "report/render/document.h"
#include "study/replay/replay.h"

// A row for each arm: trials, each way of failing, reached and median time.
void replay_add_arms(Document *document, const Replay *replay);

// Which starts and agents the trouble came from.
void replay_add_starts(Document *document, const Replay *replay);

// How often each fix acted, what followed, and what it cost.
void replay_add_fixes(Document *document, const Replay *replay);
