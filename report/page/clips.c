#include "report/page/clips.h"

#include "core/files.h"
#include "report/page/shapes.h"
#include "report/replay/tables.h"

enum { TICKS_PER_SECOND = 100, TAG_ORIGIN = 100000 }; // as in web/player.js

// Each sample is one point, whose tag is its time.
static json_t *track_json(const ClipTrack *track)
{
    Shapes shapes = {0};
    ARRAY_EACH(const ClipSample, sample, *track)
        shapes_add(&shapes, (uint32_t)(lroundf(sample->seconds * TICKS_PER_SECOND) + TAG_ORIGIN),
                   &sample->position, 1);
    return shapes_take(&shapes);
}

// Frees the caption.
static json_t *clip_json(const Clip *clip, const char *title, Text *caption)
{
    json_t *bots = json_array(), *events = json_array();
    ARRAY_EACH(const ClipBot, bot, clip->bots)
        json_add(bots, json_pack("{soso}", "name", json_text(bot->name), "track",
                                 track_json(&bot->track)));
    ARRAY_EACH(const ClipEvent, event, clip->events)
        json_add(events, json_pack("{sososo}", "t", json_finite(event->seconds), "text",
                                   json_text(event->text), "times", json_count(event->times)));
    json_t *object = json_pack("{sosos[ff]sososo}", "title", json_text(title), "caption",
                               json_taken(caption), "span", CLIP_START, CLIP_END, "bots", bots,
                               "goals", track_json(&clip->goals), "events", events);

    if (clip->bots.count)
        return object;
    json_decref(object);
    return json_null();
}

json_t *logged_clip_json(const SpotClip *clip, const char *arm)
{
    const Match *match = clip->episode->match;
    const Episode *episode = clip->episode->episode;
    const char *file = facts_get(&match->facts, "file");
    Text caption = {0};
    text_format(&caption, "%s, in trouble for %.1f s from %.1f s in %s",
                names_text(&match->tracks, episode->track), episode->end - episode->start,
                episode->start, path_name(file ? file : match->path));
    if (arm)
        text_format(&caption, " (%s)", arm);
    return clip_json(&clip->clip, "from the logs", &caption);
}

json_t *trial_clip_json(const Replay *replay, const ReplayArm *arm)
{
    const Attempt *attempt = &arm->attempts.items[clip_attempt(replay)];
    Text caption = {0};
    text_format(&caption, "Simulated trial %zu: %s here, and %s after %.1f s", attempt->trial + 1,
                attempt->troubled ? "had trouble" : "had no trouble",
                outcome_words(attempt->outcome), attempt->seconds);
    Clip clip = clip_of_trial(replay, arm);
    json_t *object = clip_json(&clip, arm->label, &caption);
    clip_free(&clip);
    return object;
}
