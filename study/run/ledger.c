#include "study/run/ledger.h"

#include "core/files.h"
#include "study/run/server.h"

#include <errno.h>

#define SPARE_FOLDER ".spare" // holds the two arms' folders again
#define LOCK_FILE PLAYING_FOLDER "/lock"

typedef ARRAY(RunMatch) RunMatches;

// Gives how many other files are there.
static size_t list_matches(const char *folder, size_t arm, RunMatches *matches)
{
    char *arm_folder = path_join(folder, RUN_ARM_NAMES[arm]);
    Strings names = {0};
    os_list_folder(arm_folder, &names);
    size_t others = 0;
    ARRAY_EACH(char *const, name, names) {
        char *path = path_join(arm_folder, *name);
        RunMatch match;
        if (run_match_of(path, &match))
            ARRAY_PUSH(*matches, match);
        else
            others += **name != '.';
        free(path);
    }
    strings_free(&names);
    free(arm_folder);
    return others;
}

static bool make_subfolder(const char *folder, const char *name, Error *error)
{
    char *path = path_join(folder, name);
    bool ok = folder_create(path, error);
    free(path);
    return ok;
}

static bool move_matches(const char *from, const char *to, size_t after_pair, Error *error)
{
    RunMatches matches = {0};
    for (size_t arm = 0; arm < RUN_ARM_COUNT; arm++)
        list_matches(from, arm, &matches);
    bool ok = true;
    ARRAY_EACH(const RunMatch, match, matches) {
        char *path = run_log_path(from, *match), *target = run_log_path(to, *match);
        if (ok && match->pair > after_pair)
            ok = make_subfolder(to, RUN_ARM_NAMES[match->arm], error) &&
                 (os_rename(path, target) ||
                  FAIL(error, "%s: cannot move it: %s" HINT "check the folder's permissions", path,
                       strerror(errno)));
        free(path);
        free(target);
    }
    ARRAY_FREE(matches);
    return ok;
}

static bool lock_folder(Ledger *ledger, Error *error)
{
    if (!make_subfolder(ledger->folder, PLAYING_FOLDER, error))
        return false;
    char *path = path_join(ledger->folder, LOCK_FILE);
    ledger->lock = os_open_locked(path);
    free(path);
    return ledger->lock || FAIL(error,
                                "%s: another `snag run` is playing into this folder" HINT
                                "wait for it to end, or give -o another folder",
                                ledger->folder);
}

static bool same_maps(const Strings *a, const Strings *b)
{
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = strcmp(a->items[i], b->items[i]) == 0;
    return same;
}

static bool check_same_run(const Ledger *ledger, const RunPlan *earlier, const RunMatches *matches,
                           Error *error)
{
    const RunPlan *plan = ledger->plan;
    ARRAY_EACH(const RunMatch, match, *matches) {
        const char *command = earlier->commands[match->arm];
        if (strcmp(command, plan->commands[match->arm]) != 0)
            return FAIL(error,
                        "%s: holds matches that a different --%s played: %.300s" HINT
                        "give -o another folder, or that same command to go on with them",
                        ledger->folder, RUN_ARM_NAMES[match->arm], command);
    }
    return !matches->count ||
           (earlier->seed == plan->seed && same_maps(&earlier->maps, &plan->maps)) ||
           FAIL(error,
                "%s: holds matches played with a different --seed or --map" HINT
                "give -o another folder, or the values in its " RUN_PLAN_FILE " to go on with them",
                ledger->folder);
}

static bool take_up(Ledger *ledger, const RunMatches *matches, Error *error)
{
    RunPlan earlier, *plan = ledger->plan;
    if (!run_plan_read(ledger->folder, &earlier, error))
        return false;
    bool ok = check_same_run(ledger, &earlier, matches, error);
    // Whoever changes the number of pairs or the metrics has seen the results so far.
    plan->may_stop |= matches->count && (earlier.may_stop || earlier.pairs != plan->pairs);
    if (matches->count && !earlier.predates_named) {
        strings_free(&plan->named);
        plan->named = earlier.named;
        earlier.named = (Strings){0};
    }
    run_plan_free(&earlier);
    return ok;
}

static bool check_folder(Ledger *ledger, const char *spare, RunMatches *matches, Error *error)
{
    size_t others = 0;
    for (size_t arm = 0; arm < RUN_ARM_COUNT; arm++)
        others += list_matches(ledger->folder, arm, matches) + list_matches(spare, arm, matches);
    bool resumes = is_run_folder(ledger->folder);
    if (others || (!resumes && matches->count))
        return FAIL(error,
                    "%s: its base/ or change/ holds files that `snag run` did not play" HINT
                    "move them, or give -o another folder",
                    ledger->folder);
    return !resumes || take_up(ledger, matches, error);
}

bool ledger_open(Ledger *ledger, const char *folder, RunPlan *plan, Error *error)
{
    size_t count = plan->pairs * RUN_ARM_COUNT;
    *ledger = (Ledger){folder, plan, .played = mem_zeroed(count, sizeof(bool)),
                       .endings = mem_zeroed(count, sizeof(RunEnding))};
    char *spare = path_join(folder, SPARE_FOLDER);
    RunMatches matches = {0};
    bool ok = lock_folder(ledger, error) && check_folder(ledger, spare, &matches, error) &&
              run_plan_write(folder, plan, error) && move_matches(spare, folder, 0, error) &&
              make_subfolder(folder, ERRORS_FOLDER, error);
    for (size_t arm = 0; ok && arm < RUN_ARM_COUNT; arm++)
        ok = make_subfolder(folder, RUN_ARM_NAMES[arm], error);
    ARRAY_EACH(const RunMatch, match, matches) {
        if (match->pair > plan->pairs)
            continue;
        ledger->played[run_order(*match)] = true;
        ledger->endings[run_order(*match)] = match->ending;
    }
    ARRAY_FREE(matches);
    free(spare);
    return ok;
}

bool ledger_keep_pairs(const Ledger *ledger, size_t pairs, Error *error)
{
    char *spare = path_join(ledger->folder, SPARE_FOLDER);
    bool ok = move_matches(ledger->folder, spare, pairs, error);
    free(spare);
    return ok;
}

void ledger_set_aside(const Ledger *ledger, size_t arm)
{
    RunMatches matches = {0};
    list_matches(ledger->folder, arm, &matches);
    ARRAY_EACH(const RunMatch, match, matches) {
        char *path = run_log_path(ledger->folder, *match);
        char *target = run_errors_path(ledger->folder, *match, ".log");
        os_rename(path, target);
        free(path);
        free(target);
    }
    ARRAY_FREE(matches);
}

void ledger_close(Ledger *ledger)
{
    if (ledger->lock)
        fclose(ledger->lock);
    free(ledger->played);
    free(ledger->endings);
}

static void remove_matches(const char *folder)
{
    RunMatches matches = {0};
    for (size_t arm = 0; arm < RUN_ARM_COUNT; arm++)
        list_matches(folder, arm, &matches);
    ARRAY_EACH(const RunMatch, match, matches) {
        char *path = run_log_path(folder, *match);
        os_remove(path);
        free(path);
    }
    ARRAY_FREE(matches);
}

void run_folder_clear(const char *folder)
{
    if (!is_run_folder(folder))
        return;
    char *spare = path_join(folder, SPARE_FOLDER);
    remove_matches(folder);
    remove_matches(spare);
    free(spare);
}
