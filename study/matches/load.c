#include "study/matches/load.h"

#include "core/files.h"
#include "core/listing.h"
#include "core/output.h"
#include "core/pool.h"
#include "core/scan.h"
#include "ingest/logs/crash.h"
#include "ingest/maps/game_traits.h"
#include "study/matches/arm_names.h"
#include "study/matches/played.h"
#include "study/matches/split_matches.h"
#include "study/matches/unfinished.h"

#include <stdatomic.h>

typedef struct {
    LoadedMatches loaded;
    char *failure;
} Outcome;

typedef struct {
    const Inputs *inputs;
    Arm arm;
    MapCache *map_cache;
    ReducerOptions reducer;
    LogOptions logs;
    Strings files;
    PlayedLog *played; // by file
    Outcome *outcomes; // by file
    Names endings;     // of the files that held logs
    atomic_size_t first_failure;
    JoinedMatches joined;
    uint8_t *roles; // by file, once all have been read: what it holds of the joined matches
} Loading;

// A run's folder also holds its report and its error output.
static bool list_folder(const char *folder, Strings *files, Warnings *warnings, Error *error)
{
    if (!is_run_folder(folder))
        return folder_list(folder, files, warnings, error);
    bool ok = true;
    for (size_t arm = 0; ok && arm < RUN_ARM_COUNT; arm++) {
        char *arm_folder = path_join(folder, RUN_ARM_NAMES[arm]);
        ok = folder_list(arm_folder, files, warnings, error);
        free(arm_folder);
    }
    return ok;
}

bool load_list_files(const Strings *paths, Strings *files, Warnings *warnings, Error *error)
{
    Strings found = {0};
    bool ok = true;
    ARRAY_EACH(char *const, path, *paths) {
        if (path_is_folder(*path))
            ok = ok && list_folder(*path, &found, warnings, error);
        else
            strings_add(&found, *path);
    }
    strings_sort(&found);
    for (size_t i = 0; i < found.count; i++) {
        if (!i || strcmp(found.items[i], found.items[i - 1]) != 0)
            strings_add(files, found.items[i]);
    }
    strings_free(&found);
    return ok;
}

static bool find_mesh(void *context, Match *match, Error *error)
{
    const Loading *loading = context;
    MeshWanted wanted = {match->map, loading->arm, match->mesh_areas, match->mesh_links};
    const char *arm = facts_get(&match->facts, "arm");
    if (arm && !loading->inputs->paths[ARM_CHANGE].count &&
        arm_name_lean(arm, &loading->inputs->labels) > 0)
        wanted.arm = ARM_CHANGE;
    if (!map_cache_mesh(loading->map_cache, &wanted, &match->mesh, error))
        return false;
    const Plan *plan = loading->reducer.plan;
    bool liquids = game_traits(log_traits(match->format)->game)->has_liquids ||
                   (match->mesh && game_traits(match->mesh->game)->has_liquids);
    bool filters = plan->measures || plan->spot_events || plan->exclusions.filters.count;
    const WorldFile *world = NULL;
    if (liquids && filters &&
        !map_cache_world(loading->map_cache, match->map, &(Frame){0}, &world, error))
        return false;
    match->world = world ? world->world : NULL;
    return true;
}

static void read_file(void *context, size_t index)
{
    Loading *loading = context;
    Outcome *outcome = &loading->outcomes[index];
    const PlayedLog *played = &loading->played[index];
    size_t most_pairs = loading->inputs->most_pairs;
    // Earlier files are still read, so the error reported is the same on any number of threads.
    if (index > atomic_load(&loading->first_failure) || (most_pairs && played->pair > most_pairs) ||
        (loading->roles && !loading->roles[index]))
        return;
    loaded_matches_free(&outcome->loaded);
    const char *path = loading->files.items[index];
    ReducerOptions options = loading->reducer;
    options.known_facts = &played->facts;
    if (played->map)
        options.stand_in_map = played->map;
    Error error;
    Reducer *reducer = reducer_new(&options, &outcome->loaded);
    Sink sink = reducer_sink(reducer);
    Joiner joiner = {.joined = &loading->joined, .sink = &sink};
    Sink joining = joiner_sink(&joiner);
    // A crash may leave a log in any state.
    bool ok = log_read(path, &loading->logs, loading->roles ? &joining : &sink, &error) ||
              played->unfinished;
    joiner_free(&joiner);
    reducer_free(reducer);
    if (ok && played->pair)
        played_log_apply(played, path, &outcome->loaded);
    outcome->failure = ok ? NULL : mem_string(error.text);

    size_t first = atomic_load(&loading->first_failure);
    while (!ok && index < first &&
           !atomic_compare_exchange_weak(&loading->first_failure, &first, index))
        continue;
    if (loading->inputs->progress && !loading->roles)
        loading->inputs->progress->done++;
}

// Only when all are read does it show which files share a match. Those are read again.
static bool join_split_matches(Loading *loading, Warnings *warnings, Error *error)
{
    MatchParts parts = {0};
    for (size_t i = 0; i < loading->files.count; i++) {
        ARRAY_EACH(const Match, match, loading->outcomes[i].loaded.matches)
            ARRAY_PUSH(parts, (MatchPart){match, i, loading->files.items[i]});
    }
    loading->roles = mem_zeroed(loading->files.count + 1, sizeof *loading->roles);
    if (loading->first_failure == SIZE_MAX)
        split_matches_find(&parts, &loading->joined, loading->roles, warnings);
    ARRAY_FREE(parts);
    Joiner joiner = {.joined = &loading->joined};
    Sink sink = joiner_sink(&joiner);
    bool ok = true;
    for (size_t i = 0; ok && i < loading->files.count; i++)
        ok = !(loading->roles[i] & HOLDS_EVENTS) ||
             log_read(loading->files.items[i], &loading->logs, &sink, error);
    joiner_free(&joiner);
    if (ok && loading->joined.matches.count)
        pool_run(loading->inputs->logs.jobs, loading->files.count, read_file, loading);
    return ok;
}

static const char *ending_of(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

// An empty file beside logs with the same ending is a match that died before its first flush.
static bool is_named_like_a_log(const Loading *loading, const char *path)
{
    return names_find(&loading->endings, slice_of(ending_of(path))) != NO_NAME;
}

static void list_endings(Loading *loading)
{
    for (size_t i = 0; i < loading->files.count; i++) {
        ARRAY_EACH(const Match, match, loading->outcomes[i].loaded.matches) {
            if (!match->is_table_row && !match_never_began(match))
                names_intern(&loading->endings, slice_of(ending_of(match->path)));
        }
    }
}

// Moves one file's matches to those loaded.
static bool gather(const Loading *loading, size_t index, LoadedMatches *loaded, Listing *skipped,
                   Error *error)
{
    Outcome *outcome = &loading->outcomes[index];
    const Strings *paths = &loading->inputs->paths[loading->arm];
    const char *path = loading->files.items[index];
    bool named = strings_find(paths, path) < paths->count;
    if (named && !outcome->loaded.matches.count && mesh_file_sniff(path))
        return FAIL(error,
                    "%s: this is a mesh, not a log" HINT
                    "give it with --nav FILE; with no logs, run `snag check MESH` or `snag nav "
                    "diff OLD NEW`",
                    path);
    if (outcome->failure)
        return FAIL(error, "%s", outcome->failure);
    ARRAY_EACH(const Refusal, refusal, outcome->loaded.refusals) {
        if (named && !refusal->in_archive)
            return FAIL(error, "%s: %s", refusal->path, refusal->reason);
        if (strcmp(refusal->reason, EMPTY_FILE_REFUSAL) == 0 &&
            is_named_like_a_log(loading, refusal->path))
            ARRAY_PUSH(loaded->matches, match_of_empty_log(refusal->path));
        else
            listing_add(skipped, "%s", refusal->path);
    }
    ARRAY_EACH(const Match, match, outcome->loaded.matches)
        ARRAY_PUSH(loaded->matches, *match);
    outcome->loaded.matches.count = 0;
    warnings_append(&loaded->warnings, &outcome->loaded.warnings);
    return true;
}

static bool refuse_empty(const Strings *paths, Listing *skipped, Error *error)
{
    Listing named = {0};
    ARRAY_EACH(char *const, path, *paths)
        listing_add(&named, "%s", *path);
    if (skipped->count)
        error_set(error,
                  "%s: no logs here, only %s" HINT
                  "run `snag inspect` on one of them to see why it is not read",
                  listing_text(&named), listing_text(skipped));
    else
        error_set(error, "%s: no logs here" HINT "name a log, or a folder that holds some",
                  listing_text(&named));
    listing_free(&named);
    return false;
}

static bool gather_all(const Loading *loading, LoadedMatches *loaded, Error *error)
{
    size_t before = loaded->matches.count;
    Listing skipped = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < loading->files.count; i++)
        ok = gather(loading, i, loaded, &skipped, error);
    if (ok && loaded->matches.count == before)
        ok = refuse_empty(&loading->inputs->paths[loading->arm], &skipped, error);
    if (ok && skipped.count)
        warn(&loaded->warnings, "skipped_file",
             "Skipped %zu file%s that snag does not read as a log: %s. `snag inspect FILE` says "
             "why.",
             skipped.count, plural(skipped.count), listing_text(&skipped));
    listing_free(&skipped);
    return ok;
}

// Names that differ only in case are one map, under the one that is nearest to lower case.
static void unify_map_names(Matches *matches)
{
    Names folded = {0};
    ARRAY(const char *) spellings = {0};
    ARRAY(uint32_t) maps = {0}; // by match
    ARRAY_EACH(const Match, match, *matches) {
        char *name = mem_string(match->map);
        for (char *byte = name; *byte; byte++)
            *byte = lower_case(*byte);
        uint32_t map = names_intern(&folded, slice_of(name));
        if (map >= spellings.count)
            ARRAY_PUSH(spellings, match->map);
        if (strcmp(match->map, spellings.items[map]) > 0)
            spellings.items[map] = match->map;
        ARRAY_PUSH(maps, map);
        free(name);
    }
    for (size_t i = 0; i < maps.count; i++) {
        Match *match = &matches->items[i];
        if (strcmp(match->map, spellings.items[maps.items[i]]) != 0)
            match_set_map(match, spellings.items[maps.items[i]]);
    }
    names_free(&folded);
    ARRAY_FREE(spellings);
    ARRAY_FREE(maps);
}

bool load_arm(const Inputs *inputs, Arm arm, const Plan *plan, MapCache *map_cache,
              LoadedMatches *loaded, Error *error)
{
    Loading loading = {inputs, arm, map_cache, .logs = inputs->logs, .first_failure = SIZE_MAX};
    loading.reducer = (ReducerOptions){
        plan,
        {&loading, find_mesh},
        .stand_in_map = inputs->assume_map ? inputs->assume_map : map_cache_implied_map(map_cache)};
    loading.logs.reads_column = reducer_reads_column;
    loading.logs.context = plan;
    bool ok = load_list_files(&inputs->paths[arm], &loading.files, &loaded->warnings, error);
    size_t count = loading.files.count;
    loading.outcomes = mem_zeroed(count, sizeof *loading.outcomes);
    loading.played = mem_zeroed(count, sizeof *loading.played);
    ok = ok && played_logs_find(&loading.files, loading.played, error);
    if (ok) {
        ARRAY_EACH(char *const, file, loading.files)
            output_protect(*file);
        if (inputs->progress)
            inputs->progress->total += count;
        // Threads that have no file of their own help to parse one.
        loading.logs.jobs =
            count && count < inputs->logs.jobs ? inputs->logs.jobs / (unsigned)count : 1;
        pool_run(inputs->logs.jobs, count, read_file, &loading);
        ok = join_split_matches(&loading, &loaded->warnings, error);
        list_endings(&loading);
        ok = ok && gather_all(&loading, loaded, error);
        unify_map_names(&loaded->matches);
    }
    for (size_t i = 0; i < count; i++) {
        loaded_matches_free(&loading.outcomes[i].loaded);
        free(loading.outcomes[i].failure);
        played_log_free(&loading.played[i]);
    }
    free(loading.played);
    free(loading.outcomes);
    free(loading.roles);
    joined_free(&loading.joined);
    names_free(&loading.endings);
    strings_free(&loading.files);
    return ok;
}
