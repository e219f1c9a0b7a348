// The matches that stand against each other. A view: it owns its lists and not the matches.
#pragma once

#include "core/listing.h"
#include "stats/match.h"
#include "study/level/map_cache.h"

typedef ARRAY(const Match *) MatchList;

typedef enum {
    SURVIVAL_EVEN,
    SURVIVAL_UNEVEN, // one arm lost clearly more matches, so those that are left get no verdict
    SURVIVAL_NONE,   // an arm finished no match; its list holds the unfinished ones
} Survival;

typedef struct {
    // In order of map. With two arms each map is in both; with one, the second list is empty.
    MatchList matches[ARM_COUNT];
    size_t arm_count;
    bool paired; // equal indices belong together
    Survival survival;
} Arms;

// As ARRAY_EACH, over the base's matches and then the change's.
#define ARMS_EACH(match, arms)                                                                 \
    for (const MatchList *list_ = (arms).matches; list_ < (arms).matches + ARM_COUNT; list_++) \
        ARRAY_EACH(const Match *const, match, *list_)

// The matches that `keeps` accepts. A pair stays only if both are, and a map only if both arms hold
// it.
Arms arms_where(const Arms *arms, bool (*keeps)(const Match *match, const void *context),
                const void *context);

// Those whose fact `key` is `value`; "" stands for not having it.
Arms arms_with_fact(const Arms *arms, const char *key, const char *value);

// The values that the fact takes, in natural order, with "" if some match lacks it.
Strings arms_fact_values(const Arms *arms, const char *key);

// The error rate at which to judge them, so as to keep `alpha` even if they come from a run that
// could stop on its results.
double arms_alpha(const Arms *arms, double alpha);

// The end of the run of matches on the map of `list->items[first]`.
size_t match_list_map_end(const MatchList *list, size_t first);

void match_list_sort(MatchList *list); // by map, then file
void arms_free(Arms *arms);

// Orders names as a person would: "wave 2" before "wave 10".
int compare_naturally(const char *a, const char *b);
void strings_sort_naturally(Strings *strings);

void match_set_map(Match *match, const char *map);

// How a message names a match: its file, and its place there when that is needed. The caller frees
// it.
char *match_title(const Match *match);
void listing_add_match(Listing *listing, const Match *match);

// The mesh that most of these matches really used, else any that they were given; may be NULL.
const MeshFile *arms_usual_mesh(const Arms *arms);

// Whether the log names the counts of a mesh, and they are not those of `match->mesh`.
bool match_used_other_mesh(const Match *match);
