// Why do bots fail here, and does a fix or another mesh cure it? Open the experiment of a zeroed
// replay, fill in its script, and run it.
#pragma once

#include "study/replay/starts.h"
#include "study/replay/trails.h"
#include "study/spots/hotspots.h"
#include "study/trials/edited_level.h"

typedef struct {
    Strings agents;   // empty for the scene's, or else the game's usual ones
    unsigned repeats; // 0 for the scene's or the usual
    float seconds;    // 0 for the scene's, or else enough for each route
    FollowerOptions followers;
    uint64_t seed;
    unsigned jobs;
    const char *base_fixes; // may be NULL
    Strings fixes;          // each is an arm
    bool try_fixes;         // the arms are then made from those fixes, or from all
    Edits edits;            // unless empty, one more arm has the mesh so edited
    Warnings *warnings;     // about those
} ReplayOptions;

typedef enum { REPRODUCED, NOT_REPRODUCED, CANNOT_TELL } ReplayVerdict;

// What the logs show at the spot.
typedef struct {
    const MapSpots *map;
    const Spot *spot;
    size_t passes, failed_passes; // 0 when the logs have no tracks
    unsigned kinds;               // of trouble that are common there
    size_t sampled;               // failed passes that were read again; of those,
    size_t hurt, crowded;         // the bot had just lost health, or another was beside it
    Trails trails;
} LoggedSpot;

static inline double logged_rate(const LoggedSpot *logged)
{
    return logged->passes ? (double)logged->failed_passes / (double)logged->passes : NAN;
}

// Of the trials that repeat one sort of logged pass: those that came by the spot, and failed there.
typedef struct {
    size_t passes, failed;
    size_t uncounted; // had trouble of another kind, or after the logged bot had moved on
} SimulatedPasses;

typedef struct {
    char *title; // what was replayed
    Focus focus;
    LoggedSpot logged; // these two are zeroed without a focus
    StartsOrigin origin;
    Experiment experiment;

    ARRAY(ReplayArm) arms; // none when nothing could be run
    EditedLevel edited;    // of the arm for the options' edits
    EditedLevel cut;       // of the last arm when fixes are tried; zeroed when no link was at fault
    Edits cut_edits;       // that gave it
    ReplayVerdict verdict; // on the first arm
    char *reason;
    // Of trouble for each pass: of the spot, or NAN; and of ordinary places. Set when there are
    // arms.
    double simulated_rate, usual_rate;
    SimulatedPasses of_failed, of_clean; // that the first of those rests on
    NavFixSet tried, idle; // the fixes that were tried, and those of them that never acted
    char *conclusion;      // of trying the fixes; may be NULL
} Replay;

// `other_mesh`, unless NULL, is one more arm.
bool replay_run(Replay *replay, const ReplayOptions *options, const MeshFile *other_mesh,
                Error *error);

typedef struct {
    Text scene;
    Text mesh;       // a scene cannot hold polygons, so they go beside it,
    char *mesh_path; // or else this is NULL
} SavedReplay;

// Makes a scene, for `path`, that holds the starts of a replay that has run, and the areas and
// solids along their ways. Free all three members of the zeroed `saved` in either case.
bool replay_save(const Replay *replay, const char *path, SavedReplay *saved, Error *error);

// Whether it is a tried arm that only adds or takes away a fix that never acted.
bool replay_arm_is_idle(const Replay *replay, const ReplayArm *arm);

// Of a replay with arms: the first that cures, else the least troubled. NULL when there is only
// one.
const ReplayArm *replay_best_other_arm(const Replay *replay);

const char *replay_verdict_name(ReplayVerdict verdict);

void replay_free(Replay *replay);
