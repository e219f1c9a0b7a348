#include "study/replay/clips.h"

#include "study/replay/bot_track.h"
#include "study/trials/decisions.h"
#include "study/trials/trial_bots.h"

enum { CLIPS_PER_MAP = 10, MOST_CLIPS = 50, MOST_BOTS = 12, MOST_EVENTS = 40, LONGEST_DETAIL = 80 };

static const float STEP_SECONDS = 0.1f; // the least between kept samples
static const float MARGIN_SECONDS = 3;  // kept beyond each end, for logs with few samples
static const float REPEAT_SECONDS = 1;  // between events that are listed as one
static const float NEARBY = 400;        // u from the spot
static const float OTHER_GOAL = 8;      // u

static bool is_within(double seconds, float margin)
{
    return seconds >= CLIP_START - margin && seconds <= CLIP_END + margin;
}

static void add_sample(Clip *clip, uint32_t bot, const char *name, ClipSample sample)
{
    if (!is_within(sample.seconds, MARGIN_SECONDS))
        return;
    while (clip->bots.count <= bot)
        ARRAY_PUSH(clip->bots, (ClipBot){0});
    ClipBot *own = &clip->bots.items[bot];
    own->name = own->name ? own->name : mem_string(name);
    if (!own->track.count || sample.seconds - ARRAY_LAST(own->track).seconds >= STEP_SECONDS)
        ARRAY_PUSH(own->track, sample);
}

// Takes `text`. What came before the trouble may use only half of the room.
static void add_event(Clip *clip, float seconds, char *text, size_t times)
{
    ClipEvent *last = clip->events.count ? &ARRAY_LAST(clip->events) : NULL;
    if (last && seconds - last->until <= REPEAT_SECONDS && strcmp(last->text, text) == 0) {
        last->until = seconds;
        last->times += times;
    } else if (is_within(seconds, 0) &&
               clip->events.count < (seconds < 0 ? MOST_EVENTS / 2 : MOST_EVENTS)) {
        ARRAY_PUSH(clip->events, (ClipEvent){seconds, seconds, text, times});
        return;
    }
    free(text);
}

static bool comes_near(const ClipBot *bot, NavVec place)
{
    ARRAY_EACH(const ClipSample, sample, bot->track) {
        if (nav_distance(sample->position, place) <= NEARBY)
            return true;
    }
    return false;
}

// Until now the bots were by their number in the match.
static void choose_bots(Clip *clip, uint32_t subject, NavVec place)
{
    Clip chosen = {0};
    if (subject < clip->bots.count && clip->bots.items[subject].track.count > 1) {
        ARRAY_PUSH(chosen.bots, clip->bots.items[subject]);
        clip->bots.items[subject] = (ClipBot){0};
    }
    ARRAY_EACH(ClipBot, bot, clip->bots) {
        if (chosen.bots.count && chosen.bots.count < MOST_BOTS && comes_near(bot, place)) {
            ARRAY_PUSH(chosen.bots, *bot);
            *bot = (ClipBot){0};
        }
    }
    chosen.goals = clip->goals;
    chosen.events = clip->events;
    clip_free(&(Clip){.bots = clip->bots});
    *clip = chosen;
}

typedef struct {
    SpotClip *of;
    BotTrack track; // of the bot in trouble, for its goal
} Recording;

typedef struct {
    ARRAY(Recording) all;
    const Match *match; // being read
    ARRAY(Recording *) in_match;
    Names words;
} Recorder;

static void note_goal(Clip *clip, float seconds, const Intent *intent)
{
    if (seconds <= CLIP_START)
        clip->goals.count = 0;
    if (intent->has_goal &&
        (!clip->goals.count ||
         (nav_distance(ARRAY_LAST(clip->goals).position, intent->goal) > OTHER_GOAL &&
          seconds - ARRAY_LAST(clip->goals).seconds >= STEP_SECONDS)))
        ARRAY_PUSH(clip->goals, (ClipSample){fmaxf(seconds, CLIP_START), intent->goal});
}

static char *event_text(const MatchInfo *info, const Record *record)
{
    Slice detail = record_field(info, record, "detail");
    Text text = {0};
    text_add(&text, names_text(&info->events, record->event));
    if (detail.length)
        text_format(&text, " %.*s",
                    detail.length < LONGEST_DETAIL ? (int)detail.length : LONGEST_DETAIL,
                    detail.start);
    return text_take(&text);
}

static void record_into(Recording *recording, Names *words, const MatchInfo *info,
                        const Record *record)
{
    const SpotEpisode *episode = recording->of->episode;
    const Frame *frame = &episode->match->frame;
    Clip *clip = &recording->of->clip;
    float seconds = (float)(record->time - episode->episode->start);
    if (record->flags & RECORD_SAMPLE)
        add_sample(clip, record->track, names_text(&info->tracks, record->track),
                   (ClipSample){seconds, frame_in(frame, record->position)});
    if (record->track != episode->episode->track || seconds > CLIP_END)
        return;
    if (bot_track_add(&recording->track, frame, info, record, words))
        note_goal(clip, seconds, &recording->track.intent);
    bot_track_trim(&recording->track, record->time);
    if (record->event != EVENT_NONE && seconds >= CLIP_START)
        add_event(clip, seconds, event_text(info, record), 1);
}

static void take_record(void *context, const Match *match, const MatchInfo *info,
                        const Record *record)
{
    Recorder *recorder = context;
    if (match != recorder->match) {
        recorder->match = match;
        recorder->in_match.count = 0;
        ARRAY_EACH(Recording, recording, recorder->all) {
            if (recording->of->episode->match == match)
                ARRAY_PUSH(recorder->in_match, recording);
        }
    }
    for (size_t i = 0; record->track != NO_TRACK && i < recorder->in_match.count; i++)
        record_into(recorder->in_match.items[i], &recorder->words, info, record);
}

// Logs with no tracks have nothing to play.
static void add_spot(SpotClips *clips, const Spot *spot)
{
    const SpotEpisode *longest = NULL;
    for (const SpotEpisode *member = spot->members; member < spot->members + spot->episodes;
         member++) {
        if (member->episode->track != NO_TRACK &&
            (!longest || episode_seconds(member->episode) > episode_seconds(longest->episode)))
            longest = member;
    }
    if (longest && clips->count < MOST_CLIPS && !isnan(spot->visit_seconds[longest->arm]))
        ARRAY_PUSH(*clips, (SpotClip){spot, .episode = longest});
}

bool spot_clips_read(SpotClips *clips, const Hotspots *hotspots, const LogOptions *options,
                     Error *error)
{
    *clips = (SpotClips){0};
    for (size_t rank = 0; rank < CLIPS_PER_MAP; rank++) {
        ARRAY_EACH(const MapSpots, map, hotspots->maps) {
            if (rank < map->shown.count)
                add_spot(clips, map->shown.items[rank]);
        }
    }
    Recorder recorder = {0};
    MatchList matches = {0};
    ARRAY_EACH(SpotClip, clip, *clips) {
        ARRAY_PUSH(recorder.all, (Recording){.of = clip});
        ARRAY_PUSH(matches, clip->episode->match);
    }
    bool ok = matches_reread(&matches, options, take_record, &recorder, error);
    ARRAY_EACH(Recording, recording, recorder.all) {
        SpotClip *of = recording->of;
        choose_bots(&of->clip, of->episode->episode->track, of->spot->inner);
        ARRAY_FREE(recording->track.rows);
    }
    ARRAY_FREE(recorder.all);
    ARRAY_FREE(recorder.in_match);
    names_free(&recorder.words);
    ARRAY_FREE(matches);
    return ok;
}

void spot_clips_free(SpotClips *clips)
{
    ARRAY_EACH(SpotClip, each, *clips)
        clip_free(&each->clip);
    ARRAY_FREE(*clips);
}

size_t clip_attempt(const Replay *replay)
{
    const Attempts *attempts = &replay->arms.items[0].attempts;
    for (size_t i = 0; i < attempts->count; i++) {
        if (attempts->items[i].troubled)
            return i;
    }
    return 0;
}

typedef struct {
    const TrialBots *bots;
    float zero; // s into the trial
    Clip clip;
} Camera;

static void film(void *context, NavMoment moment)
{
    Camera *camera = context;
    add_sample(&camera->clip, moment.bot, camera->bots->starts.items[moment.bot]->name,
               (ClipSample){(float)moment.seconds - camera->zero, moment.body->position});
}

static void add_decisions(Camera *camera, const Replay *replay, const ReplayArm *arm,
                          const Attempt *attempt)
{
    Decisions decisions = decisions_of_trial(&replay->experiment, &arm->variant, attempt->trial);
    ARRAY_EACH(const Decision, decision, decisions) {
        if (decision->bot == attempt->start->name)
            add_event(&camera->clip, (float)decision->seconds - camera->zero,
                      mem_string(decision->text), decision->times);
    }
    decisions_free(&decisions);
}

Clip clip_of_trial(const Replay *replay, const ReplayArm *arm)
{
    size_t index = clip_attempt(replay);
    const ReplayArm *first = replay->arms.items;
    const Attempt *attempt = &arm->attempts.items[index];
    TrialBots bots = trial_bots_make(experiment_of(&replay->experiment, &arm->variant),
                                     &arm->variant.level, attempt->trial);
    // A trial begins just before the spot, so one with no trouble is shown from its start.
    Camera camera = {&bots, .zero = first->attempts.items[index].troubled
                                        ? (float)first->trouble_seconds.items[index]
                                        : 0};
    trial_bots_run(&bots, (NavObserver){.context = &camera, .sample = film});
    if (attempt->start->goals.count)
        ARRAY_PUSH(camera.clip.goals,
                   (ClipSample){CLIP_START, ARRAY_LAST(attempt->start->goals).position});
    add_decisions(&camera, replay, arm, attempt);
    choose_bots(&camera.clip, attempt->bot, replay->focus.center);
    trial_bots_free(&bots);
    return camera.clip;
}

void clip_free(Clip *clip)
{
    ARRAY_EACH(ClipBot, bot, clip->bots) {
        free(bot->name);
        ARRAY_FREE(bot->track);
    }
    ARRAY_EACH(ClipEvent, event, clip->events)
        free(event->text);
    ARRAY_FREE(clip->bots);
    ARRAY_FREE(clip->goals);
    ARRAY_FREE(clip->events);
}
