// The files that `snag replay` writes when asked: --plot, --save and --log.
#pragma once

#include "cli/command.h"
#include "core/output.h"
#include "study/replay/replay.h"

// Writes all of them or none.
bool replay_write_files(Invocation *invocation, const Replay *replay, Error *error);

// Stages `text` as `folder`/`name`, making the folder if need be.
bool stage_in_folder(Outputs *outputs, const char *folder, const char *name, const Text *text,
                     Error *error);
