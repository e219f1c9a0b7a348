// What is known of a match while its log streams by. Only events are kept: what samples show is
// kept as derived events (stats/derived.h) and as visits. Private to this folder.
#pragma once

#include "stats/passes.h"
#include "stats/plan.h"
#include "stats/reduce/climbs.h"
#include "stats/reduce/intent.h"
#include "stats/reduce/loops.h"

// A derived event that is still going on.
typedef struct {
    bool open;
    size_t event;
} OpenEvent;

// A stretch in which a bot is not trying to move.
typedef struct {
    bool on;
    double since; // s
} Pause;

typedef struct {
    // Read for every sample, so kept together.
    bool sampled, last_was_plain, at_spawn, seeks_spawn;
    unsigned gaps_in_a_row;
    double first_time, last_time;
    double period;      // s between its samples, as lately seen; 0 until known
    double next_check;  // s: when loops, intent and passes are next looked at
    double quiet_until; // s: a plain sample before then needs no more than recording
    NavVec position;    // of the last sample, in the game's frame
    NavVec spawn;       // in the inner frame
    NavBox cube;        // of visits that it is in, in the inner frame
    uint64_t cube_key;  // 0 when it is in none
    double cube_entered;
    OpenEvent dead;
    StillnessTracker stillness;

    uint32_t id;
    ARRAY(Text) state;   // by column
    ARRAY(Slice) fields; // the same, as filters read it
    double *last_seen;   // by watched event
    OpenEvent *states;   // by watched filter
    bool dead_by_log;
    NavVec corpse;
    Grip grip; // from ladder events
    ClimbTracker climbs;
    VisitCounter unsure_visits;  // made while it was not known to be a bot
    VisitCounter unsure_entries; // likewise
    ARRAY(size_t) unplaced;      // events that wait for its first sample

    Intent intent;
    Pause waiting, freeze;
    double last_check; // s
    float speed;       // u/s: about its fastest of late
    float top_speed;   // u/s: its fastest so far
    PassTracker passes;
    LoopTracker loops;
    ProgressTracker progress;
} Track;

// Where one of the match's columns comes in a record's fields.
typedef struct {
    uint32_t column, field;
    bool divides_time; // a change in it begins a new stretch of the track: see DERIVED_TRACK
    bool mentioned;    // the user compares it with a word, so its words are worth remembering
} Binding;

enum { PROBE_COUNT = 64 };

typedef struct {
    const Plan *plan;
    const MatchInfo *info;
    Match *match;
    Setting setting;
    Slice *facts; // the setting's
    bool *logged;

    ARRAY(Track) tracks;
    Track whole; // for events of no one bot
    ARRAY(Binding) bindings;
    uint32_t bound_fields, detail_field;
    ARRAY(uint32_t) event_names;   // the match's id for each of the reader's
    ARRAY(const Filter *) watched; // judged on every sample
    ARRAY(double) round_starts;
    bool follows_ladders, saw_ladder_behavior;

    IntentLayout intent_layout;

    VisitCounter visits, entries;      // the second as in stats/passes.h
    size_t standing_gaps, moving_gaps; // irregular ones, by what the bot did meanwhile
    size_t standing_rows;              // that repeat the position of a frozen bot
    size_t records, plain_samples, steps, breaks;
    double first_time, last_time, step_seconds;
    NavVec probes[PROBE_COUNT]; // spread evenly over the samples
    size_t probe_count, probe_stride;
} Stream;

// `match` has its facts, frame and mesh.
void stream_open(Stream *stream, const Plan *plan, const MatchInfo *info, Match *match);
// Takes in the tracks, events and columns that the reader has met since the last call.
void stream_catch_up(Stream *stream);

static inline void stream_note_time(Stream *stream, double time)
{
    stream->last_time = time > stream->last_time ? time : stream->last_time;
    stream->first_time = time < stream->first_time ? time : stream->first_time;
}

void stream_free(Stream *stream);

// Points the setting at the match's facts as they now are.
void stream_refresh_facts(Stream *stream);

// Appends an event with the track's present state, and gives its index.
size_t stream_add_event(Stream *stream, Track *track, Event event, Slice detail);
// The same for a derived one. `at` is in the game's frame, or NULL.
size_t stream_derive(Stream *stream, Track *track, const char *name, const char *detail,
                     double time, double seconds, const NavVec *at);

void match_note_word(Match *match, const char *key, Slice word);
