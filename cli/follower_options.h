// The options that choose the follower, for every command that simulates.
#pragma once

#include "cli/command.h"
#include "study/trials/experiment.h"

extern const Option FOLLOWER_OPTIONS[]; // --follower, --vs-follower, --vs-agent

// Loads the plug-ins that they name. The result borrows from the invocation.
bool read_follower_options(const Invocation *invocation, FollowerOptions *options, Error *error);
