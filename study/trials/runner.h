// The one trial runner. Each trial goes through the same reducer as a log, so its episodes are
// found as real ones are. Positions are in the inner frame.
#pragma once

#include "stats/reduce/reducer.h"
#include "study/trials/experiment.h"
#include "study/trials/trial_bots.h"

// The place that trials are about, if there is one.
typedef struct {
    bool given;
    NavVec center;
} Focus;

bool focus_holds(const Focus *focus, NavVec position); // everywhere, when not given

// Kinds of trouble, as bits.
enum {
    TROUBLE_STUCK = 1, // held on its way, whether it said so or not
    TROUBLE_STILL = 2, // went nowhere in silence, with a path or without
    TROUBLE_FELL_OFF = 4,
    TROUBLE_NO_PATH = 8,
};

unsigned trouble_of_event(uint32_t event); // 0 for any other event

// One bot with a goal, in one trial.
typedef struct {
    size_t trial;
    uint32_t bot;
    const Start *start;
    const NavAgent *agent;
    NavOutcome outcome;
    const char *lacking;
    float seconds;
    NavVec end;
    uint32_t link; // that it was crossing at its trouble, or NAV_NONE
    bool came_by;  // it was at the focus at some time
    bool got_past; // and ended elsewhere
    // At the focus: it had an episode, or ended there in failure. With no focus: it failed, or was
    // stuck on the way.
    bool troubled;
    NavVec trouble_at;                  // its longest episode at the focus, or else its end
    uint32_t episodes, silent_episodes; // at the focus
    unsigned kinds;                     // of its trouble at the focus
    uint32_t other_places;              // how many places of the focus's size it went through
    bool cut_short; // it was on its way when the seconds that the user gave ran out
} Attempt;

typedef ARRAY(Attempt) Attempts;

// It neither arrived, nor chose to do something else, nor met what the simulator lacks.
bool attempt_failed(const Attempt *attempt);

// A roaming bot's way to one goal.
typedef struct {
    uint32_t bot;
    double began; // s
    NavVec start, goal;
    NavVec velocity; // at the start, like the yaw
    float yaw;
    bool trapped; // it ended so
} Trip;

typedef struct {
    TrialBots bots;
    Attempts attempts;
    ARRAY(Trip) trips;  // in order of time
    const Match *match; // what the detectors made of it
} Trial;

typedef struct {
    // Gets each trial in order, on the caller's thread. The trial lasts for the call.
    void (*take)(void *context, const Trial *trial);
    void *context;
    Focus focus;
    ReducerOptions reducing; // without a plan, only episodes are found
    unsigned jobs;
    // For many short trials with no focus. One in which all arrive and none is stuck cannot be
    // troubled, so it is spared the detectors, and has no match.
    bool skips_clean;
} TrialRun;

// Runs an attempt's trial again, without the bots that `absent` marks.
Attempt attempt_without(const Experiment *experiment, const NavLevel *level, const Focus *focus,
                        const Attempt *attempt, const bool *absent);

// Runs all the trials of a prepared experiment on `level`. Safe on any thread.
bool trials_run(const Experiment *experiment, const NavLevel *level, TrialRun run, Error *error);
