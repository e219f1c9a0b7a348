// The matches of a run, sorted into arms and pairs, with all that was left out on the way.
#pragma once

#include "stats/infer/interval.h"
#include "study/matches/arms.h"
#include "study/matches/load.h"
#include "study/matches/waits.h"

#define LEFT_OUT_COPY "copy"
#define LEFT_OUT_UNFINISHED "unfinished"
#define LEFT_OUT_UNMATCHED "unmatched"
#define LEFT_OUT_MAP "map in one arm"

typedef struct {
    const Match *match;
    Arm arm;
    const char *reason; // one of those
} LeftOut;

// Crashes are results: see study/matches/unfinished.h.
typedef struct {
    MatchList played[ARM_COUNT];   // before any was left out
    ARRAY(double) lost[ARM_COUNT]; // for each of those, 1 if it is unfinished and else 0
    size_t unfinished[ARM_COUNT];
    Interval interval; // of the change in their share; its verdict sets the arms' survival
} Losses;

typedef struct {
    LoadedMatches loaded; // owns the matches; its warnings are the run's
    const Plan *plan;
    Arms arms;
    char *labels[ARM_COUNT];
    const char *paired_by; // "pair", "spawn" or "file name"; NULL when unpaired
    Losses losses;
    ARRAY(LeftOut) left_out;
    size_t filtered_out; // matches that the user's filters rejected by their facts
    bool simulated;
    Waits waits;
} Dataset;

typedef enum {
    ARMS_POOLED, // all the matches are one list; --vs only sets their `arm` facts
    ARMS_ANY,
    ARMS_TWO,
} ArmsWanted;

// Reads and arranges the inputs, and warns of whatever weakens them. Free the dataset either way.
bool dataset_load(Dataset *dataset, const Inputs *inputs, ArmsWanted wanted, const Plan *plan,
                  MapCache *map_cache, Error *error);

void dataset_free(Dataset *dataset);

// What each exclusion rule removed from an arm.
Removed dataset_removed(const Dataset *dataset, size_t rule, Arm arm);
