// What a spot's panel plays. Each is a Clip of web/types.d.ts, or null when there is no track.
#pragma once

#include "report/render/json.h"
#include "study/replay/clips.h"

// `arm` is NULL when there is only one.
json_t *logged_clip_json(const SpotClip *clip, const char *arm);
json_t *trial_clip_json(const Replay *replay, const ReplayArm *arm);
