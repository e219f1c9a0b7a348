// A trial: bots with lists of goals, run by one follower until each has arrived or is out of time.
// The same setup gives the same result, and any number of trials may share a level at once.
#pragma once

#include "navref/trial/change.h"
#include "navref/trial/roaming.h"

#define NAV_LONGEST_TRIAL 3600.0f // s; any trial ends by then

// A bot has arrived when it is on the ground this near its goal, whatever its follower believes.
#define NAV_ARRIVAL_ACROSS 30.0f // u
#define NAV_ARRIVAL_HEIGHT 20.0f // u

// Goals are visited in order. A run of covers is one errand: they are the successive picks of a
// bot that retreats, and reaching the one that it holds is enough.
typedef struct {
    NavVec position;
    bool cover;
} NavGoal;

typedef struct {
    const NavAgent *agent; // one of the follower's
    NavVec position, velocity;
    float yaw; // degrees anticlockwise from +x
    bool crouched;
    uint32_t last_area; // where it believes it is; NAV_NONE to let it look
    const NavGoal *goals;
    uint32_t goal_count;  // with none it stands in the way until the others have finished
    float enter_seconds;  // it enters then, or as soon after as no other body is in its place
    float frozen_seconds; // after entering, as before a round
    float limit_seconds;  // after entering
    float replan_seconds; // between plans; 0 to plan only when it has no path
    bool has_no_rival;    // else another player may have taken the item that it is sent to
} NavBotSetup;

typedef enum {
    NAV_CUE_REPLAN,   // the bot drops its path
    NAV_CUE_RETARGET, // its present goal moves to `position`
    NAV_CUE_WARP,     // it moves to `position` itself
    NAV_CUE_MOVE,     // it slides along the mesh by the offset `position`
} NavCueKind;

// Something that is done to a bot at a set time.
typedef struct {
    float seconds;
    NavCueKind kind;
    uint32_t bot;
    NavVec position;
} NavCue;

// What a follower can report about itself.
typedef enum {
    NAV_FAILURE_STUCK,
    NAV_FAILURE_FAIL_STUCK,
    NAV_FAILURE_FELL_OFF,
    NAV_FAILURE_NO_PATH,
    NAV_FAILURE_COUNT
} NavFailure;

typedef enum {
    NAV_REACHED,
    NAV_LOOPED,        // to the end, it failed and planned again on the spot
    NAV_STUCK,         // it ended stuck, and knew it
    NAV_NO_PATH,       // its last plan did not lead to the goal
    NAV_GAVE_UP,       // its behaviour dropped the goal
    NAV_DIED,          // of a fall, in a hurt volume, or below the world
    NAV_STALLED,       // it ended going nowhere, and reported nothing
    NAV_OUT_OF_TIME,   // it was still travelling
    NAV_NOT_SIMULATED, // its route needs something that the follower cannot simulate
    NAV_OUTCOME_COUNT
} NavOutcome;

typedef struct {
    uint32_t acts;        // those under a second apart count once
    uint32_t stuck_after; // acts that a stuck event followed within 10 s
    uint32_t traces;      // that it made
} NavFixTally;

// What a roaming bot did in a whole match.
typedef struct {
    uint32_t trips[NAV_OUTCOME_COUNT]; // by how they ended; NAV_DIED is every death by the world
    uint32_t trapped;                  // lives that ended for want of any route
    float seconds, distance;           // of the trips that arrived; u in a straight line
} NavRoamed;

typedef struct {
    NavOutcome outcome;
    const char *lacking; // for NAV_NOT_SIMULATED, a string literal such as "a ladder"
    float seconds;       // from entering to finishing
    NavVec end;
    uint32_t
        link; // that it was trying to cross when it last failed, or else last of all; or NAV_NONE
    uint32_t failures[NAV_FAILURE_COUNT];
    uint32_t traces; // that its decisions made; physics is not counted
    NavFixTally fixes[NAV_MOST_FIXES];
    NavRoamed roamed;
    const char *fault; // what a plug-in did wrong, which ended the trial; a literal, or NULL
} NavResult;

typedef enum { NAV_MOVE_WALK, NAV_MOVE_AIR, NAV_MOVE_LADDER } NavMove;

// A bot as anyone watching would see it.
typedef struct {
    NavVec position, velocity;
    float yaw; // degrees
    bool crouched;
    NavMove move;
    uint32_t area; // where it believes it is, or NAV_NONE
    NavVec goal;
    bool seeks_cover;
    const char *action; // a literal such as "ladder_climb", or NULL while it only travels
} NavBody;

typedef struct {
    double seconds; // since the trial began
    uint32_t bot;
    const NavBody *body;
} NavMoment;

// Any of the functions may be NULL. What they are given lasts for the call.
typedef struct {
    void *context;
    uint32_t ticks_per_sample; // 0 means 1; a bot's first and last ticks are always sampled
    void (*sample)(void *context, NavMoment moment);
    // "spawn", "death", "trapped", "fragged", a failure's name, a fix's name, or one of the
    // follower's own.
    void (*event)(void *context, NavMoment moment, const char *name);
    // A decision in words. `place`, unless NULL, completes the sentence.
    void (*narrate)(void *context, NavMoment moment, const char *text, const NavVec *place);
} NavObserver;

// A game's coordinates, in terms of the inner ones.
typedef struct {
    NavVec x, y, z;      // unit directions
    float unit;          // u
    float origin_height; // u from the soles up to what the game calls a position
} NavGameFrame;

#define NAV_INNER_FRAME ((NavGameFrame){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1, 0})

typedef struct {
    const NavFollower *follower;
    NavLevel level;
    const NavBotSetup *bots;
    uint32_t bot_count;
    const NavCue *cues; // in order of time
    uint32_t cue_count;
    const NavChange *changes; // likewise
    uint32_t change_count;
    uint64_t seed;
    NavObserver observer;
    // Unless NULL, each bot roams until its `limit_seconds`, and its place and goals are not used.
    const NavRoaming *roaming;
    NavGameFrame frame; // needed only by a plug-in
} NavTrialSetup;

// Fills one result for each bot. False means that memory ran out.
bool nav_trial_run(const NavTrialSetup *setup, NavResult *results);

// Time enough for a route of `length` u at a crouching pace, and to get free a few times.
static inline float nav_seconds_allowed(float length)
{
    const float spare_seconds = 20, slow_pace = 80; // u/s
    return spare_seconds + length / slow_pace;
}

const char *nav_outcome_name(NavOutcome outcome); // "reached", "no_path" and so on
const char *nav_failure_name(NavFailure failure); // "stuck", "fell_off" and so on
