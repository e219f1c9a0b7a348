#include "study/trials/recorder.h"

#include <stdio.h>

static const float SAMPLE_SECONDS = 0.1f;

enum { DETAIL, CLASS, BEHAVIOR, MOVE, AREA, GOAL_X, GOAL_Y, GOAL_Z, FIELD_COUNT };
enum { NUMBER_BYTES = 24 };

static const char *const FIELD_NAMES[FIELD_COUNT] = {"detail", "class",  "behavior", "move",
                                                     "area",   "goal_x", "goal_y",   "goal_z"};
static const char *const MOVE_NAMES[] = {
    [NAV_MOVE_WALK] = "walk", [NAV_MOVE_AIR] = "air", [NAV_MOVE_LADDER] = "ladder"};

// Formatting numbers costs more than simulating, so they are kept until they change.
typedef struct {
    uint32_t track, area;
    NavVec goal;
    char area_text[NUMBER_BYTES], goal_text[3][NUMBER_BYTES];
} BotFields;

typedef struct {
    const Experiment *experiment;
    const TrialBots *trial_bots;
    const Recording *recording;
    const Sink *sink;
    MatchInfo match;
    BotFields *bots;
    uint32_t changes_told;
    double latest;
    bool ok;
    Error *error;
} Recorder;

static void refresh_fields(const Recorder *recorder, BotFields *fields, const NavBody *body)
{
    if (body->area != fields->area) {
        fields->area = body->area;
        fields->area_text[0] = '\0';
        if (body->area != NAV_NONE)
            snprintf(fields->area_text, NUMBER_BYTES, "%u",
                     recorder->trial_bots->setup.level.mesh->areas[body->area].id);
    }
    if (!*fields->goal_text[0] || nav_distance(body->goal, fields->goal) > 0) {
        fields->goal = body->goal;
        NavVec goal = frame_out(&recorder->experiment->frame, body->goal);
        const float axes[] = {goal.x, goal.y, goal.z};
        for (size_t i = 0; i < COUNT_OF(axes); i++)
            snprintf(fields->goal_text[i], NUMBER_BYTES, "%.7g", axes[i]);
    }
}

static void push(Recorder *recorder, const Record *record)
{
    recorder->latest = record->time;
    recorder->ok = recorder->ok &&
                   recorder->sink->records(recorder->sink->context, record, 1, recorder->error);
}

static const char *behavior_of(const NavBody *body)
{
    return body->action ? body->action : body->seeks_cover ? "cover" : "travel";
}

static void push_changes(Recorder *recorder, double until)
{
    const NavTrialSetup *setup = &recorder->trial_bots->setup;
    const Frame *frame = &recorder->experiment->frame;
    for (; recorder->changes_told < setup->change_count &&
           setup->changes[recorder->changes_told].seconds <= until;
         recorder->changes_told++) {
        const NavChange *change = &setup->changes[recorder->changes_told];
        Text detail = {0};
        change_describe(change, frame, &detail);
        const Slice fields[FIELD_COUNT] = {[DETAIL] = slice_of(text_string(&detail))};
        uint32_t event =
            names_intern(&recorder->match.events, slice_of(CHANGE_EVENTS[change->kind]));
        push(recorder,
             &(Record){until, fields, frame_out(frame, change->obstacle.base), NO_TRACK, event,
                       FIELD_COUNT, change->kind == NAV_CHANGE_OBSTACLE ? RECORD_PLACED : 0});
        text_free(&detail);
    }
}

static void push_moment(Recorder *recorder, NavMoment moment, uint32_t event)
{
    push_changes(recorder, moment.seconds);
    BotFields *bot = &recorder->bots[moment.bot];
    refresh_fields(recorder, bot, moment.body);
    const Slice fields[FIELD_COUNT] = {
        [DETAIL] = slice_of(event == EVENT_DEATH ? "world" : ""),
        [CLASS] = slice_of(recorder->trial_bots->bots.items[moment.bot].agent->name),
        [BEHAVIOR] = slice_of(behavior_of(moment.body)),
        [MOVE] = slice_of(MOVE_NAMES[moment.body->move]),
        [AREA] = slice_of(bot->area_text),
        [GOAL_X] = slice_of(bot->goal_text[0]),
        [GOAL_Y] = slice_of(bot->goal_text[1]),
        [GOAL_Z] = slice_of(bot->goal_text[2]),
    };
    push(recorder, &(Record){moment.seconds, fields,
                             frame_out(&recorder->experiment->frame, moment.body->position),
                             bot->track, event, FIELD_COUNT, RECORD_PLACED | RECORD_SAMPLE});
    if (recorder->recording->watch)
        recorder->recording->watch(recorder->recording->context, moment, event);
}

static void on_sample(void *context, NavMoment moment)
{
    push_moment(context, moment, EVENT_NONE);
}

static void on_event(void *context, NavMoment moment, const char *name)
{
    Recorder *recorder = context;
    push_moment(recorder, moment, names_intern(&recorder->match.events, slice_of(name)));
}

static void describe_match(Recorder *recorder)
{
    const Experiment *experiment = recorder->experiment;
    MatchInfo *match = &recorder->match;
    char pair[NUMBER_BYTES];
    snprintf(pair, sizeof pair, "%zu", recorder->recording->trial + 1);
    AxesName axes = axes_name(experiment->frame.axes);
    const char *const facts[][2] = {
        {"source", "simulated"},
        {"map", experiment->map},
        {"arm", recorder->recording->arm},
        {"pair", pair},
        {"up", experiment->frame.y_up ? "y" : ""},
        {"units", experiment->frame.unit ? frame_unit(&experiment->frame) : ""},
        {AXES_FACT, axes.text}};
    match_info_init(match, "a simulated trial", "native");
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        facts_set(&match->facts, slice_of(facts[i][0]), slice_of(facts[i][1]));
    for (size_t i = 0; i < FIELD_COUNT; i++)
        names_intern(&match->columns, slice_of(FIELD_NAMES[i]));
    for (size_t i = 0; i < recorder->trial_bots->starts.count; i++) {
        Slice name = slice_of(recorder->trial_bots->starts.items[i]->name);
        recorder->bots[i] = (BotFields){match_info_track(match, name, TRACK_BOT), .area = NAV_NONE};
    }
}

bool record_trial(const Experiment *experiment, TrialBots *trial_bots, const Recording *recording,
                  const Sink *sink, Error *error)
{
    Recorder recorder = {experiment,
                         trial_bots,
                         recording,
                         sink,
                         .bots = mem_zeroed(trial_bots->bots.count, sizeof *recorder.bots),
                         .error = error};
    describe_match(&recorder);
    recorder.ok = sink->begin_match(sink->context, &recorder.match, error);
    uint32_t ticks = (uint32_t)lroundf(SAMPLE_SECONDS / experiment->follower->tick_seconds);
    trial_bots_run(trial_bots, (NavObserver){&recorder, ticks, on_sample, on_event, NULL});
    push(&recorder, &(Record){recorder.latest, .track = NO_TRACK, .event = EVENT_MATCH_END});
    bool ok = recorder.ok && sink->end_match(sink->context, &recorder.match, error);
    match_info_free(&recorder.match);
    free(recorder.bots);
    return ok;
}
