// A replay's tracks on its map: the first arm's, and those of the other arm that did best.
#pragma once

#include "report/figure/figure.h"
#include "study/replay/replay.h"

// The replay must have arms.
Figure replay_figure(const Replay *replay);
