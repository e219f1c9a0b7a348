// The second pass over logs: how bots came to a spot, and where those that got by went next.
// Positions are in the inner frame.
#pragma once

#include "study/replay/incident.h"
#include "study/trials/runner.h"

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

// Set the first three, and zero the rest.
typedef struct {
    Focus focus;
    MatchList matches; // on its map; the site owns the list
    bool is_crowd;     // its follower needs incidents, not passages

    size_t episode_count; // at the spot; only some become approaches
    ARRAY(Approach) approaches;
    ARRAY(Passage) passages; // looked for only when some approach has no goal
    Incidents incidents;
} Site;

// Reads again only the files that the sites need, each at most twice.
bool sites_read(Site *sites, size_t count, const LogOptions *options, Error *error);

void site_free(Site *site);
