// Command lines made from the one that is running, for reports to print. The caller frees them.
#pragma once

#include "cli/command.h"

// Whether the command names its logs. If not, it plays them into its output folder.
typedef enum { LOGS_NAMED, LOGS_PLAYED } LogSource;

// The same command again. It does not depend on what cannot change the result.
NEVER_NULL char *repeat_command(const Invocation *invocation, LogSource source);

// Adds each option that `other` shares with the running command, but those named in `except`,
// which ends with NULL.
void repeat_options(Text *command, const Command *other, const Invocation *invocation,
                    const char *const *except);

// Another command on the same logs, with each option that the two share.
Text repeat_as(const Command *other, const Invocation *invocation, LogSource source);
