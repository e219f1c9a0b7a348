#include "study/spots/watched.h"

#include "core/number.h"
#include "core/scan.h"
#include "core/suggest.h"

const char *const WATCH_CONFIG_KINDS[] = {"watch", NULL};

static const float HALF_HEIGHT = 64; // u: more than a peak's, since a typed height is a rough one

bool watched_is_on(const WatchedSpot *spot, const char *map)
{
    return !spot->map.length || slice_is_any_case(spot->map, map);
}

bool spot_id_parse(const char *id, Slice *map, NavVec *position)
{
    const char *at = strrchr(id, '@');
    double numbers[3];
    *map = slice_trim((Slice){id, at ? (size_t)(at - id) : 0});
    return number_parse_list(slice_of(at ? at + 1 : id), numbers, 3) &&
           position_from_axes(numbers, position);
}

static bool add(WatchedSpots *watched, Slice name, const char *id, const char *origin, bool typed,
                Error *error)
{
    WatchedSpot spot = {name, .typed = typed};
    if (!spot_id_parse(id, &spot.map, &spot.position))
        return FAIL(error,
                    "%s: '%.80s' is not a spot's id, or a name under [watch] in snag.ini" HINT
                    "write MAP@X,Y,Z, as 'snag hotspots' prints it",
                    origin, id);
    if (watched->count == MOST_WATCHED)
        return FAIL(error,
                    "%s: over %d spots are watched" HINT
                    "watch those that the change set out to fix",
                    origin, MOST_WATCHED);
    watched->items[watched->count++] = spot;
    return true;
}

static bool add_entries(WatchedSpots *watched, const Ini *config, const char *only, Error *error)
{
    bool ok = true;
    ARRAY_EACH(const IniSection, section, config->sections) {
        if (strcmp(section->kind, WATCH_CONFIG_KINDS[0]) != 0)
            continue;
        ARRAY_EACH(const IniEntry, entry, section->entries) {
            char *origin = ini_origin(section, entry);
            if (!only || slice_is_any_case(slice_of(only), entry->key))
                ok = ok && add(watched, slice_of(entry->key), entry->value, origin, only, error);
            free(origin);
        }
    }
    return ok;
}

bool watched_read(WatchedSpots *watched, const Ini *config, Error *error)
{
    return add_entries(watched, config, NULL, error);
}

bool watched_add(WatchedSpots *watched, const char *text, const char *origin, bool typed,
                 const Ini *config, Error *error)
{
    size_t before = watched->count;
    if (!add_entries(watched, config, text, error))
        return false;
    if (watched->count > before)
        return true;
    const char *equals = strchr(text, '='), *id = equals ? equals + 1 : text;
    Slice name = slice_trim((Slice){text, equals ? (size_t)(equals - text) : 0});
    return add(watched, name.length ? name : slice_trim(slice_of(id)), id, origin, typed, error);
}

static bool check_map(const WatchedSpot *spot, const Strings *maps, Error *error)
{
    if (!spot->map.length)
        return maps->count == 1 ||
               FAIL(error,
                    "--watch: '%.*s' names no map, and the logs have several" HINT
                    "write MAP@X,Y,Z, as 'snag hotspots' prints it",
                    QUOTED(spot->name));
    char *typed = mem_substring(spot->map.start, spot->map.length);
    Suggestion suggestion = {.typed = typed};
    bool fine = !spot->typed; // one snag.ini serves runs on any maps
    ARRAY_EACH(char *const, map, *maps) {
        fine |= watched_is_on(spot, *map);
        suggest_offer(&suggestion, *map);
    }
    if (!fine)
        error_set(error, "--watch: no match that is measured is on '%.80s'" HINT "%s", typed,
                  suggest_advice(&suggestion));
    suggest_free(&suggestion);
    free(typed);
    return fine;
}

bool watched_check_maps(const WatchedSpots *watched, const Arms *arms, Error *error)
{
    Strings maps = arms_fact_values(arms, "map");
    bool ok = true;
    // Crashes can take a map out of the arms, and they are the news then.
    for (size_t i = 0; ok && arms->survival == SURVIVAL_EVEN && i < watched->count; i++)
        ok = check_map(&watched->items[i], &maps, error);
    strings_free(&maps);
    return ok;
}

void watched_claim(const WatchedSpots *watched, const char *map, const Frame *frame,
                   const NavVec *points, size_t count, uint32_t *labels, Peaks *peaks)
{
    size_t first = peaks->count;
    ARRAY_EACH(const WatchedSpot, spot, *watched) {
        NavVec center = frame_in(frame, spot->position);
        for (size_t i = 0; watched_is_on(spot, map) && i < count; i++) {
            NavVec point = points[i];
            bool within = hypotf(point.x - center.x, point.y - center.y) <= PEAK_RADIUS &&
                          fabsf(point.z - center.z) <= HALF_HEIGHT;
            if (within && (labels[i] < first || nav_distance(point, center) <
                                                    nav_distance(point, peaks->items[labels[i]])))
                labels[i] = (uint32_t)peaks->count;
        }
        ARRAY_PUSH(*peaks, center);
    }
}
