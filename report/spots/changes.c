#include "report/spots/changes.h"

#include "report/render/numbers.h"

const char *spot_change_words(const Spot *spot)
{
    static const char *const words[] = {
        [SPOT_UNCOMPARED] = "",
        [SPOT_STILL_THERE] = "still there",
        [SPOT_TOO_RARE] = "too rare to tell",
        [SPOT_LEAD_DOWN] = "lead: fewer",
        [SPOT_LEAD_UP] = "lead: more",
        [SPOT_BETTER] = "better",
        [SPOT_WORSE] = "worse",
        [SPOT_GONE] = "gone",
        [SPOT_NEW] = "new",
    };
    return words[spot->change];
}

void spot_change_add_columns(Table *table)
{
    table_column(table, "a match", CELL_TEXT);
    table_column(table, "change", CELL_TEXT);
}

static double episodes_a_match(const MapSpots *map, const Spot *spot, Arm arm)
{
    return (double)spot->episodes_in[arm] / (double)map->arms.matches[arm].count;
}

void spot_change_add_cells(Table *table, const MapSpots *map, const Spot *spot)
{
    Text cell = {0};
    write_mean(&cell, episodes_a_match(map, spot, ARM_BASE));
    text_add(&cell, " -> ");
    write_mean(&cell, episodes_a_match(map, spot, ARM_CHANGE));
    table_cell_take(table, &cell);
    text_add(&cell, spot_change_words(spot));
    bool vanished = !spot->episodes_in[ARM_CHANGE] &&
                    (spot->change == SPOT_GONE || spot->change == SPOT_LEAD_DOWN);
    if (vanished && !isnan(spot->visit_seconds[ARM_BASE] + spot->visit_seconds[ARM_CHANGE]))
        text_add(&cell, spot->unvisited             ? ", but no longer visited"
                        : spot->change == SPOT_GONE ? ": fixed, bots still pass"
                                                    : ", bots still pass");
    table_cell_take(table, &cell);
}

void write_spot_change_method(Text *out, const Hotspots *hotspots, const Dataset *dataset)
{
    text_format(out,
                " Spots are found on both arms together, and 'a match' is episodes in %s -> "
                "%s. New, gone, worse and better pass a permutation test over all spots at ",
                dataset->labels[ARM_BASE], dataset->labels[ARM_CHANGE]);
    write_confidence(out, hotspots->options.alpha);
    text_add(out, "; a lead does not, and is worth more matches.");
}

void spot_change_put_json(json_t *object, const MapSpots *map, const Spot *spot)
{
    json_put(object, "base", json_finite(episodes_a_match(map, spot, ARM_BASE)));
    json_put(object, "change", json_finite(episodes_a_match(map, spot, ARM_CHANGE)));
    json_put(object, "base_episodes", json_count(spot->episodes_in[ARM_BASE]));
    json_put(object, "change_episodes", json_count(spot->episodes_in[ARM_CHANGE]));
    json_put(object, "verdict", json_text(VERDICT_NAMES[spot->verdict]));
    json_put(object, "lead", json_boolean(spot_is_lead(spot)));
    json_put(object, "status", json_text(spot_change_words(spot)));
    json_put(object, "p", json_finite(spot->p));
    json_put(object, "still_visited",
             isnan(spot->visit_seconds[ARM_CHANGE]) ? json_null() : json_boolean(!spot->unvisited));
}
