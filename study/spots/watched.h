// Spots that the user named before looking. Each is tested on its own, and keeps its id.
#pragma once

#include "core/ini.h"
#include "stats/peaks.h"
#include "study/matches/arms.h"

extern const char *const WATCH_CONFIG_KINDS[];

enum { MOST_WATCHED = 64 };

// Its slices point into the command line or snag.ini.
typedef struct {
    Slice name;      // the user's, or else the id; empty for a spot that is not watched
    Slice map;       // empty for the only map
    NavVec position; // in the game's frame
    bool typed;      // so its map must be among the logs
} WatchedSpot;

typedef struct {
    WatchedSpot items[MOST_WATCHED];
    size_t count;
} WatchedSpots;

// MAP@X,Y,Z, or X,Y,Z with an empty map.
bool spot_id_parse(const char *id, Slice *map, NavVec *position);

// `text` is MAP@X,Y,Z, that after NAME=, or a name from the [watch] section.
bool watched_add(WatchedSpots *watched, const char *text, const char *origin, bool typed,
                 const Ini *config, Error *error);

// Adds all of the [watch] section.
bool watched_read(WatchedSpots *watched, const Ini *config, Error *error);

bool watched_check_maps(const WatchedSpots *watched, const Arms *arms, Error *error);

bool watched_is_on(const WatchedSpot *spot, const char *map);

// Adds a peak for each watched spot, in order. Those on this map take the points around them from
// the peaks before, so any peak may be left without points.
void watched_claim(const WatchedSpots *watched, const char *map, const Frame *frame,
                   const NavVec *points, size_t count, uint32_t *labels, Peaks *peaks);
