#include "study/matches/dataset.h"

#include "core/listing.h"
#include "core/suggest.h"
#include "study/matches/arm_names.h"
#include "study/matches/copies.h"
#include "study/matches/match_warnings.h"
#include "study/matches/mesh_warnings.h"
#include "study/matches/pairing.h"
#include "study/matches/spelling.h"
#include "study/matches/unfinished.h"

#include <strings.h>

static const char *const USUAL_LABELS[ARM_COUNT] = {"base", "change"};

static bool check_one_source(Dataset *dataset, Error *error)
{
    const Match *real = NULL, *simulated = NULL;
    ARRAY_EACH(const Match, match, dataset->loaded.matches) {
        if (!match_never_began(match))
            *(match_is_simulated(match) ? &simulated : &real) = match;
    }
    dataset->simulated = simulated;
    return !real || !simulated ||
           FAIL(error,
                "%s is simulated and %s is not, so they cannot be measured together" HINT
                "pass only one kind",
                simulated->path, real->path);
}

// Orders two arm names, base first.
static void order_arm_names(Dataset *dataset, Strings *names, const Strings *labels)
{
    int lean = arm_name_lean(names->items[1], labels) - arm_name_lean(names->items[0], labels);
    if ((lean ? lean : arm_name_hint(names->items[1]) - arm_name_hint(names->items[0])) < 0) {
        char *first = names->items[1];
        names->items[1] = names->items[0];
        names->items[0] = first;
    }
    if (lean == 0) {
        warn(&dataset->loaded.warnings, "arm_order",
             "Took arm '%s' as the base and '%s' as the change. To swap them, pass --labels "
             "'%s,%s'.",
             names->items[0], names->items[1], names->items[1], names->items[0]);
    }
}

static bool choose_arm_names(Dataset *dataset, Strings *names, const Strings *labels, Error *error)
{
    if (labels->count && strings_find(names, labels->items[0]) < names->count &&
        strings_find(names, labels->items[1]) < names->count) {
        strings_free(names);
        strings_add(names, labels->items[0]);
        strings_add(names, labels->items[1]);
        return true;
    }
    if (names->count == ARM_COUNT && *names->items[0]) {
        order_arm_names(dataset, names, labels);
        return true;
    }
    Listing listing = {0};
    ARRAY_EACH(char *const, name, *names)
        listing_add(&listing, "%s", **name ? *name : "(none)");
    error_set(error,
              "the matches do not fall into two arms: their 'arm' facts are %s" HINT
              "choose two with --labels BASE,CHANGE, or give the second arm's logs after --vs",
              listing_text(&listing));
    listing_free(&listing);
    return false;
}

static void warn_of_other_arms(Dataset *dataset, const MatchList *all, const Strings *chosen)
{
    Listing others = {0};
    ARRAY_EACH(const Match *const, match, *all) {
        const char *arm = facts_get(&(*match)->facts, "arm");
        if (!arm || strings_find(chosen, arm) == chosen->count)
            listing_add_match(&others, *match);
    }
    if (others.count)
        warn(&dataset->loaded.warnings, "other_arms",
             "Left out, being in neither '%s' nor '%s': %s. If they belong to one, correct their "
             "'arm'.",
             chosen->items[ARM_BASE], chosen->items[ARM_CHANGE], listing_text(&others));
    listing_free(&others);
}

// An empty log cannot say which arm it is of.
static bool could_name_its_arm(const Match *match, const void *context)
{
    (void)context;
    return !match_never_began(match) || facts_get(&match->facts, "arm");
}

static bool split_by_facts(Dataset *dataset, const Strings *labels, Error *error)
{
    Arms all = dataset->arms, named = arms_where(&all, could_name_its_arm, NULL);
    Strings names = arms_fact_values(&named, "arm");
    arms_free(&named);
    bool splits = names.count > 1, ok = !splits || choose_arm_names(dataset, &names, labels, error);
    for (Arm arm = 0; ok && splits && arm < ARM_COUNT; arm++) {
        dataset->arms.matches[arm] =
            arms_with_fact(&all, "arm", names.items[arm]).matches[ARM_BASE];
        dataset->labels[arm] = mem_string(names.items[arm]);
        dataset->arms.arm_count = ARM_COUNT;
    }
    if (ok && splits) {
        warn_of_other_arms(dataset, &all.matches[ARM_BASE], &names);
        arms_free(&all);
    }
    strings_free(&names);
    return ok;
}

static void name_arms(Dataset *dataset, const Strings *labels)
{
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        if (dataset->labels[arm] && !labels->count)
            continue;
        free(dataset->labels[arm]);
        dataset->labels[arm] = mem_string(labels->count ? labels->items[arm] : USUAL_LABELS[arm]);
    }
}

static void mark_arms(Matches *matches, size_t change_start, const Strings *labels)
{
    for (size_t i = 0; i < matches->count; i++) {
        Arm arm = i >= change_start;
        facts_set(&matches->items[i].facts, slice_of("arm"),
                  slice_of(labels->count ? labels->items[arm] : USUAL_LABELS[arm]));
    }
}

static bool refuse_selection(const Dataset *dataset, const char *only_map, Error *error)
{
    Suggestion suggestion = {.typed = only_map};
    Names maps = {0};
    bool has_map = !only_map;
    ARRAY_EACH(const Match, match, dataset->loaded.matches) {
        uint32_t known = names_count(&maps);
        has_map = has_map || strcasecmp(match->map, only_map) == 0;
        if (only_map && names_intern(&maps, slice_of(match->map)) == known)
            suggest_offer(&suggestion, match->map);
    }
    if (has_map)
        error_set(error, "the selection leaves an arm with no match" HINT
                         "loosen --map, --where or the exclusions");
    else
        error_set(error, "--map: no match is on '%.80s'" HINT "%s", only_map,
                  suggest_advice(&suggestion));
    suggest_free(&suggestion);
    names_free(&maps);
    return false;
}

static bool select_matches(Dataset *dataset, size_t change_start, const char *only_map,
                           Error *error)
{
    const Matches *matches = &dataset->loaded.matches;
    Arms *arms = &dataset->arms;
    arms->arm_count = change_start < matches->count ? ARM_COUNT : 1;
    for (size_t i = 0; i < matches->count; i++) {
        const Match *match = &matches->items[i];
        if (only_map && strcasecmp(match->map, only_map) != 0)
            continue;
        if (match->is_table_row && match->unmet_need && !match->filtered_out)
            return FAIL_AT(error, match->path, match->line,
                           "a per-match table has no events, so the filter '%.200s' cannot be "
                           "applied to it" HINT
                           "filter by its facts alone, or pass the logs themselves",
                           match->unmet_need);
        dataset->filtered_out += match->filtered_out;
        if (!match->filtered_out)
            ARRAY_PUSH(arms->matches[i >= change_start], match);
    }
    for (Arm arm = 0; arm < arms->arm_count; arm++) {
        if (!arms->matches[arm].count)
            return refuse_selection(dataset, only_map, error);
        match_list_sort(&arms->matches[arm]);
    }
    return true;
}

// The matches from `change_start` on are the second arm; when there are none, arms come from the
// `arm` facts.
static bool arrange(Dataset *dataset, size_t change_start, const Inputs *inputs, ArmsWanted wanted,
                    Error *error)
{
    Arms *arms = &dataset->arms;
    if (wanted == ARMS_POOLED && change_start < dataset->loaded.matches.count) {
        mark_arms(&dataset->loaded.matches, change_start, &inputs->labels);
        change_start = dataset->loaded.matches.count;
    }
    // An export of events may be of one log among many; its names are checked when it is read.
    if (!check_one_source(dataset, error) ||
        (!dataset->plan->keeps_events &&
         !spelling_check(&dataset->plan->scope, &dataset->loaded.matches, &dataset->loaded.warnings,
                         error)) ||
        !select_matches(dataset, change_start, inputs->only_map, error) ||
        (arms->arm_count == 1 && wanted != ARMS_POOLED &&
         !split_by_facts(dataset, &inputs->labels, error)))
        return false;
    if (arms->arm_count == 1 && wanted == ARMS_TWO)
        return FAIL(error, "there is only one arm, so nothing to compare it with" HINT
                           "give the second arm's logs after --vs, or mark each match with "
                           "arm=base or arm=change; a table has a row for each match of each arm, "
                           "and --column arm=NAME says which column tells them apart");
    name_arms(dataset, &inputs->labels);
    Survival survival = unfinished_apply(dataset, inputs->keep_unfinished);
    copies_drop(dataset);
    if (arms->arm_count == ARM_COUNT && !pairing_apply(dataset, error))
        return false;
    arms->survival = survival;
    dataset->waits = waits_remove(arms, &dataset->loaded.matches);
    warn_about_matches(dataset);
    return true;
}

bool dataset_load(Dataset *dataset, const Inputs *inputs, ArmsWanted wanted, const Plan *plan,
                  MapCache *map_cache, Error *error)
{
    *dataset = (Dataset){.plan = plan};
    if (!load_arm(inputs, ARM_BASE, plan, map_cache, &dataset->loaded, error))
        return false;
    size_t change_start = dataset->loaded.matches.count;
    if (inputs->paths[ARM_CHANGE].count &&
        !load_arm(inputs, ARM_CHANGE, plan, map_cache, &dataset->loaded, error))
        return false;
    merge_file_warnings(&dataset->loaded.warnings);
    if (!arrange(dataset, change_start, inputs, wanted, error))
        return false;
    map_cache_warnings(map_cache, &dataset->loaded.warnings);
    warn_about_meshes(dataset, map_cache_is_given(map_cache));
    return true;
}

void dataset_free(Dataset *dataset)
{
    loaded_matches_free(&dataset->loaded);
    arms_free(&dataset->arms);
    free(dataset->labels[ARM_BASE]);
    free(dataset->labels[ARM_CHANGE]);
    losses_free(&dataset->losses);
    ARRAY_FREE(dataset->left_out);
    ARRAY_FREE(dataset->waits);
}

Removed dataset_removed(const Dataset *dataset, size_t rule, Arm arm)
{
    Removed sum = {0};
    ARRAY_EACH(const Match *const, match, dataset->arms.matches[arm]) {
        if (rule < (*match)->removed.count) {
            sum.events += (*match)->removed.items[rule].events;
            sum.silent += (*match)->removed.items[rule].silent;
        }
    }
    return sum;
}
