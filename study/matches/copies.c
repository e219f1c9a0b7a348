#include "study/matches/copies.h"

#include "core/listing.h"
#include "core/scan.h"

typedef struct {
    uint64_t digest[2], ordinal, arm;
} Identity;

// Pooled arms are still two arms, and a log may rightly be in both.
static Identity identity_of(const Match *match, const Arms *arms)
{
    const char *arm = arms->arm_count == 1 ? facts_get(&match->facts, "arm") : NULL;
    return (Identity){
        {match->digest[0], match->digest[1]}, match->ordinal, arm ? hash_bytes(slice_of(arm)) : 0};
}

// A run's matches were each played, so equal logs are copies only if the game ignores its seed.
static bool run_varies(const Arms *arms)
{
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        const MatchList *list = &arms->matches[arm];
        for (size_t i = 1; i < list->count; i++) {
            const Match *match = list->items[i], *before = list->items[i - 1];
            if (strcmp(match->map, before->map) == 0 && match->digest[0] != before->digest[0])
                return true;
        }
    }
    return false;
}

void copies_drop(Dataset *dataset)
{
    Names seen[ARM_COUNT] = {0};
    MatchList firsts[ARM_COUNT] = {0};
    Listing within = {0}, across = {0};
    bool varies = run_varies(&dataset->arms);
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        MatchList *list = &dataset->arms.matches[arm];
        size_t kept = 0;
        ARRAY_EACH(const Match *const, each, *list) {
            const Match *match = *each;
            Identity identity = identity_of(match, &dataset->arms);
            Slice key = {(const char *)&identity, sizeof identity};
            bool digested =
                (match->digest[0] || match->digest[1]) && !(match->played_by_run && varies);
            uint32_t first = digested ? names_intern(&seen[arm], key) : NO_NAME;
            if (first < firsts[arm].count) {
                listing_add(&within, "%s = %s", facts_get(&match->facts, "file"),
                            facts_get(&firsts[arm].items[first]->facts, "file"));
                ARRAY_PUSH(dataset->left_out, (LeftOut){match, arm, LEFT_OUT_COPY});
                continue;
            }
            if (digested)
                ARRAY_PUSH(firsts[arm], match);
            if (arm == ARM_CHANGE && names_find(&seen[ARM_BASE], key) != NO_NAME)
                listing_add(&across, "%s", facts_get(&match->facts, "file"));
            list->items[kept++] = match;
        }
        list->count = kept;
    }
    if (within.count)
        warn(&dataset->loaded.warnings, "duplicate_logs",
             "Counted once, being byte-identical to another log: %s. Delete the copies, or play "
             "those matches.",
             listing_text(&within));
    if (across.count)
        warn(&dataset->loaded.warnings, "duplicate_across_arms",
             "Byte-identical in both arms, which hides any change: %s. Check that each arm holds "
             "its own build's logs.",
             listing_text(&across));
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        names_free(&seen[arm]);
        ARRAY_FREE(firsts[arm]);
    }
    listing_free(&within);
    listing_free(&across);
}
