#include "report/spots/waits.h"

#include "stats/peaks.h"

enum { MOST_ROWS = 5 };

static const struct {
    const char *name, *words;
} REASONS[WAIT_REASON_COUNT] = {
    [WAIT_NEVER_MOVES] = {"never_moves", "a bot that never moves"},
    [WAIT_PATROLS] = {"patrols", "a bot that walks one beat all its life"},
    [WAIT_STANDS_OFTEN] = {"stands_often", "bots that stand for most of their life"},
    [WAIT_SHORT_STOPS] = {"short_stops", "short stops, everywhere alike"},
};

static char *wait_id(const Wait *wait)
{
    char *coordinates = place_coordinates(wait->position, &wait->frame, ",");
    char *id = mem_format("%s@%s", wait->map, coordinates);
    free(coordinates);
    return id;
}

// For [exclude]. A map whose name a filter could misread is not named.
static char *exclusion_line(const Wait *wait)
{
    Text line = {0};
    text_add(&line, "where = event == silent");
    bool is_plain = true;
    for (const char *byte = wait->map; *byte; byte++)
        is_plain = is_plain && *byte > ' ' && *byte <= '~' && !strchr("\"'\\", *byte);
    if (is_plain)
        text_format(&line, " and map == \"%s\"", wait->map);
    if (wait->reason == WAIT_SHORT_STOPS) {
        text_format(&line, " and lasting <= %.0f", ceil(wait->longest));
    } else {
        char *coordinates = place_coordinates(wait->position, &wait->frame, ", ");
        text_format(&line, " and in sphere(%s, %.3g)", coordinates,
                    frame_length_out(&wait->frame, PEAK_RADIUS));
        free(coordinates);
    }
    return text_take(&line);
}

static void add_row(Table *table, const Wait *wait)
{
    char *id = wait_id(wait), *line = exclusion_line(wait);
    if (wait->places > 1)
        table_cell(table, "%zu places", wait->places);
    else
        table_cell(table, "%s", id);
    table_cell(table, "%s", REASONS[wait->reason].words);
    table_cell(table, "%zu", wait->episodes);
    table_cell(table, "%.0f", wait->seconds);
    table_cell(table, "%s", line);
    free(line);
    free(id);
}

void waits_add_table(Document *document, const Dataset *dataset, const char *map)
{
    Table table = TABLE({"wait", CELL_CODE}, {"why", CELL_TEXT}, {"stops", CELL_NUMBER},
                        {"seconds", CELL_NUMBER}, {"for [exclude] in snag.ini", CELL_CODE});
    size_t rows = 0, stops = 0;
    double seconds = 0;
    ARRAY_EACH(const Wait, wait, dataset->waits) {
        if (strcmp(wait->map, map) != 0)
            continue;
        if (rows++ < MOST_ROWS)
            add_row(&table, wait);
        stops += wait->episodes;
        seconds += wait->seconds;
    }
    if (rows) {
        document_add(document, BLOCK_PARAGRAPH,
                     "Left out of the spots and the stuck metrics: %zu stop%s (%.0f s) in which "
                     "bots seem to wait on purpose. If they are stuck, put 'waits = no' under "
                     "[exclude] in snag.ini.",
                     stops, plural(stops), seconds);
        document_table(document, &table);
    }
    if (rows > MOST_ROWS)
        document_add(document, BLOCK_PARAGRAPH, "--format json lists the other %zu.",
                     rows - MOST_ROWS);
    table_free(&table);
}

static json_t *wait_json(const Wait *wait)
{
    json_t *object = json_object();
    char *id = wait_id(wait), *line = exclusion_line(wait);
    json_put(object, "id", json_text(id));
    json_put_position(object, wait->position);
    json_put(object, "reason", json_text(REASONS[wait->reason].name));
    json_put(object, "places", json_count(wait->places));
    json_put(object, "episodes", json_count(wait->episodes));
    json_put(object, "seconds", json_finite(wait->seconds));
    json_put(object, "exclude", json_text(line));
    free(line);
    free(id);
    return object;
}

void waits_put_json(json_t *maps, const Dataset *dataset, const Hotspots *hotspots)
{
    for (size_t i = 0; i < hotspots->maps.count; i++) {
        json_t *waits = json_array();
        ARRAY_EACH(const Wait, wait, dataset->waits) {
            if (strcmp(wait->map, hotspots->maps.items[i].map) == 0)
                json_add(waits, wait_json(wait));
        }
        json_put(json_array_get(maps, i), "waits", waits);
    }
}
