// The second pass over logs: how bots came to a spot, and where those that got by went next.
// Positions are in the inner frame.
#pragma once

#include "ingest/logs/log.h"
#include "stats/match.h"
#include "study/replay/arm.h"

typedef struct {
    double time;
    NavVec position;
} TrackSample;

// One episode at the spot, with what led up to it.
typedef struct {
    const Match *match;
    const Episode *episode;
    ARRAY(TrackSample) steps; // from a while before it until it has set in; empty when not readable
    bool has_goal, seeks_cover;
    NavVec goal;
    char *class_name; // may be NULL
} Approach;

// A bot that came through the spot and went on.
typedef struct {
    NavVec from, to;
} Passage;

typedef ARRAY(const Match *) SiteMatches;

// Set the first two, and zero the rest.
typedef struct {
    Focus focus;
    SiteMatches matches; // on its map; the site owns the list

    size_t episode_count; // at the spot; only some become approaches
    ARRAY(Approach) approaches;
    ARRAY(Passage) passages; // looked for only when some approach has no goal
} Site;

// Reads again only the files that the sites need, each at most twice.
bool sites_read(Site *sites, size_t count, const LogOptions *options, Error *error);

void site_free(Site *site);

// Adds the file to read for the match, unless it is there. A pipe cannot be read twice, so it is
// left out.
void add_log_file_of(Strings *files, const Match *match);

// Empty when the row has none.
Slice record_field(const MatchInfo *info, const Record *record, const char *name);
bool record_goal(const MatchInfo *info, const Record *record, NavVec *game);
