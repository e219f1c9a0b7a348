#include "report/fix/spots.h"

#include "report/check/check.h"
#include "report/render/command.h"
#include "report/render/numbers.h"
#include "study/level/place.h"

static const float UNSIMULATED_RANGE = 64; // u

static const struct {
    const char *key, *why;
} OUTCOMES[] = {
    [FIX_UNREPRODUCED] = {"not_reproduced", "too few trials fail there to test an edit"},
    [FIX_NEEDS_ITS_LINKS] = {"reach", "every edit there would cut off part of the mesh"},
    [FIX_UNHELPED] = {"no_help", "none of the edits tried helps"},
    [FIX_UNCONFIRMED] = {"not_confirmed", "the best edits showed no clear gain in new trials"},
    [FIX_MOVES_TROUBLE] = {"moves_trouble", "an edit helps there, but not over the whole map"},
    [FIX_FAILS_DIFF] = {"fails_diff",
                        "an edit helps there, but brings a new error or puts floor out of reach"},
    [FIX_COSTS_ROUTES] = {"failed_routes",
                          "an edit helps there, but more routes failed with it, perhaps by chance"},
    [FIX_COSTS_LIVES] = {"deaths",
                         "an edit helps there, but more bots died with it, perhaps by chance"},
    [FIX_COSTS_TIME] = {"slower", "an edit helps there, but trips would get too much longer"},
    [FIX_IN_PART] = {"in_part", "it has edits, but many routes still have trouble there"},
    [FIX_AT_GOAL] = {"at_goal",
                     "bots there are close to their goal, where they steer without the graph"},
    [FIX_GONE] = {"gone", NULL},
    [FIX_EDITED] = {"edited", NULL},
};

// With no edits, a spot whose trouble did not come again has not been cured.
static FixOutcome outcome_of(const Fix *fix, const FixSpot *spot)
{
    if (spot->outcome != FIX_GONE || fix->made.repairs.count)
        return spot->outcome;
    return spot->tried ? FIX_UNCONFIRMED : FIX_UNREPRODUCED;
}

bool spot_is_helped(const Fix *fix, const FixSpot *spot)
{
    return !OUTCOMES[outcome_of(fix, spot)].why;
}

static bool has_own_edits(const Fix *fix, const FixSpot *spot)
{
    ARRAY_EACH(const Repair, repair, fix->made.repairs)
        if (&fix->made.spots.items[repair->spot] == spot)
            return true;
    return false;
}

void write_spot_counts(Text *out, const Fix *fix)
{
    enum { OWN, OTHERS, PARTLY, UNFIXED, SORT_COUNT };
    static const char *const WORDS[SORT_COUNT] = {"helped by edits there",
                                                  "helped by edits elsewhere",
                                                  "edited but still not fixed", "not fixed"};
    size_t counts[SORT_COUNT] = {0};
    ARRAY_EACH(const FixSpot, spot, fix->made.spots) {
        bool edited = has_own_edits(fix, spot);
        counts[spot_is_helped(fix, spot) ? (edited ? OWN : OTHERS) : (edited ? PARTLY : UNFIXED)]++;
    }
    const char *lead_in = "Spots: ";
    for (size_t i = 0; i < SORT_COUNT; i++) {
        if (!counts[i])
            continue;
        text_format(out, "%s%zu %s", lead_in, counts[i], WORDS[i]);
        lead_in = ", ";
    }
    text_add(out, ".");
}

void write_repair_trials(Text *out, const Repair *repair)
{
    const TripTotals *before = &repair->before, *after = &repair->after;
    size_t unrouted = after->no_path > before->no_path ? after->no_path - before->no_path : 0;
    text_format(out, "%zu -> %zu of %zu", before->troubled, after->troubled, before->trips);
    if (unrouted)
        text_format(out, ", but %zu now get%s no route there", unrouted, unrouted == 1 ? "s" : "");
    else if (after->troubled >= before->troubled)
        text_add(out, after->died < before->died ? ", with fewer deaths" : ", but less of it");
}

void write_spot_cause(Text *out, const SpotCause *cause)
{
    bool has_blocker = cause->blocker && *cause->blocker;
    if (has_blocker)
        text_format(out, "A simulated bot has trouble there%s%s.",
                    cause->on_new_mesh ? " on the new mesh" : "", cause->blocker);
    if (cause->finding)
        text_format(out, "%sLikely cause (%s): %s", has_blocker ? " " : "",
                    cause->finding->check->kind, cause->finding->text);
}

static void add_cause(Document *document, const FixSpot *spot, const SpotCause *cause)
{
    Text text = {0};
    write_spot_cause(&text, cause);
    if (text.length)
        document_add(document, BLOCK_ITEM, "%s: %s", spot->id, text.bytes);
    text_free(&text);
}

void fix_add_helped(Document *document, const Fix *fix, const FixCauses *causes)
{
    Text others = {0};
    for (size_t i = 0; i < fix->made.spots.count; i++) {
        const FixSpot *spot = &fix->made.spots.items[i];
        if (!spot_is_helped(fix, spot))
            continue;
        if (has_own_edits(fix, spot))
            add_cause(document, spot, &causes->spots.items[i]);
        else
            text_add_item(&others, "; ", spot->id);
    }
    if (others.length)
        document_add(document, BLOCK_PARAGRAPH, "These edits also help at %s.", others.bytes);
    text_free(&others);
}

typedef struct {
    const FixSpot *spot;
    const SpotCause *cause;
} Unfixed;

// Those from logs are already ranked, and come first.
static int largest_first(const void *a, const void *b)
{
    const Unfixed *first = a, *second = b;
    if (!first->spot->replay && !second->spot->replay) {
        if (first->cause->seconds_stuck != second->cause->seconds_stuck)
            return COMPARE(second->cause->seconds_stuck, first->cause->seconds_stuck);
        if (first->spot->share != second->spot->share)
            return COMPARE(second->spot->share, first->spot->share);
    }
    return COMPARE(first->spot, second->spot);
}

static void write_size(Text *out, Unfixed unfixed)
{
    const FixSpot *spot = unfixed.spot;
    if (spot->replay) {
        text_format(out, "%.0f s lost in the logs", spot->replay->logged.spot->seconds);
        return;
    }
    write_mean(out, unfixed.cause->seconds_stuck);
    text_add(out, " s per match");
    if (spot->examples[0].agent)
        text_format(out, ", %.1f %% of trips", 100 * spot->share);
}

static void write_why(Text *out, const Fix *fix, const FixSpot *spot)
{
    const NavPart *part = unsimulated_near(fix->experiment, spot->at, UNSIMULATED_RANGE);
    if (spot->replay && spot->replay->verdict != REPRODUCED)
        text_format(out, "replay does not show it: %s", spot->replay->reason);
    else if (spot->outcome == FIX_UNHELPED && !spot->tried)
        text_add(out, "snag has no edit to try there");
    else
        text_add(out, OUTCOMES[outcome_of(fix, spot)].why);
    if (part && !spot->replay)
        text_format(out, "; '%s' is near, and is not simulated", part->name);
}

// Adds nothing when no trip shows the trouble again.
static void write_replay_options(Text *out, const Frame *frame, Unfixed unfixed)
{
    const RoamingTrip *trip = &unfixed.cause->trip;
    if (unfixed.spot->replay) {
        command_add_option(out, "spot", unfixed.spot->id);
    } else if (trip->agent) {
        char *from = place_text(frame, trip->start), *to = place_text(frame, trip->goal);
        text_format(out, " --from %s --to %s", from, to);
        command_add_option(out, "agent", trip->agent->name);
        free(from);
        free(to);
    }
}

static void write_replay_command(Text *out, const FixFiles *files, Unfixed unfixed,
                                 const char *options)
{
    text_add(out, unfixed.spot->replay ? files->commands.replay_logs : files->commands.replay_mesh);
    if (unfixed.cause->on_new_mesh)
        command_add_option(out, "vs-edits", files->edits);
    if (!unfixed.spot->replay)
        text_format(out, " --repeats %d", CAUSE_REPEATS);
    text_add(out, options);
}

static json_t *add_unfixed_row(Table *table, const Fix *fix, const FixFiles *files, Unfixed unfixed)
{
    const FixSpot *spot = unfixed.spot;
    Text size = {0}, why = {0}, cause = {0}, options = {0}, command = {0};
    write_size(&size, unfixed);
    write_why(&why, fix, spot);
    write_spot_cause(&cause, unfixed.cause);
    write_replay_options(&options, &fix->experiment->frame, unfixed);
    if (options.length)
        write_replay_command(&command, files, unfixed, options.bytes);
    json_t *json = json_object();
    json_put(json, "spot", json_text(spot->id));
    json_put(json, "reason", json_text(OUTCOMES[outcome_of(fix, spot)].key));
    json_put(json, "text", json_text(why.bytes));
    json_put(json, "tried", json_count(spot->tried));
    json_put(json, "seconds_stuck", json_rounded(unfixed.cause->seconds_stuck, 2));
    json_put(json, "cause", cause.length ? json_taken(&cause) : json_null());
    json_put(json, "replay_command", command.length ? json_taken(&command) : json_null());
    table_cell(table, "%s", spot->id);
    table_cell_take(table, &size);
    table_cell(table, "%zu", spot->tried);
    table_cell_take(table, &why);
    table_cell(table, "%s", options.length ? options.bytes + strlen(" ") : "");
    text_free(&options);
    return json;
}

// Once in full for the spots from logs, and once for the others.
static void add_replay_examples(Document *document, const Unfixed *unfixed, json_t *list)
{
    const Unfixed *shown = NULL;
    bool some_lack = false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *command = json_object_get(json_array_get(list, i), "replay_command");
        some_lack |= json_is_null(command);
        if (json_is_null(command) || (shown && !shown->spot->replay == !unfixed[i].spot->replay))
            continue;
        shown = &unfixed[i];
        document_add(document, BLOCK_PARAGRAPH, "To replay %s%s:", shown->spot->id,
                     shown->cause->on_new_mesh ? ", on the old mesh and then the new" : "");
        document_add(document, BLOCK_CODE, "%s", json_string_value(command));
    }
    if (some_lack)
        document_add(document, BLOCK_PARAGRAPH,
                     "Where there is nothing to replay with, the trouble did not come again when "
                     "the same trips were repeated.");
}

void fix_add_unfixed(Result *result, const Fix *fix, const FixCauses *causes, const FixFiles *files)
{
    ARRAY(Unfixed) rows = {0};
    for (size_t i = 0; i < fix->made.spots.count; i++)
        if (!spot_is_helped(fix, &fix->made.spots.items[i]))
            ARRAY_PUSH(rows, (Unfixed){&fix->made.spots.items[i], &causes->spots.items[i]});
    ARRAY_SORT(rows, largest_first);
    json_t *list = json_array();
    Table table = TABLE({"spot", CELL_CODE}, {"trouble", CELL_TEXT}, {"edits tried", CELL_NUMBER},
                        {"why", CELL_TEXT}, {"replay with", CELL_CODE});
    ARRAY_EACH(const Unfixed, row, rows)
        json_add(list, add_unfixed_row(&table, fix, files, *row));
    document_headed_table(&result->document, BLOCK_HEADING, "Not fixed", &table);
    ARRAY_EACH(const Unfixed, row, rows)
        add_cause(&result->document, row->spot, row->cause);
    if (rows.count)
        add_replay_examples(&result->document, rows.items, list);
    json_put(result->json, "unfixed", list);
    ARRAY_FREE(rows);
}

static size_t count_faults(const CheckResult *checked, const NavCheck *check)
{
    size_t count = 0;
    for (uint32_t i = 0; i < checked->findings.count; i++) {
        const NavFinding *finding = &checked->findings.items[i];
        count += finding->check == check && finding->severity != NAV_NOTE;
    }
    return count;
}

void fix_add_faults_left(Result *result, const FixCauses *causes, const FixFiles *files)
{
    Document *document = &result->document;
    const CheckResult *checked = fix_last_check(causes);
    json_t *counts = json_object();
    for (const NavCheck *const *check = NAV_CHECKS; *check; check++) {
        size_t count = count_faults(checked, *check);
        size_t before = count_faults(&causes->checked[ARM_BASE], *check);
        if (!count)
            continue;
        if (!json_object_size(counts))
            document_add(document, BLOCK_HEADING, "Errors and warnings that the mesh has now");
        json_put(counts, (*check)->kind, json_count(count));
        Text item = {0};
        text_format(&item, "%zu %s", count, (*check)->kind);
        if (count != before)
            text_format(&item, " (%zu before the edits)", before);
        text_format(&item, ": %s", (*check)->hint);
        document_take(document, BLOCK_ITEM, &item);
    }
    if (json_object_size(counts)) {
        Text command = {0}, agents = {0};
        text_add(&command, files->commands.check);
        write_agents(&agents, checked, ",");
        command_add_option(&command, "agent", agents.bytes);
        text_free(&agents);
        if (checked != causes->checked)
            command_add_option(&command, "vs-edits", files->edits);
        document_add(document, BLOCK_PARAGRAPH, "To see where they are:");
        document_take(document, BLOCK_CODE, &command);
    }
    json_put(result->json, "faults_left", counts);
}
