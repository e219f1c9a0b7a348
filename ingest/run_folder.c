#include "ingest/run_folder.h"

#include "core/files.h"
#include "core/output.h"
#include "core/scan.h"
#include "ingest/logs/crash.h"

#include <inttypes.h>
#include <jansson.h>

#define PLAN_SHAPE "{s:i, s:s, s:s, s:o, s:I, s:I, s:b}"

enum { PLAN_VERSION = 1, LARGEST_PLAN_BYTES = 16 << 20, MOST_PAIR_DIGITS = 6 };

const char *const RUN_ARM_NAMES[] = {"base", "change"};

static const char *const FILE_ENDINGS[] = {".log", ".crashed.log", ".hung.log"};
static const char *const STATUSES[] = {NULL, "crashed", "hung"};

static bool read_names(const json_t *list, Strings *names)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_string_length(json_array_get(list, i)))
            return false;
        strings_add(names, json_string_value(json_array_get(list, i)));
    }
    return json_is_array(list);
}

// NULL when a name is not UTF-8.
static json_t *names_json(const Strings *names)
{
    json_t *list = json_array();
    ARRAY_EACH(char *const, name, *names)
        json_array_append_new(list, json_string(*name));
    if (json_array_size(list) == names->count)
        return list;
    json_decref(list);
    return NULL;
}

bool run_plan_parse(const char *path, Slice text, RunPlan *plan, Error *error)
{
    json_error_t problem;
    json_t *root = json_loadb(text.start, text.length, 0, &problem), *maps = NULL;
    const json_t *named = json_object_get(root, "named");
    const char *base, *change;
    json_int_t seed, pairs;
    int version, may_stop;
    bool ok =
        root &&
        json_unpack(root, PLAN_SHAPE, "version", &version, "base", &base, "change", &change, "maps",
                    &maps, "seed", &seed, "pairs", &pairs, "may_stop", &may_stop) == 0 &&
        version == PLAN_VERSION && seed >= 0 && pairs > 0 && pairs <= MOST_RUN_PAIRS;
    *plan = (RunPlan){0};
    if (ok)
        *plan = (RunPlan){{mem_string(base), mem_string(change)},
                          .seed = (uint64_t)seed,
                          .pairs = (size_t)pairs,
                          .may_stop = may_stop,
                          .predates_named = !named};
    ok = ok && read_names(maps, &plan->maps) && (!named || read_names(named, &plan->named));
    json_decref(root);
    if (ok)
        return true;
    run_plan_free(plan);
    return FAIL(error,
                "%s: this is not the plan of a run, or a newer snag wrote it" HINT
                "restore it, or play into another folder",
                path);
}

bool run_plan_read(const char *folder, RunPlan *plan, Error *error)
{
    char *path = path_join(folder, RUN_PLAN_FILE);
    Text text = {0};
    bool ok = file_read_all(path, LARGEST_PLAN_BYTES, &text, error) &&
              run_plan_parse(path, (Slice){text.bytes, text.length}, plan, error);
    text_free(&text);
    free(path);
    return ok;
}

bool run_plan_write(const char *folder, const RunPlan *plan, Error *error)
{
    json_t *root = json_pack(PLAN_SHAPE, "version", PLAN_VERSION, "base", plan->commands[0],
                             "change", plan->commands[1], "maps", names_json(&plan->maps), "seed",
                             (json_int_t)plan->seed, "pairs", (json_int_t)plan->pairs, "may_stop",
                             plan->may_stop);
    bool is_whole = json_object_set_new(root, "named", names_json(&plan->named)) == 0;
    char *text = is_whole ? json_dumps(root, JSON_INDENT(2)) : NULL;
    char *path = path_join(folder, RUN_PLAN_FILE);
    bool ok = text ? output_write(path, slice_of(text), error)
                   : FAIL(error, "a command, or a map's or metric's name, is not UTF-8" HINT
                                 "put that part of it in a script");
    json_decref(root);
    free(text);
    free(path);
    return ok;
}

void run_plan_free(RunPlan *plan)
{
    for (size_t arm = 0; arm < RUN_ARM_COUNT; arm++)
        free(plan->commands[arm]);
    strings_free(&plan->maps);
    strings_free(&plan->named);
    *plan = (RunPlan){0};
}

bool is_run_folder(const char *folder)
{
    char *path = path_join(folder, RUN_PLAN_FILE);
    bool found = path_is_regular(path);
    free(path);
    return found;
}

uint64_t run_seed(const RunPlan *plan, size_t pair)
{
    return plan->seed + pair - 1;
}

const char *run_map(const RunPlan *plan, size_t pair)
{
    return plan->maps.count ? plan->maps.items[(pair - 1) % plan->maps.count] : NULL;
}

char *run_log_path(const char *folder, RunMatch match)
{
    char *name =
        mem_format("%s/%04zu%s", RUN_ARM_NAMES[match.arm], match.pair, FILE_ENDINGS[match.ending]);
    char *path = path_join(folder, name);
    free(name);
    return path;
}

bool run_match_of(const char *path, RunMatch *match)
{
    const char *name = path_name(path);
    Slice ending = slice_of(name), digits = scan_digits(&ending);
    if (name == path || digits.length > MOST_PAIR_DIGITS)
        return false;
    char *folder = mem_substring(path, (size_t)(name - path) - 1);
    *match = (RunMatch){.pair = strtoul(name, NULL, 10)};
    while (match->arm < RUN_ARM_COUNT && strcmp(path_name(folder), RUN_ARM_NAMES[match->arm]) != 0)
        match->arm++;
    while (match->ending < RUN_ENDING_COUNT && !slice_is(ending, FILE_ENDINGS[match->ending]))
        match->ending++;
    free(folder);
    return digits.length && match->pair && match->arm < RUN_ARM_COUNT &&
           match->ending < RUN_ENDING_COUNT;
}

static void set_number(Facts *facts, const char *key, uint64_t number)
{
    char *text = mem_format("%" PRIu64, number);
    facts_set(facts, slice_of(key), slice_of(text));
    free(text);
}

void run_match_facts(const RunPlan *plan, RunMatch match, Facts *facts)
{
    facts_set(facts, slice_of("arm"), slice_of(RUN_ARM_NAMES[match.arm]));
    set_number(facts, "pair", match.pair);
    set_number(facts, "seed", run_seed(plan, match.pair));
    if (STATUSES[match.ending])
        facts_set(facts, slice_of(STATUS_FACT), slice_of(STATUSES[match.ending]));
}
