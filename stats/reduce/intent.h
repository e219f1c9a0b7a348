// What a log says of whether a bot is trying to get somewhere: its goal, its arrivals, and the
// columns that mark it as dead or frozen by the game.
#pragma once

#include "stats/reduce/stillness.h"

typedef enum {
    CUE_NONE,
    CUE_ARRIVES,
    CUE_SETS_OFF,
    CUE_FAILS,  // it was trying, so it is not waiting
    CUE_BUSY,   // it chases, races or picks something up: reason enough to go round and round
    CUE_FIGHTS, // and also to strafe on the spot
} Cue;

typedef enum {
    FIELD_GOAL_X,
    FIELD_GOAL_Y,
    FIELD_GOAL_Z,
    FIELD_HEALTH,
    FIELD_DEAD,
    FIELD_STATE,
    FIELD_FREEZE,
    INTENT_FIELD_COUNT
} IntentField;

IntentField intent_field_named(Slice column); // INTENT_FIELD_COUNT for any other

// Where one match's log keeps these. Zeroed, it has none.
typedef struct {
    uint32_t columns_seen;
    uint32_t fields[INTENT_FIELD_COUNT]; // index + 1
    bool has_fields;
    ARRAY(Cue) cues; // by the reader's event
    bool logs_arrivals, logs_departures;
} IntentLayout;

// Takes in the columns and events that the reader has met since the last call.
void intent_layout_update(IntentLayout *layout, const MatchInfo *info);
void intent_layout_free(IntentLayout *layout);

// One bot's state, in the inner frame. Zeroed, nothing is known.
typedef struct {
    bool stated; // the log has given it a goal or an arrival
    bool has_goal, samples_goal;
    bool came_to_goal, arrived, failed;
    NavVec goal, arrived_at, failed_at;
    NavVec first_goal;    // where the goal was when it was set...
    float first_distance; // ...and how many u away
    bool had_health, dead, frozen;
} Intent;

typedef enum { GOAL_SAME, GOAL_CHANGED, GOAL_REACHED } GoalChange;

// Reads a row's columns. `at` is where the bot is.
GoalChange intent_read(Intent *intent, const IntentLayout *layout, const Record *record,
                       const Frame *frame, NavVec at);

// Any but CUE_NONE.
void intent_take_cue(Intent *intent, IntentLayout *layout, Cue cue, NavVec at);

// For a death or a spawn.
void intent_forget(Intent *intent);

// Whether a bot that is now at `at` has nowhere to go.
bool intent_is_waiting(Intent *intent, const IntentLayout *layout, NavVec at);
