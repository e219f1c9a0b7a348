// Events that snag derives from samples. They carry all that is kept of a track, so a log of
// events alone (`snag export events`) gives the same results as the log that it came from.
#pragma once

#define DERIVED_PREFIX "snag_"

#define DERIVED_MATCH "snag_match"   // detail: what the reducer learnt of the whole match
#define DERIVED_FACT "snag_fact"     // detail: key=value
#define DERIVED_COLUMN "snag_column" // detail: a column that the log had
#define DERIVED_VISITS "snag_visits" // detail: a piece of where the bots went
#define DERIVED_PASSES "snag_passes" // detail: a piece of how often they passed each place
#define DERIVED_TRACK "snag_track"   // a track's time in one class and team; detail: its kind

#define DERIVED_FROZEN "snag_frozen"
#define DERIVED_CONFINED "snag_confined" // detail: "pacing" when it kept moving
#define DERIVED_LOOP "snag_loop"       // detail: its kind and its width in u, as in "circling 300"
#define DERIVED_WAITING "snag_waiting" // at its goal, or since it arrived
#define DERIVED_FREEZE "snag_freeze"   // a column said that the game held it
#define DERIVED_INTENT "snag_intent"   // once, for a bot whose goals or arrivals are logged
#define DERIVED_DEAD "snag_dead"       // detail: "logged", or "assumed" after a death
#define DERIVED_LEFT_SPAWN "snag_left_spawn"
#define DERIVED_WATCH "snag_watch" // detail: a filter that was judged on every sample
#define DERIVED_STATE "snag_state" // lasts while the filter in its detail held

#define DERIVED_CLIMB_UP "snag_climb_up"     // detail: "finished", "back" or "failed"
#define DERIVED_CLIMB_DOWN "snag_climb_down" // likewise
#define DERIVED_LEFT_LADDER "snag_left_ladder"
#define DERIVED_UNWANTED_LADDER "snag_unwanted_ladder"
#define DERIVED_BOUNCE "snag_bounce"

// The column in which an export says how long each lasted.
#define DERIVED_SECONDS_COLUMN "snag_seconds"

// Made when a match ends, from the runs and loops that no logged event explains.
#define SILENT_EVENT "silent"
