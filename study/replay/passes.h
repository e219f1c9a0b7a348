// Bots' passes through a spot, failed and clean, from a second reading of the logs.
// Positions are in the inner frame.
#pragma once

#include "study/replay/bot_track.h"
#include "study/replay/incident.h"
#include "study/spots/hotspots.h"
#include "study/trials/runner.h"

typedef struct {
    double time;
    NavVec position;
} TrackSample;

// One bot's visit, until it is far away again or dies.
typedef struct {
    const Match *match;
    uint32_t track;
    uint64_t lot;             // the lowest are kept, whatever the order of the files
    unsigned trouble;         // TROUBLE_ bits of its first episode there; 0 for a clean pass
    double moment;            // when that began, or else when the bot was nearest the spot's centre
    ARRAY(TrackSample) steps; // from a while before then, until the trouble has set in
    Intent intent;
    double kept_until; // when it changed that goal, began to fight or died there; or INFINITY
    const char *goal_name, *class_name; // the site owns them; each may be NULL
    bool hurt, crowded;                 // it had just lost health, or another bot was beside it
    bool got_by;                        // it left on the far side,
    NavVec from, to;                    // having come this way
} Pass;

typedef ARRAY(Pass) Passes;

// Set the first four, and zero the rest.
typedef struct {
    const Spot *spot;
    Focus focus;
    MatchList matches; // the site owns the list; only the first few dozen are read
    bool is_crowd;     // its follower needs the bots around each pass too

    Passes failed, clean; // a sample of each
    Incidents incidents;  // for a crowd: by site_pass
    Strings words;
} Site;

static inline size_t site_pass_count(const Site *site)
{
    return site->failed.count + site->clean.count;
}

// The failed ones come first.
static inline const Pass *site_pass(const Site *site, size_t index)
{
    return index < site->failed.count ? &site->failed.items[index]
                                      : &site->clean.items[index - site->failed.count];
}

// Reads the matches once for all the sites, and once more if there are crowds.
bool sites_read(Site *sites, size_t count, const LogOptions *options, Error *error);

void site_free(Site *site);
