#include "report/spots/changes.h"

#include "report/render/numbers.h"

const char *spot_change_words(const Spot *spot)
{
    static const char *const words[] = {
        [SPOT_UNCOMPARED] = "",
        [SPOT_WITHHELD] = "withheld",
        [SPOT_STILL_THERE] = "still there",
        [SPOT_TOO_RARE] = "too rare to tell",
        [SPOT_LEAD_DOWN] = "lead: fewer",
        [SPOT_LEAD_UP] = "lead: more",
        [SPOT_MIXED] = "mixed",
        [SPOT_LESS_TRAFFIC] = "less traffic",
        [SPOT_BETTER] = "better",
        [SPOT_WORSE] = "worse",
        [SPOT_GONE] = "gone",
        [SPOT_NEW] = "new",
    };
    return words[spot->change];
}

void spot_change_add_columns(Table *table)
{
    table_column(table, "per match", CELL_TEXT);
    table_column(table, "change", CELL_TEXT);
}

static double episodes_a_match(const MapSpots *map, const Spot *spot, Arm arm)
{
    return (double)spot->episodes_in[arm] / (double)map->arms.matches[arm].count;
}

static double seconds_a_match(const MapSpots *map, const Spot *spot, Arm arm)
{
    return spot->seconds_in[arm] / (double)map->arms.matches[arm].count;
}

static void write_means(Text *out, const MapSpots *map, const Spot *spot,
                        double (*mean)(const MapSpots *, const Spot *, Arm))
{
    write_mean(out, mean(map, spot, ARM_BASE));
    text_add(out, " -> ");
    write_mean(out, mean(map, spot, ARM_CHANGE));
}

static void write_change(Text *out, const Spot *spot)
{
    text_add(out, spot_change_words(spot));
    if (spot->detail)
        text_format(out, "%s%s",
                    spot->unvisited      ? ", but "
                    : spot_is_lead(spot) ? ", "
                                         : ": ",
                    spot->detail);
}

void spot_change_add_cells(Table *table, const MapSpots *map, const Spot *spot)
{
    Text cell = {0};
    write_means(&cell, map, spot, episodes_a_match);
    table_cell_take(table, &cell);
    write_change(&cell, spot);
    text_add(&cell, spot_is_watched(spot) ? " (watched)" : "");
    table_cell_take(table, &cell);
}

void write_spot_change_method(Text *out, const Hotspots *hotspots, const Dataset *dataset)
{
    double alpha = hotspots->options.alpha;
    text_format(
        out,
        " Spots are found on both arms together. 'Per match' gives a spot's episodes, %s -> "
        "%s. A spot has changed when its episodes or its lost time differ by more than chance "
        "would give. "
        "With no real change, the risk of calling any spot changed is at most %.3g %%",
        dataset->labels[ARM_BASE], dataset->labels[ARM_CHANGE], 100 * alpha);
    if (arms_alpha(&dataset->arms, alpha) < alpha)
        text_add(out, ", which is strict because the run could stop early");
    text_add(out, ". A lead nearly passes that test, and is worth more matches.");
}

void spot_change_put_json(json_t *object, const MapSpots *map, const Spot *spot)
{
    json_put(object, "base", json_finite(episodes_a_match(map, spot, ARM_BASE)));
    json_put(object, "change", json_finite(episodes_a_match(map, spot, ARM_CHANGE)));
    json_put(object, "base_episodes", json_count(spot->episodes_in[ARM_BASE]));
    json_put(object, "change_episodes", json_count(spot->episodes_in[ARM_CHANGE]));
    json_put(object, "base_seconds", json_finite(spot->seconds_in[ARM_BASE]));
    json_put(object, "change_seconds", json_finite(spot->seconds_in[ARM_CHANGE]));
    json_put(object, "verdict", json_text(VERDICT_NAMES[spot->verdict]));
    json_put(object, "lead", json_boolean(spot_is_lead(spot)));
    json_put(object, "status", json_text(spot_change_words(spot)));
    json_put(object, "detail", json_text(spot->detail));
    json_put(object, "watched", json_boolean(spot_is_watched(spot)));
    json_put(object, "p", json_finite(spot->p));
    json_put(object, "still_visited",
             isnan(spot->visit_seconds[ARM_CHANGE]) ? json_null() : json_boolean(!spot->unvisited));
}

// NULL when no bot was stuck there.
static const Spot *find_watched(const MapSpots *map, const WatchedSpot *watched)
{
    ARRAY_EACH(const Spot *const, spot, map->shown) {
        if ((*spot)->watched.name.start == watched->name.start)
            return *spot;
    }
    return NULL;
}

static void add_watched(Document *document, const MapSpots *map, const WatchedSpot *watched)
{
    const Spot *spot = find_watched(map, watched);
    Text item = {0};
    text_add(&item, "Watched, ");
    text_add_slice(&item, watched->name);
    text_add(&item, ": ");
    if (!spot) {
        text_add(&item, "no match has an episode there");
    } else if (map->arms.arm_count == 1) {
        text_format(&item, "%zu episode%s", spot->episodes, plural(spot->episodes));
    } else {
        write_change(&item, spot);
        text_add(&item, " (");
        write_means(&item, map, spot, episodes_a_match);
        text_add(&item, " episodes and ");
        write_means(&item, map, spot, seconds_a_match);
        text_add(&item, isnan(spot->p) ? " s per match" : " s per match, ");
        if (!isnan(spot->p))
            write_p(&item, spot->p);
        text_add(&item, ")");
    }
    text_add(&item, ".");
    document_take(document, BLOCK_ITEM, &item);
}

void watched_add_items(Document *document, const Hotspots *hotspots)
{
    ARRAY_EACH(const MapSpots, map, hotspots->maps) {
        ARRAY_EACH(const WatchedSpot, watched, hotspots->options.watched) {
            if (watched_is_on(watched, map->map))
                add_watched(document, map, watched);
        }
    }
}

static json_t *watched_json(const MapSpots *map, const WatchedSpot *watched)
{
    const Spot *spot = find_watched(map, watched);
    json_t *object = json_object();
    char *name = mem_substring(watched->name.start, watched->name.length);
    json_put(object, "name", json_text(name));
    free(name);
    json_put(object, "id", json_text(spot ? spot->id : NULL));
    json_put(object, "episodes", json_count(spot ? spot->episodes : 0));
    if (spot && map->arms.arm_count == ARM_COUNT)
        spot_change_put_json(object, map, spot);
    return object;
}

void watched_put_json(json_t *object, const Hotspots *hotspots)
{
    json_t *list = json_array();
    ARRAY_EACH(const MapSpots, map, hotspots->maps) {
        ARRAY_EACH(const WatchedSpot, watched, hotspots->options.watched) {
            if (watched_is_on(watched, map->map))
                json_add(list, watched_json(map, watched));
        }
    }
    json_put(object, "watched", list);
}
