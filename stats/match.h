// All that is kept of a match once its log has streamed by.
#pragma once

#include "ingest/logs/traits.h"
#include "navref/world/world.h"
#include "stats/events.h"

#define OUTCOME_PREFIX "outcome:" // then a round_end's detail: the metric of rounds that ended so

#define LEAST_ON_MESH 0.6 // a mesh with less of the positions on it is not the logs' own

#define UNNAMED_MAP "unknown"

// Columns of a per-match table that are not metrics. NAME_of is the n of the metric NAME.
#define SECONDS_COLUMN "match_seconds"
#define BOT_SECONDS_COLUMN "bot_seconds"
#define OF_SUFFIX "_of"

static inline bool metric_is_outcome(const char *metric)
{
    return strncmp(metric, OUTCOME_PREFIX, strlen(OUTCOME_PREFIX)) == 0;
}

// One bot's share of a measure, within one group of --by.
typedef struct {
    uint32_t track; // NO_TRACK when it is no one bot's
    uint32_t group; // NO_NAME when it is in none
    double value, of;
} Part;

typedef struct {
    const char *metric; // in the match's `metrics`
    double value;       // NAN when this match cannot give it, or it does not apply
    double of;          // for k of n
    char *lack;         // what the match would need to give it, or NULL
    bool splits;        // the parts add up to it
    ARRAY(Part) parts;
} Measure;

// How a bot got nowhere: it stayed near one place, or from STILL_CIRCLING on, it went in loops.
typedef enum {
    STILL_NO,
    STILL_FROZEN,
    STILL_CONFINED,
    STILL_PACING,
    STILL_CIRCLING,
    STILL_SHUTTLING,
    STILL_BOUNCING,
    STILL_WANDERING, // no nearer to its goal
    STILLNESS_COUNT
} Stillness;

extern const char *const STILLNESS_NAMES[STILLNESS_COUNT];

// Why standing still looks deliberate, in a log that does not say.
typedef enum {
    WAIT_NONE,
    WAIT_NEVER_MOVES,
    WAIT_PATROLS,      // on one short beat, for its whole life
    WAIT_STANDS_OFTEN, // for most of its life, at many places
    WAIT_SHORT_STOPS,  // everywhere alike
    WAIT_REASON_COUNT
} WaitReason;

// One bot's spell of trouble at one place.
typedef struct {
    double start, end; // s, on the log's clock
    NavVec position;   // in the game's frame: of its first event, or the middle of a silent run
    uint32_t track;
    uint32_t events;    // 0 for a silent episode
    size_t first_event; // its index while the match is being reduced; after that, only a name
    Stillness stillness;
    float width;     // u across, of a loop; else 0
    WaitReason wait; // that it may be one; study/matches/waits.c decides
    bool placed;
    bool may_patrol; // a long loop by a bot whose log gives no goals
} Episode;

typedef ARRAY(Episode) Episodes;

static inline double episode_seconds(const Episode *episode)
{
    return episode->end - episode->start;
}

// What a silent episode added to a measure, to be taken back if it turns out to be a wait.
typedef struct {
    size_t event;
    uint32_t measure, part;
    double value, of;
} SilentPart;

// What one exclusion rule took out.
typedef struct {
    size_t events, silent;
} Removed;

typedef struct {
    char *path;         // of the file that was read
    char *format;       // of the log that it first came from
    size_t line;        // where it begins
    size_t ordinal;     // among the matches of that first log
    uint64_t digest[2]; // of that first log
    Facts facts;        // always has "map" and "file"
    const char *map;
    bool names_map; // false when `map` is a stand-in

    Frame frame;
    const MeshFile *mesh;  // borrowed from the map cache; may be NULL
    const NavWorld *world; // likewise; looked for only for Quake, whose deaths it explains
    uint32_t mesh_areas, mesh_links; // of the mesh that the log says it used; 0 when it does not
    uint32_t probes, probes_on_mesh; // positions tried against `mesh`
    float over_mesh;                 // u that three quarters of those probes are above it, at least
    Axes fitting_axes; // that would put the probes on it; zeroed when they are, or none would

    bool is_table_row, is_export;
    bool played_by_run;
    Strings run_named;     // the metrics that were named before that run began
    bool run_may_stop;     // that run's results could end it, so intervals must allow for that
    bool has_tracks;       // samples are close enough to show a bot standing still
    bool has_ladders;      // climbs could be measured
    bool finished;         // it logged match_end
    bool ends_with_round;  // its log stops at a round_end, so it may rightly be short
    bool filtered_out;     // an exclusion rejects it by its facts alone
    char *unmet_need;      // what an exclusion or the spots' filter needs and it lacks; or NULL
    bool measures_humans;  // there were no bots
    bool logs_stuck;       // it has a stuck or fail_stuck event, perhaps an excluded one
    bool has_bot_events;   // in its log
    char *stuck_lookalike; // an unknown event with "stuck" in its name; or NULL
    uint32_t unlogged_events;
    size_t bots, samples;
    double seconds, bot_seconds; // NAN when unknown
    double sample_gap;           // mean s between a track's samples
    double still_at_start;       // s for which nearly every bot stood still at first; else 0
    double slow_seconds;         // that bots were confined only because they walk slowly

    Names tracks, groups, metrics;
    ARRAY(Measure) measures; // by metric
    Measure bot_time;        // in s; it splits only into groups of whole bots
    Episodes episodes;       // those that hotspots cluster
    bool clusters_trouble;   // else `trouble` holds the episodes that the stuck metrics count
    Episodes trouble;
    ARRAY(SilentPart) silent_parts;
    char *passes;           // packed; see stats/passes.h. NULL when the match cannot give them
    char *visits;           // packed; see stats/visits.h
    ARRAY(Removed) removed; // by rule
    Names vocabulary;       // "key=value" for each key that the user's filters mention
    Events events;          // only when the plan keeps them
} Match;

typedef ARRAY(Match) Matches;

// NULL when the match has none of that name, which for a log means that the event never happened.
const Measure *match_find_measure(const Match *match, const char *metric);

// Adds one of 0 when there is none. Valid until the next call.
Measure *match_measure(Match *match, const char *metric);

// Counts one more of its `rounds` as ending so.
void match_add_outcome(Match *match, const char *outcome, double rounds);

// A metric's value and its n, in one group or (for NULL) in the whole match.
// The value is NAN when the match cannot give it.
Part match_value(const Match *match, const char *metric, const char *group);

// Those of the group's own bots if it is a group of bots, else all of them.
double match_bot_seconds(const Match *match, const char *group);

// One track's part of a measure, which may be NULL.
double measure_of_track(const Measure *measure, uint32_t track);

static inline Episodes *match_trouble(Match *match)
{
    return match->clusters_trouble ? &match->episodes : &match->trouble;
}

// Takes the trouble that is marked as a wait out of the episodes and the measures.
void match_remove_waits(Match *match);

bool match_is_simulated(const Match *match);

void match_free(Match *match);
