#include "report/matches/sources.h"

void write_match_counts(Text *out, const Arms *arms)
{
    size_t base = arms->matches[ARM_BASE].count;
    if (arms->arm_count == 1)
        text_format(out, "%zu match%s", base, base == 1 ? "" : "es");
    else if (arms->paired)
        text_format(out, "%zu pair%s", base, plural(base));
    else
        text_format(out, "%zu + %zu matches", base, arms->matches[ARM_CHANGE].count);
}

void write_sources(Text *out, const Dataset *dataset)
{
    write_match_counts(out, &dataset->arms);
    write_setting(out, dataset);
}

void write_setting(Text *out, const Dataset *dataset)
{
    if (dataset->arms.arm_count == ARM_COUNT && dataset->paired_by)
        text_format(out, " (paired by %s%s)", dataset->paired_by,
                    strcmp(dataset->paired_by, "pair") == 0 ? " id" : "");
    else if (dataset->arms.arm_count == ARM_COUNT)
        text_add(out, " (unpaired)");
    Strings maps = arms_fact_values(&dataset->arms, "map");
    if (maps.count > 1)
        text_format(out, " on %zu maps", maps.count);
    else if (maps.count && strcmp(maps.items[0], UNNAMED_MAP) != 0)
        text_format(out, " on %s", maps.items[0]);
    text_add(out, dataset->simulated ? ", simulated" : "");
    strings_free(&maps);
}

void write_losses(Text *out, const Dataset *dataset)
{
    const Losses *losses = &dataset->losses;
    if (dataset->arms.survival == SURVIVAL_EVEN)
        return;
    Arm worse = losses->interval.estimate < 0 ? ARM_BASE : ARM_CHANGE;
    text_format(
        out,
        "%s left %zu of %zu matches unfinished, and %s %zu of %zu, so nothing else gets a verdict",
        dataset->labels[worse], losses->unfinished[worse], losses->played[worse].count,
        dataset->labels[!worse], losses->unfinished[!worse], losses->played[!worse].count);
}

void sources_add_losses(Document *document, const Dataset *dataset)
{
    Text text = {0};
    write_losses(&text, dataset);
    text_add(&text, text.length ? "." : "");
    document_take(document, BLOCK_PARAGRAPH, &text);
}

static void write_left_out_matches(Text *out, const Dataset *dataset)
{
    Strings reasons = {0};
    ARRAY_EACH(const LeftOut, first, dataset->left_out) {
        if (strings_find(&reasons, first->reason) < reasons.count)
            continue;
        strings_add(&reasons, first->reason);
        size_t count = 0;
        ARRAY_EACH(const LeftOut, other, dataset->left_out)
            count += strcmp(other->reason, first->reason) == 0;
        text_format(out, "%s%zu (%s)", out->length ? ", " : "Matches left out: ", count,
                    first->reason);
    }
    if (dataset->filtered_out)
        text_format(out, "%s%zu (filtered out)",
                    out->length ? ", " : "Matches left out: ", dataset->filtered_out);
    text_add(out, out->length ? "." : "");
    strings_free(&reasons);
}

static void write_removed(Text *out, size_t base, size_t change, size_t arm_count, const char *what)
{
    if (arm_count == 1)
        text_format(out, "%zu %s%s", base, what, plural(base));
    else
        text_format(out, "%zu -> %zu %ss", base, change, what);
}

static void write_exclusions(Text *out, const Dataset *dataset)
{
    const Exclusions *rules = &dataset->plan->exclusions;
    for (size_t rule = 0; rule < exclusions_count(rules); rule++) {
        Removed base = dataset_removed(dataset, rule, ARM_BASE),
                change = dataset_removed(dataset, rule, ARM_CHANGE);
        bool events = base.events || change.events, silent = base.silent || change.silent;
        if (!events && !silent && (rule < FIXED_RULE_COUNT || dataset->filtered_out))
            continue;
        text_format(out, "%s%s (", out->length ? "; " : "Excluded: ", exclusions_name(rules, rule));
        if (events || !silent)
            write_removed(out, base.events, change.events, dataset->arms.arm_count, "event");
        text_add(out, events && silent ? ", " : "");
        if (silent)
            write_removed(out, base.silent, change.silent, dataset->arms.arm_count,
                          "silent episode");
        text_add(out, ")");
    }
    text_add(out, out->length ? "." : "");
}

void sources_add_left_out(Document *document, const Dataset *dataset)
{
    Text matches = {0}, exclusions = {0};
    write_left_out_matches(&matches, dataset);
    write_exclusions(&exclusions, dataset);
    if (exclusions.length)
        text_add_item(&matches, " ", exclusions.bytes);
    text_free(&exclusions);
    document_take(document, BLOCK_PARAGRAPH, &matches);
}

static void add_exclusions(json_t *list, const Dataset *dataset, size_t first, size_t end)
{
    for (size_t rule = first; rule < end; rule++) {
        Removed base = dataset_removed(dataset, rule, ARM_BASE),
                change = dataset_removed(dataset, rule, ARM_CHANGE);
        json_t *entry = json_object();
        json_put(entry, "rule", json_text(exclusions_name(&dataset->plan->exclusions, rule)));
        json_put(entry, "events", json_count(base.events + change.events));
        json_put(entry, "silent", json_count(base.silent + change.silent));
        json_add(list, entry);
    }
}

// Scripts may find their own rules by position, so the later built-in ones come after those.
static json_t *exclusions_json(const Dataset *dataset)
{
    json_t *list = json_array();
    add_exclusions(list, dataset, 0, RULE_AT_GOAL);
    add_exclusions(list, dataset, FIXED_RULE_COUNT, exclusions_count(&dataset->plan->exclusions));
    add_exclusions(list, dataset, RULE_AT_GOAL, FIXED_RULE_COUNT);
    return list;
}

void sources_put_json(json_t *object, const Dataset *dataset)
{
    const Arms *arms = &dataset->arms;
    json_t *list = json_array(), *left_out = json_array();
    for (Arm arm = 0; arm < arms->arm_count; arm++)
        json_add(list, json_pack("{sososo}", "name", json_text(dataset->labels[arm]), "matches",
                                 json_count(arms->matches[arm].count), "unfinished",
                                 json_count(dataset->losses.unfinished[arm])));
    ARRAY_EACH(const LeftOut, each, dataset->left_out) {
        char *title = match_title(each->match);
        json_add(left_out,
                 json_pack("{soso}", "match", json_text(title), "reason", json_text(each->reason)));
        free(title);
    }
    json_put(object, "simulated", json_boolean(dataset->simulated));
    json_put(object, "paired", json_boolean(arms->paired));
    json_put(object, "pairs", json_count(arms->paired ? arms->matches[ARM_BASE].count : 0));
    json_put(object, "paired_by", json_text(dataset->paired_by));
    json_put(object, "arms", list);
    json_put(object, "left_out", left_out);
    json_put(object, "excluded", exclusions_json(dataset));
}
