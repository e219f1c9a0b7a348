// Where do bots get stuck? Each map's episodes clustered into ranked spots and, with two arms,
// each spot tested for a change.
#pragma once

#include "stats/infer/interval.h"
#include "stats/visits.h"
#include "study/check/check.h"
#include "study/level/place.h"
#include "study/matches/arms.h"
#include "study/spots/watched.h"

typedef struct {
    const Match *match;
    const Episode *episode;
    NavVec position; // in the inner frame
    Arm arm;
    size_t match_number; // among all the matches tested
} SpotEpisode;

// A pass is one bot's visit to a spot, and it fails if it has one of the spot's episodes.
typedef struct {
    size_t match_number;
    Arm arm;
    size_t passes, failed;
} MatchPasses;

typedef enum {
    SPOT_UNCOMPARED, // there is one arm
    SPOT_WITHHELD,   // the arms lost too many matches to compare
    SPOT_STILL_THERE,
    SPOT_TOO_RARE, // in one arm only, and too seldom to be a lead
    SPOT_LEAD_DOWN,
    SPOT_LEAD_UP,
    SPOT_MIXED,        // its measures point opposite ways
    SPOT_LESS_TRAFFIC, // fewer episodes, only because fewer bots come
    SPOT_BETTER,
    SPOT_WORSE,
    SPOT_GONE,
    SPOT_NEW,
} SpotChange;

typedef struct {
    NavVec position,
        inner; // of the episode nearest its peak, in the game's frame and the inner one
    const SpotEpisode *members; // in order of match
    size_t episodes, silent, events, matches;
    size_t episodes_in[ARM_COUNT];
    bool may_patrol; // as each of its episodes may
    double seconds, seconds_in[ARM_COUNT];
    ARRAY(MatchPasses) passes_by_match; // in order; none for a match without a pass
    size_t passes_in[ARM_COUNT], failed_in[ARM_COUNT];
    Bounds rate; // of failed passes, over both arms; NAN without passes
    double p;
    Verdict verdict;
    SpotChange change;
    const char *detail; // of that change; may be NULL
    WatchedSpot watched;

    // The rest is set only for the spots that are shown.
    size_t rank;          // from 1
    char *id;             // MAP@X,Y,Z
    const MeshFile *mesh; // that its episodes were on, and that the next two refer to; may be NULL
    Place place;
    const NavFinding *cause;         // see study/spots/causes.h; may be NULL
    double visit_seconds[ARM_COUNT]; // bot-seconds a match nearby, other than stuck; NAN without
                                     // tracks
    bool unvisited;                  // it has no episodes in the change because bots no longer come
} Spot;

typedef struct {
    const char *map;
    Frame frame;
    const MeshFile *mesh;         // may be NULL
    ARRAY(CheckResult *) checked; // of that mesh and the spots' own, where the logs used them
    Arms arms;                    // its matches
    bool testable;                // it has enough of them for a spot to pass the test
    bool has_passes;              // every one of them can give passes; else the spots have none
    size_t unplaced;              // episodes that the logs gave no position
    ARRAY(SpotEpisode) episodes;
    ARRAY(Spot) spots; // by rank
    ARRAY(const Spot *) shown;
    VisitCounter visits[ARM_COUNT];
} MapSpots;

typedef enum { RANK_EPISODES, RANK_SECONDS, RANK_RATE, RANKING_COUNT } Ranking;

typedef struct {
    size_t top;        // spots to show for each map; 0 for all
    bool adds_changed; // also show lesser spots that changed or are leads
    double alpha;      // the chance of flagging any spot when nothing changed
    uint64_t seed;
    Ranking ranking;
    WatchedSpots watched;
    double missing_play; // the share of the base's play that the change lacks, to be made up for
} HotspotOptions;

typedef struct {
    ARRAY(MapSpots) maps; // by name
    size_t arm_count;
    HotspotOptions options;
} Hotspots;

HotspotOptions hotspot_defaults(void);

// Clusters and tests. Borrows the matches.
Hotspots hotspots_find(const Arms *arms, const HotspotOptions *options);

// Chooses the spots to show and describes them.
void hotspots_describe(Hotspots *hotspots, Warnings *warnings);

// NULL when that mesh was not checked.
const CheckResult *map_spots_checked(const MapSpots *map, const MeshFile *mesh);

void hotspots_free(Hotspots *hotspots);

static inline bool spot_is_lead(const Spot *spot)
{
    return spot->change == SPOT_LEAD_DOWN || spot->change == SPOT_LEAD_UP;
}

static inline bool spot_is_watched(const Spot *spot)
{
    return spot->watched.name.length;
}

static inline bool spot_has_changed(const Spot *spot)
{
    return spot->change >= SPOT_MIXED;
}
