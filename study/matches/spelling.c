#include "study/matches/spelling.h"

#include "core/suggest.h"
#include "stats/derived.h"

#include <strings.h>

// What is spelt right even when no match has it.
static const char *const ALWAYS_KNOWN[] = {
    "event=" SILENT_EVENT,
    "event=" DERIVED_FROZEN,
    "event=" DERIVED_CONFINED,
    "event=" DERIVED_LOOP,
    "event=" DERIVED_WAITING,
    "event=" DERIVED_CLIMB_UP,
    "event=" DERIVED_CLIMB_DOWN,
    "event=" DERIVED_LEFT_LADDER,
    "event=" DERIVED_BOUNCE,
    "event=" DERIVED_UNWANTED_LADDER,
    "liquid=lava",
    "liquid=slime",
    "liquid=water",
    "liquid=none",
    "column=liquid",
    "cause=world",
    "cause=self",
    "cause=player",
    "detail=frozen",
    "detail=confined",
    "detail=pacing",
    "detail=finished",
    "detail=back",
    "detail=failed",
    "column=detail",
    "column=event",
    "column=bot",
    "column=cause",
    "column=round_time",
    "column=lasting",
};

// Offers the words of the mention's key. Returns whether its name is among them.
static bool offer_words(const Names *vocabulary, const Mention *mention, Suggestion *suggestion)
{
    Strings words = {0};
    bool known = false;
    ARRAY_EACH(const Slice, entry, vocabulary->texts) {
        Slice word = *entry;
        if (slice_is(slice_cut(&word, '='), mention->key)) {
            known |= strcasecmp(word.start, mention->name) == 0;
            strings_add(&words, word.start);
        }
    }
    strings_sort(&words);
    ARRAY_EACH(char *const, word, words) {
        if (strncmp(*word, DERIVED_PREFIX, strlen(DERIVED_PREFIX)) != 0 ||
            strncmp(mention->name, DERIVED_PREFIX, strlen(DERIVED_PREFIX)) == 0)
            suggest_offer(suggestion, *word);
    }
    strings_free(&words);
    return known;
}

static bool check_mention(const Names *vocabulary, const Mention *mention, Warnings *warnings,
                          Error *error)
{
    Suggestion suggestion = {.typed = mention->name};
    bool ok = true;
    if (offer_words(vocabulary, mention, &suggestion)) {
        // spelt as the logs spell it
    } else if (strcmp(mention->key, MENTION_COLUMN) == 0) {
        ok = FAIL(error, "%s: no log has a column or fact '%.60s'" HINT "%s", mention->origin,
                  mention->name, suggest_advice(&suggestion));
    } else if (suggestion.nearest &&
               (strcmp(mention->key, "event") == 0 || strcmp(mention->key, "cause") == 0)) {
        ok = FAIL(error,
                  "%s: no log has the %s '%.60s'" HINT
                  "%s If it is right as it is, put it in quotes.",
                  mention->origin, mention->key, mention->name, suggest_advice(&suggestion));
    } else {
        warn(warnings, "never_occurs", "%s: %s '%s' occurs in no log; if that is a slip, %s",
             mention->origin, mention->key, mention->name, suggest_advice(&suggestion));
    }
    suggest_free(&suggestion);
    return ok;
}

bool spelling_check(const Scope *scope, const Matches *matches, Warnings *warnings, Error *error)
{
    Names vocabulary = {0};
    bool only_tables = true;
    for (size_t i = 0; i < COUNT_OF(ALWAYS_KNOWN); i++)
        names_intern(&vocabulary, slice_of(ALWAYS_KNOWN[i]));
    ARRAY_EACH(const Match, match, *matches) {
        only_tables &= match->is_table_row;
        ARRAY_EACH(const Slice, entry, match->vocabulary.texts)
            names_intern(&vocabulary, *entry);
    }
    bool ok = true;
    ARRAY_EACH(const Mention, mention, scope->mentions) {
        // A snag.ini that was written for logs has no bearing on tables made from them.
        if (!only_tables || mention->origin[0] == '-')
            ok = ok && check_mention(&vocabulary, mention, warnings, error);
        // Known from here on, so that it is pointed out only once.
        char *entry = mem_format("%s=%s", mention->key, mention->name);
        names_intern(&vocabulary, slice_of(entry));
        free(entry);
    }
    names_free(&vocabulary);
    return ok;
}
