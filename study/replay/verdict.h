// What a replay's arms do and do not show, in words.
#pragma once

#include "study/replay/replay.h"

// Sets the verdict and its reason, from the first arm.
void replay_judge(Replay *replay);

// Sets the conclusion: whether the follower or the mesh can cure the trouble.
void replay_conclude(Replay *replay);

bool fix_set_is_single(NavFixSet fixes);
