// What the commands that read logs share: their options, and the way from those to a dataset.
#pragma once

#include "cli/command.h"
#include "study/matches/dataset.h"
#include "study/spots/hotspots.h"

extern const Option ARM_OPTIONS[];    // --vs, --labels, --keep-unfinished
extern const Option MAP_OPTIONS[];    // --maps, --nav, --vs-nav, --world, --map, --assume-map
extern const Option WORLD_OPTIONS[];  // --world and --maps, for a command that names its mesh
extern const Option READ_OPTIONS[];   // --column, --strict
extern const Option FILTER_OPTIONS[]; // --where, --exclude, --region, --define

// For a command that plays the matches, and so does not choose among them.
#define ARM_OPTIONS_BUT_VS (ARM_OPTIONS + 1)
#define MAP_OPTIONS_BUT_MAP (MAP_OPTIONS + 1)

typedef struct {
    LogDialects *dialects;
    Inputs inputs;
    Plan plan;
    MapCache *map_cache;
    Dataset dataset;
} LogRun;

// Reads the options and snag.ini into the plan, which the command may then adjust.
// Free the run whatever happens.
bool log_run_plan(LogRun *run, const Invocation *invocation, Error *error);
bool log_run_load(LogRun *run, ArmsWanted wanted, Error *error);

// An error when any match came from a per-match table.
bool log_run_need_places(const LogRun *run, Error *error);

// Described, with the warnings passed on.
Hotspots log_run_find_spots(LogRun *run, Invocation *invocation, const HotspotOptions *options);

// Moves the dataset's warnings to the invocation. Call it before printing a result.
void log_run_pass_warnings(LogRun *run, Invocation *invocation);
void log_run_free(LogRun *run, Invocation *invocation);

// Each from its list of options above.
MapCache *open_map_cache(const Invocation *invocation, Error *error);
MapCache *open_one_arms_map_cache(const Invocation *invocation, Error *error); // without --vs-nav
bool read_log_options(const Invocation *invocation, LogDialects **dialects, LogOptions *options,
                      Error *error);
