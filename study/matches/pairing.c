#include "study/matches/pairing.h"

#include "core/os.h"
#include "core/scan.h"
#include "stats/infer/interval.h"

enum { DEEPEST_PATH = 4 }; // folders above a file's name that may serve to tell it from another

typedef struct {
    char *key;
    const Match *match;
} Tagged;

typedef ARRAY(Tagged) Tags; // in order of map, then key

// Adds a key to `key`, or nothing when the match has none. `detail` refines it.
typedef void KeyMaker(const Match *match, size_t detail, Text *key);

// A spreadsheet or a data frame makes 7 of 007, and 7.0 of 7.
static Slice without_idle_zeros(Slice fact)
{
    Slice rest = fact, digits = scan_digits(&rest);
    if (!digits.length || (rest.length && !slice_is(rest, ".0")))
        return fact;
    while (digits.length > 1 && slice_skip(&digits, "0"))
        continue;
    return digits;
}

static void add_fact(const Match *match, const char *name, Text *key)
{
    const char *fact = facts_get(&match->facts, name);
    if (!fact)
        return;
    text_format(key, "%s%s=", key->length ? ", " : "", name);
    text_add_slice(key, without_idle_zeros(slice_of(fact)));
}

// Waves and modes may each number their pairs from 1, so they can refine the key.
static void key_from_facts(const Match *match, size_t detail, Text *key)
{
    add_fact(match, "pair", key);
    if (!key->length && facts_get(&match->facts, "spawn")) {
        add_fact(match, "spawn", key);
        add_fact(match, "repeat", key);
    }
    if (key->length && detail) {
        add_fact(match, "wave", key);
        add_fact(match, "mode", key);
    }
}

static void key_from_file(const Match *match, size_t folders, Text *key)
{
    static const char *const packings[] = {".gz", ".zst", ".xz", ".bz2"};
    const char *file = facts_get(&match->facts, "file"), *end = file + strlen(file), *start = end;
    for (size_t slashes = 0; start > file && (!os_is_separator(start[-1]) || slashes++ < folders);)
        start--;
    for (size_t i = 0; i < COUNT_OF(packings); i++) {
        size_t length = strlen(packings[i]);
        if ((size_t)(end - start) > length && strcmp(end - length, packings[i]) == 0)
            end -= length;
    }
    text_add_slice(key, (Slice){start, (size_t)(end - start)});
}

static int by_map_and_key(const void *a, const void *b)
{
    const Tagged *first = a, *second = b;
    int order = strcmp(first->match->map, second->match->map);
    return order ? order : compare_naturally(first->key, second->key);
}

static void tags_free(Tags *tags)
{
    ARRAY_EACH(Tagged, tag, *tags)
        free(tag->key);
    ARRAY_FREE(*tags);
}

// Tags both arms afresh. Returns the first of two matches in one arm that share a key, or NULL.
static const Tagged *tag_arms(const Arms *arms, KeyMaker *make_key, size_t detail,
                              Tags tags[ARM_COUNT])
{
    const Tagged *duplicate = NULL;
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        tags_free(&tags[arm]);
        ARRAY_EACH(const Match *const, match, arms->matches[arm]) {
            Text key = {0};
            make_key(*match, detail, &key);
            if (key.length)
                ARRAY_PUSH(tags[arm], (Tagged){key.bytes, *match});
            else
                text_free(&key);
        }
        ARRAY_SORT(tags[arm], by_map_and_key);
        for (size_t i = 1; !duplicate && i < tags[arm].count; i++) {
            if (by_map_and_key(&tags[arm].items[i - 1], &tags[arm].items[i]) == 0)
                duplicate = &tags[arm].items[i - 1];
        }
    }
    return duplicate;
}

static Arms join(const Tags tags[ARM_COUNT])
{
    Arms pairs = {.arm_count = ARM_COUNT, .paired = true};
    for (size_t i = 0, j = 0; i < tags[ARM_BASE].count && j < tags[ARM_CHANGE].count;) {
        const Tagged *base = &tags[ARM_BASE].items[i], *change = &tags[ARM_CHANGE].items[j];
        int order = by_map_and_key(base, change);
        if (order == 0) {
            ARRAY_PUSH(pairs.matches[ARM_BASE], base->match);
            ARRAY_PUSH(pairs.matches[ARM_CHANGE], change->match);
        }
        i += order <= 0;
        j += order >= 0;
    }
    return pairs;
}

static bool pair_by_facts(Dataset *dataset, Tags tags[ARM_COUNT], Arms *pairs, Error *error)
{
    const Tagged *duplicate = tag_arms(&dataset->arms, key_from_facts, 0, tags);
    if (duplicate)
        duplicate = tag_arms(&dataset->arms, key_from_facts, 1, tags);
    if (duplicate && tags[ARM_BASE].count && tags[ARM_CHANGE].count) {
        Listing both = {0};
        listing_add_match(&both, duplicate[0].match);
        listing_add_match(&both, duplicate[1].match);
        error_set(error,
                  "two matches in one arm are both %s on %s: %s" HINT
                  "give each its own 'pair' or 'repeat', or remove one",
                  duplicate->key, duplicate->match->map, listing_text(&both));
        listing_free(&both);
        return false;
    }
    *pairs = join(tags);
    if (pairs->matches[ARM_BASE].count)
        dataset->paired_by =
            facts_get(&pairs->matches[ARM_BASE].items[0]->facts, "pair") ? "pair" : "spawn";
    else if (tags[ARM_BASE].count || tags[ARM_CHANGE].count)
        warn(&dataset->loaded.warnings, "no_pairs",
             "No 'pair' or 'spawn' fact is shared by a match in each arm. Log the same ones in "
             "both to pair by them.");
    return true;
}

static void pair_by_file(Dataset *dataset, Tags tags[ARM_COUNT], Arms *pairs)
{
    const Arms *arms = &dataset->arms;
    size_t folders = 0;
    while (folders <= DEEPEST_PATH && tag_arms(arms, key_from_file, folders, tags))
        folders++;
    if (folders > DEEPEST_PATH)
        return;
    *pairs = join(tags);
    size_t paired = 2 * pairs->matches[ARM_BASE].count;
    bool most = 2 * paired > arms->matches[ARM_BASE].count + arms->matches[ARM_CHANGE].count;
    const Match *base = most ? pairs->matches[ARM_BASE].items[0] : NULL;
    // Two matches of one file share its name, but that does not make them a pair.
    if (base && strcmp(facts_get(&base->facts, "file"),
                       facts_get(&pairs->matches[ARM_CHANGE].items[0]->facts, "file")) != 0)
        dataset->paired_by = "file name";
}

static void key_from_seed(const Match *match, size_t detail, Text *key)
{
    (void)detail;
    add_fact(match, "seed", key);
}

// Only the user knows whether a seed sets up the match, or merely tells it from the others.
static void offer_seeds(Dataset *dataset, Tags tags[ARM_COUNT])
{
    if (tag_arms(&dataset->arms, key_from_seed, 0, tags))
        return;
    Arms pairs = join(tags);
    if (pairs.matches[ARM_BASE].count >= LEAST_MATCHES)
        warn(&dataset->loaded.warnings, "shared_seeds",
             "The arms share %zu seeds, but are compared unpaired. To pair by them, add --column "
             "pair=seed.",
             pairs.matches[ARM_BASE].count);
    arms_free(&pairs);
}

static int by_address(const void *a, const void *b)
{
    return COMPARE((uintptr_t) * (const Match *const *)a, (uintptr_t) * (const Match *const *)b);
}

// Takes over `kept`, and lists what it lacks of the dataset's matches.
static void narrow_to(Dataset *dataset, Arms kept, const char *reason, Listing *lost)
{
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        size_t count = kept.matches[arm].count;
        const Match **sorted = mem_copy(kept.matches[arm].items, count, sizeof *sorted);
        array_sort(sorted, count, sizeof *sorted, by_address);
        ARRAY_EACH(const Match *const, match, dataset->arms.matches[arm]) {
            if (bsearch(match, sorted, count, sizeof *sorted, by_address))
                continue;
            ARRAY_PUSH(dataset->left_out, (LeftOut){*match, arm, reason});
            char *title = match_title(*match);
            if (strstr(title, (*match)->map))
                listing_add(lost, "%s", title);
            else
                listing_add(lost, "%s (%s)", title, (*match)->map);
            free(title);
        }
        free(sorted);
    }
    arms_free(&dataset->arms);
    dataset->arms = kept;
}

static bool keep_shared_maps(Dataset *dataset, Error *error)
{
    const char *base_map = dataset->arms.matches[ARM_BASE].items[0]->map,
               *change_map = dataset->arms.matches[ARM_CHANGE].items[0]->map;
    Listing lost = {0};
    narrow_to(dataset, arms_where(&dataset->arms, NULL, NULL), LEFT_OUT_MAP, &lost);
    if (lost.count)
        warn(&dataset->loaded.warnings, "map_in_one_arm",
             "Left out, being on a map that only one arm holds: %s. Play those maps in both arms.",
             listing_text(&lost));
    listing_free(&lost);
    return dataset->arms.matches[ARM_BASE].count ||
           FAIL(error,
                "the arms share no map: '%s' has %s and '%s' has %s" HINT
                "play the same maps in both, or pass --assume-map for logs that name none",
                dataset->labels[ARM_BASE], base_map, dataset->labels[ARM_CHANGE], change_map);
}

bool pairing_apply(Dataset *dataset, Error *error)
{
    Tags tags[ARM_COUNT] = {0};
    Arms pairs = {0};
    bool ok = keep_shared_maps(dataset, error) && pair_by_facts(dataset, tags, &pairs, error);
    if (ok && !dataset->paired_by)
        pair_by_file(dataset, tags, &pairs);
    if (ok && !dataset->paired_by)
        offer_seeds(dataset, tags);
    tags_free(&tags[ARM_BASE]);
    tags_free(&tags[ARM_CHANGE]);
    if (!dataset->paired_by) {
        arms_free(&pairs);
        return ok;
    }
    Listing lost = {0};
    narrow_to(dataset, pairs, LEFT_OUT_UNMATCHED, &lost);
    if (lost.count)
        warn(&dataset->loaded.warnings, "unmatched_pairs",
             "Left out, having no partner in the other arm: %s. Play the missing matches to use "
             "them.",
             listing_text(&lost));
    listing_free(&lost);
    return true;
}
