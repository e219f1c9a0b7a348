// What every log becomes: matches of records, pushed into a sink as the file streams by.
#pragma once

#include "core/error.h"
#include "core/names.h"
#include "ingest/frame.h"
#include "navref/vec.h"

#define NO_TRACK UINT32_MAX

// Coordinates beyond this, in the game's units, are damage and never reach a sink.
#define LARGEST_COORDINATE 1e7f

// False for damage.
static inline bool position_from_axes(const double axes[3], NavVec *position)
{
    if (fmax(fabs(axes[0]), fmax(fabs(axes[1]), fabs(axes[2]))) > LARGEST_COORDINATE)
        return false;
    *position = (NavVec){(float)axes[0], (float)axes[1], (float)axes[2]};
    return true;
}

// The killers that are no player.
#define WORLD_KILLERS \
    "world worldspawn trigger_hurt environment fall fall_damage drown drowned lava slime"

// What subtracting two logged times can lose, in s.
#define CLOCK_ROUNDING 1e-6

// The ids that every match gives these events. Any other event follows them, under its own name.
typedef enum {
    EVENT_NONE,
    EVENT_STUCK,
    EVENT_FAIL_STUCK,
    EVENT_FELL_OFF,
    EVENT_NO_PATH,
    EVENT_TRAPPED,
    EVENT_SPAWN,
    EVENT_DEATH, // the `detail` column is the killer, or "world"
    EVENT_ROUND_START,
    EVENT_ROUND_LIVE,
    EVENT_ROUND_END,
    EVENT_MATCH_END,
    KNOWN_EVENT_COUNT
} KnownEvent;

extern const char *const KNOWN_EVENT_NAMES[KNOWN_EVENT_COUNT];

enum {
    RECORD_PLACED = 1, // `position` is set
    RECORD_SAMPLE = 2, // it is also a point of the track; an Argus death, say, is only placed
};

// One row of a log. A track's records arrive in order of time; tracks interleave in any way.
typedef struct {
    double time; // s, finite
    // One for each of the match's first `field_count` columns, valid during the sink's call.
    // On a row that is not a sample, an empty field other than `detail` means "as last given".
    const Slice *fields;
    NavVec position; // as in the file, finite; the sink gives an unplaced event its track's last
    uint32_t track;  // index into the match's tracks; NO_TRACK for an event of the whole match
    uint32_t event;  // index into the match's events; EVENT_NONE for a plain sample
    uint16_t field_count;
    uint16_t flags;
} Record;

typedef enum { TRACK_BOT, TRACK_HUMAN, TRACK_OBSERVER } TrackKind;

typedef struct {
    char *key, *value;
} Fact;

typedef ARRAY(Fact) Facts;

const char *facts_get(const Facts *facts, const char *key); // NULL when absent
void facts_set(Facts *facts, Slice key, Slice value);       // an empty value removes the fact
void facts_copy(Facts *to, const Facts *from);
void facts_free(Facts *facts);

#define ORIGIN_HEIGHT_FACT "origin_height"
#define AXES_FACT "mesh_axes" // of a simulated log; `up` is then its mesh file's

// Sets what it, `up` and `units` state, and leaves the rest. The error does not say where.
bool facts_read_frame(const Facts *facts, Frame *frame, Error *error);

#define FORMAT_COLUMN "snag_format" // only in a per-match table that snag exported

// One cell of a per-match table.
typedef struct {
    char *metric;
    double value; // NAN when the cell is empty
} TableValue;

// A match as its reader knows it so far. Names are only ever added. All text is the file's own
// bytes: whoever shows it makes it printable.
typedef struct {
    const char *path;   // the file, or "archive/member"
    const char *format; // a string literal: "native", "argus", "source", "table", ...
    size_t line;        // where the match begins
    double time_origin; // s; what the file's own clock said at the records' time 0
    Facts facts;        // map, mode, match, arm, pair, spawn, repeat, wave, source, up, units, ...
    Names tracks;
    ARRAY(TrackKind) track_kinds; // by track; final only when the match ends
    Names events;
    Names columns; // beyond time, bot, position, event and facts: detail, class, goal_x, ...

    uint32_t unlogged_events;        // bit (1 << KnownEvent) for each that this log could not hold
    uint32_t mesh_areas, mesh_links; // the counts of the mesh in use, if the log tells; else 0

    bool is_table_row; // no records follow; `values` is all there is
    ARRAY(TableValue) values;
} MatchInfo;

void match_info_init(MatchInfo *match, const char *path, const char *format);
void match_info_free(MatchInfo *match);

// The track's index. A new track gets `kind`; a known one keeps its own.
uint32_t match_info_track(MatchInfo *match, Slice name, TrackKind kind);

// A file, or a member of an archive, once it has been read to its end or given up.
typedef struct {
    const char *path;
    const char *format;  // NULL when it is not a log or a table that snag reads
    const char *refusal; // then why not, with a hint
    bool in_archive;
    size_t matches;       // begun and ended in it
    size_t skipped_lines; // torn or foreign
    size_t first_skipped_line;
    uint64_t digest[2];       // of its unpacked bytes: equal for copies
    const Warnings *warnings; // all that the reader has to say, skipped lines included
} LogFile;

// For each file: any number of (begin_match, records..., end_match), then end_file.
// `match` is one object from begin_match to end_match. A false result stops the reading.
typedef struct {
    void *context;
    bool (*begin_match)(void *context, const MatchInfo *match, Error *error);
    bool (*records)(void *context, const Record *records, size_t count, Error *error);
    bool (*end_match)(void *context, const MatchInfo *match, Error *error);
    bool (*end_file)(void *context, const LogFile *file, Error *error);
} Sink;
