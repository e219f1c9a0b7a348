#include "study/matches/played.h"

#include "core/files.h"
#include "core/os.h"
#include "study/matches/unfinished.h"

#include <strings.h>

// The run, if any, that the files of one folder belong to.
typedef struct {
    char *given_folder, *real_folder;
    RunPlan plan; // zeroed when there is none
} Origin;

static void origin_free(Origin *origin)
{
    free(origin->given_folder);
    free(origin->real_folder);
    run_plan_free(&origin->plan);
}

static bool find_origin(Origin *origin, const char *file, Error *error)
{
    char *folder = path_beside(file, ".");
    if (origin->given_folder && strcmp(folder, origin->given_folder) == 0) {
        free(folder);
        return true;
    }
    origin_free(origin);
    *origin = (Origin){folder, .real_folder = os_real_path(folder)};
    char *above = path_join(folder, "..");
    bool ok =
        !origin->real_folder || !is_run_folder(above) || run_plan_read(above, &origin->plan, error);
    free(above);
    return ok;
}

static void describe(const Origin *origin, const char *file, PlayedLog *log)
{
    char *path = path_join(origin->real_folder, path_name(file));
    RunMatch match;
    if (run_match_of(path, &match)) {
        const char *map = run_map(&origin->plan, match.pair);
        *log = (PlayedLog){.map = map ? mem_string(map) : NULL,
                           .pair = match.pair,
                           .unfinished = match.ending != RUN_FINISHED,
                           .may_stop = origin->plan.may_stop};
        ARRAY_EACH(char *const, metric, origin->plan.named)
            strings_add(&log->named, *metric);
        run_match_facts(&origin->plan, match, &log->facts);
    }
    free(path);
}

bool played_logs_find(const Strings *files, PlayedLog *logs, Error *error)
{
    Origin origin = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        ok = find_origin(&origin, files->items[i], error);
        if (origin.plan.pairs)
            describe(&origin, files->items[i], &logs[i]);
    }
    origin_free(&origin);
    return ok;
}

static Match match_without_log(const PlayedLog *log, const char *path)
{
    Match match = match_of_empty_log(path);
    facts_copy(&match.facts, &log->facts);
    if (log->map)
        match_set_map(&match, log->map);
    return match;
}

void played_log_apply(const PlayedLog *log, const char *path, LoadedMatches *loaded)
{
    if (!loaded->matches.count) {
        loaded_matches_free(loaded);
        ARRAY_PUSH(loaded->matches, match_without_log(log, path));
    }
    for (size_t i = 0; i < loaded->matches.count; i++) {
        Match *match = &loaded->matches.items[i];
        char *pair = mem_format("%zu/%zu", log->pair, i + 1);
        if (i) // the server went on to another map
            facts_set(&match->facts, slice_of("pair"), slice_of(pair));
        free(pair);
        match->map = facts_get(&match->facts, "map");
        match->names_map |= log->map != NULL;
        match->played_by_run = true;
        match->run_may_stop = log->may_stop;
        ARRAY_EACH(char *const, metric, log->named)
            strings_add(&match->run_named, *metric);
    }
    const char *logged = loaded->matches.items[0].map;
    if (log->map && strcasecmp(logged, log->map) != 0)
        warn(&loaded->warnings, "other_map",
             "The game was told to play %s, and its log says %s. Check that the command passes on "
             "{map}, and that the game has that map.",
             log->map, logged);
}

void played_log_free(PlayedLog *log)
{
    facts_free(&log->facts);
    free(log->map);
    strings_free(&log->named);
}
