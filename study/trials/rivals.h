// The arms of --vs-follower and --vs-agent.
#pragma once

#include "study/trials/experiment.h"

typedef ARRAY(Variant) Variants;

// Adds an arm for each, on the experiment's own mesh and with `fixes` if its follower has them. The
// caller frees the names, even after an error.
bool rivals_list(Experiment *experiment, const FollowerOptions *options, NavFixSet fixes,
                 Variants *rivals, Error *error);
