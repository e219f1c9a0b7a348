#include "study/matches/unfinished.h"

#include "ingest/logs/crash.h"
#include "stats/infer/distribution.h"

// Shares of the length of a full match.
static const double NEARLY_FULL = 0.9, SHORT = 0.5, FAR_SHORTER = 0.25;
static const double FULL_QUANTILE = 0.75; // of the lengths, since half an arm may have crashed

// How an arm's matches end.
typedef struct {
    const Match *shortest_finished; // NULL if none logs match_end
    bool has_bots;                  // some match has the tracks of bots
} Habits;

// The lengths of an arm's matches on one map, in s; NAN when none shows its length.
typedef struct {
    double median, full, longest;
} Lengths;

typedef struct {
    Habits habits[ARM_COUNT];
    Lengths lengths[ARM_COUNT];
} Fellows;

bool match_never_began(const Match *match)
{
    return strcmp(match->format, CRASH_FORMAT_NAME) == 0;
}

Match match_of_empty_log(const char *path)
{
    Match match = {mem_string(path),  mem_string(CRASH_FORMAT_NAME),
                   .seconds = NAN,    .bot_seconds = NAN,
                   .sample_gap = NAN, .visits = mem_string("")};
    match.digest[0] = hash_bytes(slice_of(path)); // by which an export tells its matches apart
    names_intern(&match.events.columns, slice_of("detail"));
    facts_set(&match.facts, slice_of("file"), slice_of(path));
    match_set_map(&match, UNNAMED_MAP);
    facts_set(&match.facts, slice_of(STATUS_FACT), slice_of("empty"));

    return match;
}

static bool has_bots(const Match *match)
{
    return match->bots && !match->measures_humans;
}

static Habits habits_of(const MatchList *list)
{
    Habits habits = {0};
    ARRAY_EACH(const Match *const, each, *list) {
        const Match *match = *each, *shortest = habits.shortest_finished;
        if (match->finished && (!shortest || match->seconds < shortest->seconds))
            habits.shortest_finished = match;
        habits.has_bots |= match->has_tracks && has_bots(match);
    }
    return habits;
}

static Lengths lengths_on(const MatchList *list, const char *map)
{
    ARRAY(double) seconds = {0};
    ARRAY_EACH(const Match *const, match, *list) {
        if (!isnan((*match)->seconds) && strcmp((*match)->map, map) == 0)
            ARRAY_PUSH(seconds, (*match)->seconds);
    }
    Lengths lengths = {quantile_of(seconds.items, seconds.count, 0.5),
                       quantile_of(seconds.items, seconds.count, FULL_QUANTILE),
                       quantile_of(seconds.items, seconds.count, 1)};
    ARRAY_FREE(seconds);
    return lengths;
}

// The change may be what added match_end to the log, so the base gets the benefit of the doubt.
static bool lacks_its_end(const Match *match, Arm arm, const Fellows *fellows)
{
    const Match *own = fellows->habits[arm].shortest_finished,
                *finished = own ? own : fellows->habits[!arm].shortest_finished;
    if (!finished || strcmp(match->format, finished->format) != 0)
        return false;
    return own || (arm == ARM_BASE ? match->seconds < SHORT * finished->seconds
                                   : !(match->seconds >= NEARLY_FULL * finished->seconds));
}

// Half the length is telling only where matches run to a time limit, in its own arm too.
static bool is_cut_short(const Match *match, Arm arm, const Fellows *fellows)
{
    for (const Lengths *usual = fellows->lengths; usual < fellows->lengths + ARM_COUNT; usual++) {
        bool timed =
            fmin(usual->median, fellows->lengths[arm].longest) >= NEARLY_FULL * usual->full;
        if (match->seconds < (timed ? SHORT : FAR_SHORTER) * usual->full)
            return true;
    }
    return false;
}

// NULL for a match that was played out.
static const char *why_unfinished(const Match *match, Arm arm, const Fellows *fellows,
                                  bool stated_only)
{
    const char *status = facts_get(&match->facts, STATUS_FACT);
    if (status_is_unfinished(status))
        return status;
    if (stated_only)
        return NULL;
    if (!match->finished && lacks_its_end(match, arm, fellows))
        return "no match_end";
    if (!match->finished && !match->ends_with_round && is_cut_short(match, arm, fellows))
        return "far shorter than the rest";
    bool others_have_bots =
        fellows->habits[ARM_BASE].has_bots || fellows->habits[ARM_CHANGE].has_bots;
    return others_have_bots && !has_bots(match) && !match->is_table_row ? "no bots" : NULL;
}

static void count_losses(Dataset *dataset, Arm arm, bool stated_only, Listing *lost)
{
    const MatchList *arms = dataset->arms.matches;
    Losses *losses = &dataset->losses;
    Fellows fellows = {.habits = {habits_of(&arms[ARM_BASE]), habits_of(&arms[ARM_CHANGE])}};
    const char *map = NULL;
    ARRAY_EACH(const Match *const, each, arms[arm]) {
        const Match *match = *each;
        for (Arm of = 0; (!map || strcmp(map, match->map) != 0) && of < ARM_COUNT; of++)
            fellows.lengths[of] = lengths_on(&arms[of], match->map);
        map = match->map;
        const char *why = why_unfinished(match, arm, &fellows, stated_only);
        ARRAY_PUSH(losses->played[arm], match);
        ARRAY_PUSH(losses->lost[arm], why != NULL);
        if (!why)
            continue;
        losses->unfinished[arm]++;
        char *title = match_title(match);
        listing_add(lost, "%s (%s)", title, why);
        free(title);
    }
    if (fellows.habits[!arm].shortest_finished && !fellows.habits[arm].shortest_finished &&
        arms[arm].count > losses->unfinished[arm])
        warn(&dataset->loaded.warnings, "never_finishes",
             "No match of '%s' logs match_end, though those of '%s' do. Check that they did not "
             "all crash.",
             dataset->labels[arm], dataset->labels[!arm]);
}

static bool lost_all(const Losses *losses, Arm arm)
{
    return losses->unfinished[arm] == losses->played[arm].count;
}

static void leave_out(Dataset *dataset, Arm arm, bool all_unfinished)
{
    const Losses *losses = &dataset->losses;
    MatchList *list = &dataset->arms.matches[arm];
    list->count = 0;
    for (size_t i = 0; i < losses->played[arm].count; i++) {
        const Match *match = losses->played[arm].items[i];
        if (losses->lost[arm].items[i] != 0 && (all_unfinished || match_never_began(match)))
            ARRAY_PUSH(dataset->left_out, (LeftOut){match, arm, LEFT_OUT_UNFINISHED});
        else
            list->items[list->count++] = match;
    }
}

// A match that died before it named its map must still stand against the other arm.
static void lend_map(Dataset *dataset, Arm arm)
{
    const char *map = dataset->arms.matches[!arm].items[0]->map;
    ARRAY_EACH(const Match *const, each, dataset->arms.matches[arm]) {
        Match *match = &dataset->loaded.matches.items[*each - dataset->loaded.matches.items];
        if (!match->names_map)
            match_set_map(match, map);
    }
    match_list_sort(&dataset->arms.matches[arm]);
}

Interval losses_interval(const Losses *losses, double confidence)
{
    Sample sample = {
        {losses->lost[ARM_BASE].items, NULL, .count = losses->lost[ARM_BASE].count},
        {losses->lost[ARM_CHANGE].items, NULL, .count = losses->lost[ARM_CHANGE].count},
        .paired = false};
    return share_interval(&sample, confidence);
}

static Survival judge_losses(Losses *losses)
{
    losses->interval = losses_interval(losses, interval_defaults().confidence);
    bool base = lost_all(losses, ARM_BASE), change = lost_all(losses, ARM_CHANGE);
    return base || change                                ? SURVIVAL_NONE
           : losses->interval.verdict != VERDICT_UNCLEAR ? SURVIVAL_UNEVEN
                                                         : SURVIVAL_EVEN;
}

Survival unfinished_apply(Dataset *dataset, bool keep)
{
    Losses *losses = &dataset->losses;
    size_t arm_count = dataset->arms.arm_count;
    bool leaves = arm_count == ARM_COUNT && !keep;
    Listing lost = {0};
    for (Arm arm = 0; arm < arm_count; arm++)
        count_losses(dataset, arm, keep, &lost);
    for (Arm arm = 0; arm < arm_count; arm++) {
        if (!lost_all(losses, arm))
            leave_out(dataset, arm, leaves);
    }
    for (Arm arm = 0; arm_count == ARM_COUNT && arm < ARM_COUNT; arm++) {
        if (lost_all(losses, arm))
            lend_map(dataset, arm);
    }
    if (lost.count)
        warn(&dataset->loaded.warnings, "unfinished", "%s: %s. %s",
             leaves ? "Left out as unfinished" : "Unfinished, and so low in every count",
             listing_text(&lost),
             leaves ? "Find out why and play them again; if they are whole, pass --keep-unfinished."
                    : "Find out why and play them again.");
    listing_free(&lost);
    return arm_count == ARM_COUNT ? judge_losses(losses) : SURVIVAL_EVEN;
}

void losses_free(Losses *losses)
{
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_FREE(losses->played[arm]);
        ARRAY_FREE(losses->lost[arm]);
    }
}
