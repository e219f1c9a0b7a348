#include "report/page/page.h"

#include "report/compare/comparison.h"
#include "report/page/html.h"
#include "report/page/scenery.h"
#include "report/render/home.h"
#include "report/render/numbers.h"
#include "report/replay/replay.h"
#include "report/spots/spots.h"

extern const unsigned char PAGE_TEMPLATE[], PAGE_STYLE[], PAGE_SCRIPT[]; // from web/

enum { SIGNIFICANT_DIGITS = 8 };

static json_t *take_json_text(Text *text)
{
    json_t *string = json_text(text_string(text));
    text_free(text);
    return string;
}

static json_t *ratios_json(const Comparison *comparison)
{
    json_t *ratios = json_array();
    ARRAY_EACH(const Row, row, comparison->rows) {
        const Interval *interval = &row->interval;
        if (row->metric->scale != SCALE_RATIO || !row_is_shown(row) || isnan(interval->estimate))
            continue;
        json_t *ratio = json_object();
        json_put(ratio, "label", json_text(row->metric->label));
        json_put(ratio, "estimate", json_finite(interval->estimate));
        json_put(ratio, "low", json_finite(interval->low));
        json_put(ratio, "high", json_finite(interval->high));
        json_put(ratio, "verdict", json_text(VERDICT_NAMES[interval->verdict]));
        json_add(ratios, ratio);
    }
    return ratios;
}

// Null when the spot was not replayed.
static json_t *replay_of(const json_t *spot, const json_t *report)
{
    json_t *replay;
    size_t i;
    json_array_foreach(json_object_get(report, "replays"), i, replay) {
        if (json_equal(json_object_get(replay, "spot"), json_object_get(spot, "id")))
            return json_incref(replay);
    }
    return json_null();
}

static json_t *mean_json(const json_t *spot, const char *arm)
{
    Text text = {0};
    write_mean(&text, json_number_value(json_object_get(spot, arm)));
    return take_json_text(&text);
}

// The page's maps and spots are copies of the report's, with what only the page needs added.
static json_t *spot_json(json_t *reported, const Spot *spot, const MapSpots *map,
                         const Bundle *bundle)
{
    json_t *object = json_copy(reported);
    Text place = {0};
    write_place(&place, &spot->place, map->mesh, &map->frame);
    json_put(object, "place", take_json_text(&place));
    char *command = map->mesh ? replay_command(bundle->replay_command, spot, NULL) : NULL;
    json_put(object, "replayCommand", json_text(command));
    free(command);
    if (map->arms.arm_count == ARM_COUNT)
        json_put(object, "means",
                 json_pack("[oo]", mean_json(reported, "base"), mean_json(reported, "change")));
    return object;
}

static bool add_map(json_t *maps, size_t index, const Bundle *bundle, json_t *report, Error *error)
{
    const MapSpots *map = &bundle->hotspots->maps.items[index];
    const WorldFile *world;
    if (!map_cache_world(bundle->map_cache, map->map, &map->frame, &world, error))
        return false;
    json_t *object = json_copy(json_array_get(json_object_get(report, "maps"), index));
    json_t *spots = json_array(), *reported;
    size_t i;
    json_array_foreach(json_object_get(object, "spots"), i, reported) {
        json_t *spot = spot_json(reported, map->shown.items[i], map, bundle);
        json_t *replay = replay_of(spot, report);
        json_put(spot, "replay", replay);
        if (!json_is_null(replay))
            json_object_set(spot, "replayCommand", json_object_get(replay, "command"));
        json_add(spots, spot);
    }
    Text summary = {0};
    write_map_summary(&summary, map);
    json_put(object, "summary", take_json_text(&summary));
    json_put(object, "spots", spots);
    json_put(object, "scenery", scenery_json(map, world ? world->world : NULL));
    json_add(maps, object);
    return true;
}

// web/types.d.ts gives its shape.
static bool gather_data(json_t *data, const Bundle *bundle, json_t *report, Error *error)
{
    const Dataset *dataset = bundle->comparison->dataset;
    json_t *arms = json_array(), *maps = json_array();
    for (size_t arm = 0; arm < dataset->arms.arm_count; arm++)
        json_add(arms, json_text(dataset->labels[arm]));
    json_put(data, "arms", arms);
    json_put(data, "ratios", ratios_json(bundle->comparison));
    json_put(data, "maps", maps);
    bool ok = true;
    for (size_t i = 0; ok && bundle_has_places(bundle) && i < bundle->hotspots->maps.count; i++)
        ok = add_map(maps, i, bundle, report, error);
    return ok;
}

static void add_spot_method(const Bundle *bundle, Text *out)
{
    Document method = {0};
    if (bundle_has_places(bundle))
        spots_add_method(&method, bundle->hotspots, bundle->comparison->dataset);
    render_html(&method, out);
    document_free(&method);
}

// Gives a copy. Commands have no home folder in them to begin with.
static json_t *without_home(json_t *value)
{
    json_t *copy = json_copy(value), *member;
    const char *key;
    size_t i;
    if (json_is_string(value)) {
        char *hidden = home_hidden(json_string_value(value));
        json_string_set(copy, hidden);
        free(hidden);
    }
    json_object_foreach(value, key, member)
        json_put(copy, key, without_home(member));
    json_array_foreach(value, i, member)
        json_array_set_new(copy, i, without_home(member));
    return copy;
}

// A '<' can only be inside a JSON string, where its escape cannot end the <script> around it.
static int append_inert(const char *piece, size_t length, void *out)
{
    for (size_t i = 0; i < length; i++) {
        if (piece[i] == '<')
            text_add(out, "\\u003c");
        else
            text_add_char(out, piece[i]);
    }
    return 0;
}

static void fill_slot(Slice slot, const Bundle *bundle, const PageWords *words, json_t *data,
                      Text *out)
{
    if (slice_is(slot, "title"))
        html_add_text(out, words->opening.items[0].text);
    else if (slice_is(slot, "style"))
        text_add(out, (const char *)PAGE_STYLE);
    else if (slice_is(slot, "script"))
        text_add(out, (const char *)PAGE_SCRIPT);
    else if (slice_is(slot, "opening"))
        render_html(&words->opening, out);
    else if (slice_is(slot, "method"))
        add_spot_method(bundle, out);
    else if (slice_is(slot, "closing"))
        render_html(&words->closing, out);
    else if (slice_is(slot, "data"))
        json_dump_callback(data, append_inert, out,
                           JSON_COMPACT | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
}

// The template's slots are names between dollar signs.
static void fill_template(const Bundle *bundle, const PageWords *words, json_t *data, Text *out)
{
    for (Slice rest = slice_of((const char *)PAGE_TEMPLATE); rest.length;) {
        text_add_slice(out, slice_cut(&rest, '$'));
        fill_slot(slice_cut(&rest, '$'), bundle, words, data, out);
    }
}

bool page_write(const Bundle *bundle, const PageWords *words, json_t *report, Text *out,
                Error *error)
{
    json_t *data = json_object();
    bool ok = gather_data(data, bundle, report, error);
    json_t *shown = without_home(data);
    if (ok)
        fill_template(bundle, words, shown, out);
    json_decref(shown);
    json_decref(data);
    return ok;
}
