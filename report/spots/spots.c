#include "report/spots/spots.h"

#include "report/check/check.h"
#include "report/matches/sources.h"
#include "report/render/numbers.h"
#include "report/spots/changes.h"
#include "report/spots/waits.h"
#include "stats/peaks.h"
#include "study/spots/passes.h"

enum { AREAS_NAMED = 3, EXAMPLES = 3, MOST_FINDINGS = 200 };

static const float FEATURE_AT_SPOT = 32; // u: nearer than this, its distance is not worth saying

void write_map_summary(Text *out, const MapSpots *map)
{
    text_format(out, "%s: %zu episode%s in ", map->map, map->episodes.count,
                plural(map->episodes.count));
    write_match_counts(out, &map->arms);
    if (map->spots.count)
        text_format(out, ", at %zu spot%s", map->spots.count, plural(map->spots.count));
}

// NULL when all the matches were on this one.
static const MeshFile *other_mesh(const MapSpots *map, const MeshFile *mesh)
{
    ARMS_EACH(match, map->arms) {
        if ((*match)->mesh && (*match)->mesh != mesh)
            return (*match)->mesh;
    }
    return NULL;
}

void write_place(Text *out, const MapSpots *map, const Spot *spot)
{
    const Place *place = &spot->place;
    const Frame *frame = &map->frame;
    if (!place->has_mesh)
        return;
    if (spot->mesh != map->mesh)
        text_format(out, "%s: ", mesh_label(spot->mesh, map->mesh));
    const char *area = spot->mesh->mesh->kind->noun;
    if (place->off_mesh) {
        write_length(out, place->mesh_distance, frame);
        text_format(out, " off the mesh, nearest %s %u", area, place->nearest_area);
    }
    for (size_t i = 0; !place->off_mesh && i < place->areas.count && i < AREAS_NAMED; i++)
        text_format(out, "%s%s %u", i ? "," : area, i ? "" : plural(place->areas.count),
                    place->areas.items[i]);
    if (!place->feature)
        return;
    if (strcmp(place->feature, "ladder") == 0)
        text_format(out, "; ladder %u", place->feature_ids[0]);
    else
        text_format(out, "; %s link %u -> %u", place->feature, place->feature_ids[0],
                    place->feature_ids[1]);
    if (place->feature_distance > FEATURE_AT_SPOT) {
        text_add(out, " at ");
        write_length(out, place->feature_distance, frame);
    }
}

// An episode that only its events show has no kind of its own.
static const char *kind_name(Stillness kind)
{
    return kind == STILL_NO ? "logged" : STILLNESS_NAMES[kind];
}

// Returns the commonest.
static Stillness count_kinds(const Spot *spot, size_t counts[STILLNESS_COUNT])
{
    memset(counts, 0, STILLNESS_COUNT * sizeof *counts);
    for (size_t i = 0; i < spot->episodes; i++)
        counts[spot->members[i].episode->stillness]++;
    Stillness commonest = STILL_NO;
    for (Stillness kind = STILL_FROZEN; kind < STILLNESS_COUNT; kind++)
        commonest = counts[kind] && counts[kind] >= counts[commonest] ? kind : commonest;
    return commonest;
}

static void add_spot(Table *table, const MapSpots *map, const Spot *spot)
{
    table_cell(table, "%zu", spot->rank);
    table_cell(table, "%s", spot->id);
    if (map->arms.arm_count == ARM_COUNT)
        spot_change_add_cells(table, map, spot);
    table_cell(table, "%zu", spot->episodes);
    if (spot_silence_is_known(spot))
        table_cell(table, "%zu", spot->silent);
    else
        table_cell(table, "-");
    table_cell(table, "%zu", spot->events);
    table_cell(table, "%zu", spot->matches);
    table_cell(table, "%.0f", spot->seconds);
    Text cell = {0};
    if (map->has_passes) {
        size_t kinds[STILLNESS_COUNT];
        write_share(&cell, (double)spot_failed_passes(spot), (double)spot_passes(spot), spot->rate);
        table_cell_take(table, &cell);
        Stillness usual = count_kinds(spot, kinds);
        table_cell(table, "%s", usual == STILL_NO ? "events only" : kind_name(usual));
    }
    if (map->mesh) {
        write_place(&cell, map, spot);
        table_cell_take(table, &cell);
    }
    char *go = place_go_line(spot->position, &map->frame);
    table_cell(table, "%s", go);
    free(go);
}

void spots_add_table(Document *document, const MapSpots *map, size_t most)
{
    static const char *const counts[] = {"episodes", "silent", "events", "matches", "seconds"};
    Table table = TABLE({"#", CELL_NUMBER}, {"spot", CELL_CODE});
    if (map->arms.arm_count == ARM_COUNT)
        spot_change_add_columns(&table);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        table_column(&table, counts[i], CELL_NUMBER);
    if (map->has_passes) {
        table_column(&table, "failed passes", CELL_TEXT);
        table_column(&table, "usual kind", CELL_TEXT);
    }
    if (map->mesh)
        table_column(&table, "on the mesh", CELL_TEXT);
    table_column(&table, "go there", CELL_CODE);
    for (size_t i = 0; i < map->shown.count && i < most; i++)
        add_spot(&table, map, map->shown.items[i]);
    document_table(document, &table);
    for (size_t i = 0; i < map->shown.count && i < most; i++) {
        const Spot *spot = map->shown.items[i];
        const MeshFile *other = spot->cause ? other_mesh(map, spot->mesh) : NULL;
        if (spot->cause)
            document_add(document, BLOCK_ITEM, "Likely cause of %zu (%s%s%s): %s", spot->rank,
                         spot->cause->check->kind, other ? " in " : "",
                         other ? mesh_label(spot->mesh, other) : "", spot->cause->text);
        if (spot->may_patrol)
            document_add(document, BLOCK_ITEM,
                         "Spot %zu may be a healthy patrol: '%s' keeps to one beat for a long "
                         "time, and the log gives no goals. To tell, log goal_x, goal_y and "
                         "goal_z, or an 'arrived' event.",
                         spot->rank,
                         names_text(&spot->members->match->tracks, spot->members->episode->track));
    }
}

void spots_add_method(Document *document, const Hotspots *hotspots, const Dataset *dataset)
{
    const Filter *events = dataset->plan->spot_events;
    Text text = {0};
    text_format(&text, "An episode is one bot's %s%s, under %g s apart and in one place. ",
                events ? "events where " : "stuck, fail_stuck, fell_off or trapped events",
                events ? filter_text(events) : "", USUAL_EPISODE_GAP);
    if (!events)
        text_add(&text,
                 "A silent episode has no such event: the bot is frozen for 3 s, confined for "
                 "8 s or in a loop for 10 s, and is not waiting. ");
    text_add(&text, "A spot gathers the episodes within ");
    write_length(&text, PEAK_RADIUS, &hotspots->maps.items[0].frame);
    text_add(&text, " of a peak, on one floor. A pass is one bot's visit to it.");
    if (hotspots->arm_count == ARM_COUNT)
        write_spot_change_method(&text, hotspots, dataset);
    document_take(document, BLOCK_PARAGRAPH, &text);
}

static void put_place(json_t *object, const Place *place, const Frame *frame)
{
    json_t *feature = json_null();
    if (place->feature) {
        bool ladder = strcmp(place->feature, "ladder") == 0;
        feature = json_object();
        json_put(feature, "kind", json_text(place->feature));
        json_put(feature, ladder ? "id" : "from", json_count(place->feature_ids[0]));
        if (!ladder)
            json_put(feature, "to", json_count(place->feature_ids[1]));
        json_put(feature, "distance",
                 json_finite(frame_length_out(frame, place->feature_distance)));
    }
    json_put(object, "areas", json_ids(&place->areas));
    json_put(object, "off_mesh", place->has_mesh ? json_boolean(place->off_mesh) : json_null());
    json_put(object, "mesh_distance",
             json_finite(place->has_mesh ? frame_length_out(frame, place->mesh_distance) : NAN));
    json_put(object, "nearest", feature);
}

// The longest episodes, which are the easiest to find in a recording.
static json_t *examples_json(const Spot *spot)
{
    const SpotEpisode *longest[EXAMPLES] = {0};
    for (const SpotEpisode *member = spot->members; member < spot->members + spot->episodes;
         member++) {
        const SpotEpisode *moving = member;
        for (size_t i = 0; moving && i < EXAMPLES; i++) {
            const SpotEpisode *held = longest[i];
            if (held && held->episode->end - held->episode->start >=
                            moving->episode->end - moving->episode->start)
                continue;
            longest[i] = moving;
            moving = held;
        }
    }
    json_t *examples = json_array();
    for (size_t i = 0; i < EXAMPLES && longest[i]; i++) {
        const Match *match = longest[i]->match;
        const Episode *episode = longest[i]->episode;
        json_t *example = json_object();
        json_put(example, "file", json_text(facts_get(&match->facts, "file")));
        json_put(example, "bot",
                 json_text(episode->track == NO_TRACK
                               ? NULL
                               : names_text(&match->tracks, episode->track)));
        json_put(example, "t", json_finite(episode->start));
        json_put(example, "seconds", json_finite(episode->end - episode->start));
        json_put(example, "kind", json_text(kind_name(episode->stillness)));
        json_add(examples, example);
    }
    return examples;
}

static void put_passes(json_t *object, const MapSpots *map, const Spot *spot)
{
    size_t passes = spot_passes(spot), failed = spot_failed_passes(spot);
    json_put(object, "passes", map->has_passes ? json_count(passes) : json_null());
    json_put(object, "failed_passes", map->has_passes ? json_count(failed) : json_null());
    json_put(object, "rate", json_finite(passes ? (double)failed / (double)passes : NAN));
    json_put(object, "rate_low", json_finite(spot->rate.low));
    json_put(object, "rate_high", json_finite(spot->rate.high));
}

static void put_kinds(json_t *object, const Spot *spot)
{
    size_t counts[STILLNESS_COUNT];
    json_t *kinds = json_object();
    json_put(object, "kind", json_text(kind_name(count_kinds(spot, counts))));
    for (Stillness kind = STILL_NO; kind < STILLNESS_COUNT; kind++) {
        if (counts[kind])
            json_put(kinds, kind_name(kind), json_count(counts[kind]));
    }
    json_put(object, "kinds", kinds);
}

static json_t *spot_json(const MapSpots *map, const Spot *spot)
{
    json_t *object = json_object();
    json_put(object, "id", json_text(spot->id));
    json_put(object, "rank", json_count(spot->rank));
    json_put_position(object, spot->position);
    json_put(object, "episodes", json_count(spot->episodes));
    json_put(object, "silent", json_count(spot->silent));
    json_put(object, "events", json_count(spot->events));
    json_put(object, "matches", json_count(spot->matches));
    json_put(object, "seconds", json_finite(spot->seconds));
    put_passes(object, map, spot);
    put_kinds(object, spot);
    put_place(object, &spot->place, &map->frame);
    char *go = place_go_line(spot->position, &map->frame);
    json_put(object, "go", json_text(go));
    free(go);
    if (map->arms.arm_count == ARM_COUNT)
        spot_change_put_json(object, map, spot);
    json_put(object, "cause", spot->cause ? finding_json(spot->cause, spot->mesh) : json_null());
    json_put(object, "mesh", json_text(spot->mesh ? spot->mesh->path : NULL));
    json_put(object, "may_patrol", json_boolean(spot->may_patrol));
    json_put(object, "examples", examples_json(spot));
    return object;
}

json_t *spots_json(const Hotspots *hotspots, const Dataset *dataset)
{
    json_t *maps = json_array();
    ARRAY_EACH(const MapSpots, map, hotspots->maps) {
        json_t *object = json_object(), *spots = json_array();
        ARRAY_EACH(const Spot *const, spot, map->shown)
            json_add(spots, spot_json(map, *spot));
        json_put(object, "map", json_text(map->map));
        json_put(object, "mesh", json_text(map->mesh ? map->mesh->path : NULL));
        json_put(
            object, "matches",
            json_count(map->arms.matches[ARM_BASE].count + map->arms.matches[ARM_CHANGE].count));
        json_put(object, "episodes", json_count(map->episodes.count));
        json_put(object, "spot_count", json_count(map->spots.count));
        json_put(object, "spots", spots);
        json_add(maps, object);
    }
    waits_put_json(maps, dataset, hotspots);
    return maps;
}

void spots_put_findings(json_t *maps, const Hotspots *hotspots)
{
    for (size_t i = 0; i < hotspots->maps.count; i++) {
        const MapSpots *map = &hotspots->maps.items[i];
        const CheckResult *checked = map_spots_checked(map, map->mesh);
        if (!checked)
            continue;
        CheckList list = check_list(checked, NULL);
        json_put(json_array_get(maps, i), "findings", findings_json(&list, MOST_FINDINGS));
        check_list_free(&list);
    }
}

Table spots_csv(const Result *result, const Hotspots *hotspots)
{
    // Scripts may count columns, so later ones go at the end.
    Strings columns = {0};
    strings_split(&columns,
                  "map rank id x y z episodes silent events matches seconds areas mesh_distance go",
                  ' ');
    if (hotspots->arm_count == ARM_COUNT)
        strings_split(&columns, "base change verdict lead status p still_visited", ' ');
    strings_split(&columns, "passes failed_passes rate rate_low rate_high kind", ' ');
    ARRAY_PUSH(columns, NULL);
    json_t *maps = json_object_get(result->json, "maps"), *rows = json_array(), *map, *spot;
    size_t i, j;
    json_array_foreach(maps, i, map) {
        json_array_foreach(json_object_get(map, "spots"), j, spot) {
            json_t *row = json_copy(spot);
            json_object_set(row, "map", json_object_get(map, "map"));
            json_add(rows, row);
        }
    }
    Table table = table_from_json(rows, (const char *const *)columns.items);
    strings_free(&columns);
    json_decref(rows);
    return table;
}

void spots_report(Result *result, const Hotspots *hotspots, const Dataset *dataset)
{
    Text text = {0};
    ARRAY_EACH(const MapSpots, map, hotspots->maps) {
        write_map_summary(&text, map);
        document_take(&result->document, BLOCK_SUBHEADING, &text);
        spots_add_table(&result->document, map, SIZE_MAX);
        waits_add_table(&result->document, dataset, map->map);
    }
    write_sources(&text, dataset);
    text_add(&text, ".");
    document_take(&result->document, BLOCK_PARAGRAPH, &text);
    sources_add_left_out(&result->document, dataset);
    spots_add_method(&result->document, hotspots, dataset);

    sources_put_json(result->json, dataset);
    json_put(result->json, "maps", spots_json(hotspots, dataset));
}
