#include "report/bundle/summary.h"

#include "report/compare/comparison.h"
#include "report/gates/gates.h"
#include "report/matches/sources.h"
#include "report/render/numbers.h"
#include "report/spots/changes.h"
#include "report/spots/spots.h"

enum { MOST_DOUBTS = 3 }; // the list of warnings has the others

static bool add_rows_with(Document *document, const Comparison *comparison, Verdict verdict,
                          const char *lead_in)
{
    Text text = {0};
    ARRAY_EACH(const Row, row, comparison->rows) {
        if (!row->claimed || row->interval.verdict != verdict)
            continue;
        text_format(&text, "%s%s ", text.length ? "; " : lead_in, row->metric->label);
        write_interval(&text, &row->interval, row->metric->scale);
        if (row->carrier.kind)
            text_format(&text, " (carried by one %s)", row->carrier.kind);
    }
    bool any = text.length;
    text_add(&text, any ? "." : "");
    document_take(document, BLOCK_ITEM, &text);
    return any;
}

static size_t add_spots_with(Document *document, const Hotspots *hotspots, SpotChange change,
                             const char *lead_in)
{
    Listing spots = {0};
    ARRAY_EACH(const MapSpots, map, hotspots->maps) {
        ARRAY_EACH(const Spot *const, spot, map->shown) {
            if ((*spot)->change == change && (*spot)->detail)
                listing_add(&spots, "%s (%s)", (*spot)->id, (*spot)->detail);
            else if ((*spot)->change == change)
                listing_add(&spots, "%s", (*spot)->id);
        }
    }
    size_t count = spots.count;
    if (count)
        document_add(document, BLOCK_ITEM, "%s: %s.", lead_in, listing_text(&spots));
    listing_free(&spots);
    return count;
}

// The warnings after which the arms may not be comparable, or the counts not what they seem. The
// gravest come first.
static const char *const DOUBTS[] = {
    "duplicate_across_arms",
    "arms_reversed",
    "mixed_arms",
    "other_map",
    "unfinished",
    "never_finishes",
    "no_bots",
    "unmatched_pairs",
    "map_mix",
    "map_in_one_arm",
    "arm_order",
    "unequal_length",
    "frame_rate",
    "narrow_method",
    "shared_seeds",
    "older_exports",
    "tables_and_logs",
    "placeholder_positions",
    "maybe_metres",
    "above_mesh",
    "time_unit",
    "shared_name",
    "unmarked_freeze",
    "other_stuck_event",
};

static void add_doubts(Document *document, const Warnings *warnings)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(DOUBTS); i++) {
        ARRAY_EACH(const Warning, warning, *warnings) {
            if (strcmp(warning->code, DOUBTS[i]) == 0 && count++ < MOST_DOUBTS)
                document_add(document, BLOCK_ALERT, "%s", warning->text);
        }
    }
}

static void add_no_change(Document *document, const Comparison *comparison)
{
    const Arms *arms = &comparison->dataset->arms;
    if (arms->matches[ARM_BASE].count < LEAST_MATCHES ||
        arms->matches[ARM_CHANGE].count < LEAST_MATCHES)
        document_add(document, BLOCK_ITEM, "Too few matches for any verdict: each arm needs %d.",
                     LEAST_MATCHES);
    else
        document_add(document, BLOCK_ITEM,
                     "No metric in the table clearly moved, which is not to say that none did.");
    comparison_add_doubts(document, BLOCK_ITEM, comparison);
}

// Bad news comes first, since many read no further.
static void add_changes(Document *document, const Comparison *comparison, const Hotspots *hotspots)
{
    comparison_add_shortfall(document, BLOCK_ALERT, comparison);
    size_t changed = add_spots_with(document, hotspots, SPOT_WORSE, "Spots that got worse");
    changed += add_spots_with(document, hotspots, SPOT_NEW, "New spots");
    bool clear = add_rows_with(document, comparison, VERDICT_HIGHER, "Higher: ");
    changed += add_spots_with(document, hotspots, SPOT_MIXED, "Spots that changed both ways");
    clear |= add_rows_with(document, comparison, VERDICT_LOWER, "Lower: ");
    if (!clear)
        add_no_change(document, comparison);
    changed += add_spots_with(document, hotspots, SPOT_GONE, "Spots that are gone");
    changed += add_spots_with(document, hotspots, SPOT_BETTER, "Spots that got better");
    changed +=
        add_spots_with(document, hotspots, SPOT_LESS_TRAFFIC, "Spots that only have less traffic");
    bool tested = false;
    ARRAY_EACH(const MapSpots, map, hotspots->maps)
        tested |= map->testable && map->spots.count;
    if (tested && !changed)
        document_add(document, BLOCK_ITEM, "No spot clearly changed.");
    watched_add_items(document, hotspots);
    add_spots_with(document, hotspots, SPOT_LEAD_UP, "Leads that may be worse");
    add_spots_with(document, hotspots, SPOT_LEAD_DOWN, "Leads that may be better");
}

static void add_worst_spot(Document *document, const Hotspots *hotspots)
{
    const MapSpots *worst = NULL;
    ARRAY_EACH(const MapSpots, map, hotspots->maps) {
        if (map->shown.count &&
            (!worst || map->shown.items[0]->episodes > worst->shown.items[0]->episodes))
            worst = map;
    }
    if (!worst)
        return;
    const Spot *spot = worst->shown.items[0];
    document_add(document, BLOCK_ITEM,
                 "The largest spot is %s: %zu episode%s, in %zu of that map's %zu matches%s%s.",
                 spot->id, spot->episodes, plural(spot->episodes), spot->matches,
                 worst->arms.matches[ARM_BASE].count + worst->arms.matches[ARM_CHANGE].count,
                 spot->change == SPOT_UNCOMPARED ? "" : "; ", spot_change_words(spot));
}

static void write_title(Text *title, const Dataset *dataset)
{
    const Arms *arms = &dataset->arms;
    size_t base = arms->matches[ARM_BASE].count, change = arms->matches[ARM_CHANGE].count;
    if (arms->arm_count == 1) {
        text_add(title, "Stuck bots: ");
        write_sources(title, dataset);
    } else if (arms->paired) {
        text_format(title, "%s against %s: ", dataset->labels[ARM_CHANGE],
                    dataset->labels[ARM_BASE]);
        write_sources(title, dataset);
    } else {
        text_format(title, "%s against %s: %zu against %zu matches", dataset->labels[ARM_CHANGE],
                    dataset->labels[ARM_BASE], change, base);
        write_setting(title, dataset);
    }
}

void summary_add(Document *document, const Comparison *comparison, const Hotspots *hotspots,
                 const Gates *gates, const Warnings *warnings)
{
    const Dataset *dataset = comparison->dataset;
    bool has_verdict = dataset->arms.survival == SURVIVAL_EVEN;
    Text title = {0};
    (has_verdict ? write_title : write_losses)(&title, dataset);
    document_take(document, BLOCK_TITLE, &title);
    json_t *judged = json_object();
    gates_put_json(judged, gates);
    gates_add_alert(document, json_object_get(judged, "gates"));
    json_decref(judged);
    if (warnings)
        add_doubts(document, warnings);
    if (has_verdict && dataset->arms.arm_count == ARM_COUNT)
        add_changes(document, comparison, hotspots);
    if (has_verdict)
        add_worst_spot(document, hotspots);
}
