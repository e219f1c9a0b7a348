// The files that `snag replay` writes when asked: --plot, --save and --log.
#pragma once

#include "cli/command.h"

#include "study/replay/replay.h"

// Writes all of them or none.
bool replay_write_files(Invocation *invocation, const Replay *replay, Error *error);
