// The kinds of value that a scene's keys hold.
#include "core/number.h"
#include "ingest/maps/map_input.h"
#include "ingest/maps/scene/parts.h"
#include "navref/box_tree.h"
#include "navref/mesh/rectangle.h"

enum { MOST_NUMBERS = 9 };

const SceneWord SCENE_SIDES[] = {
    {"-y", NAV_NORTH}, {"+x", NAV_EAST}, {"+y", NAV_SOUTH}, {"-x", NAV_WEST}, {0}};

const char *const SCENE_TOP_KEYS[NAV_TOP_COUNT] = {"ahead", "left", "right", "behind"};

static bool parse_coordinates(Slice text, float *values, size_t count)
{
    double parsed[MOST_NUMBERS];
    if (!number_parse_list(slice_trim(text), parsed, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!coordinate_fits(parsed[i]))
            return false;
        values[i] = (float)parsed[i];
    }
    return true;
}

bool scene_numbers(const IniSection *section, const IniEntry *entry, float *values, size_t count,
                   Error *error)
{
    return parse_coordinates(slice_of(entry->value), values, count) ||
           FAIL_AT(error, section->path, entry->line,
                   "'%s' holds '%.60s'" HINT "give %zu number%s within %d of 0, written like "
                   "-207.5, with no unit",
                   entry->key, entry->value, count, plural(count), FARTHEST_COORDINATE);
}

// "1...5" could be read two ways, so it is read in neither.
static bool parse_range(const char *text, float *low, float *high)
{
    const char *dots = strstr(text, "..");
    return dots && dots[2] != '.' &&
           parse_coordinates((Slice){text, (size_t)(dots - text)}, low, 1) &&
           parse_coordinates(slice_of(dots + 2), high, 1) && *low <= *high;
}

bool scene_ranges(const IniSection *section, const IniEntry *entry, float *lows, float *highs,
                  size_t count, Error *error)
{
    static const char *const examples[] = {"0..170", "0..300, -100..100",
                                           "0..300, -100..100, -16..0"};
    Strings ranges = {0};
    strings_split(&ranges, entry->value, ',');
    bool ok = ranges.count == count;
    for (size_t i = 0; ok && i < count; i++)
        ok = parse_range(ranges.items[i], &lows[i], &highs[i]);
    strings_free(&ranges);
    return ok || FAIL_AT(error, section->path, entry->line,
                         "'%s' holds '%.60s'" HINT "give %zu range%s from low to high, within %d "
                         "of 0, like %s",
                         entry->key, entry->value, count, plural(count), FARTHEST_COORDINATE,
                         examples[count - 1]);
}

bool scene_word(const IniSection *section, const IniEntry *entry, Slice text,
                const SceneWord *words, uint32_t *value, Error *error)
{
    for (const SceneWord *known = words; known->word; known++) {
        if (slice_is_any_case(text, known->word)) {
            *value = known->value;
            return true;
        }
    }
    Text choices = {0};
    for (const SceneWord *known = words; known->word; known++)
        text_add_item(&choices, ", ", known->word);
    error_set_at(error, section->path, entry->line, "'%s' holds '%.60s'" HINT "choose from: %s",
                 entry->key, entry->value, text_string(&choices));
    text_free(&choices);
    return false;
}

bool scene_flags(const IniSection *section, const IniEntry *entry, const SceneWord *words,
                 uint32_t *flags, Error *error)
{
    for (Slice rest = slice_of(entry->value); rest.length;) {
        uint32_t flag;
        if (!scene_word(section, entry, slice_trim(slice_cut(&rest, ',')), words, &flag, error))
            return false;
        *flags |= flag;
    }
    return true;
}

bool scene_number(const IniSection *section, const char *key, float least, float most, float *value,
                  Error *error)
{
    const IniEntry *entry = ini_find(section, key);
    if (!entry)
        return true;
    return scene_numbers(section, entry, value, 1, error) &&
           ((*value >= least && *value <= most) ||
            FAIL_AT(error, section->path, entry->line,
                    "%s is %g, which is out of range" HINT "give a number from %g to %g", key,
                    *value, least, most));
}

bool scene_point(const Frame *frame, const IniSection *section, const IniEntry *entry,
                 const float *values, NavVec *point, Error *error)
{
    *point = frame_in(frame, (NavVec){values[0], values[1], values[2]});
    return position_fits(*point) ||
           FAIL_AT(error, section->path, entry->line,
                   "'%s' reaches too far" HINT "stay within %g %s of 0", entry->key,
                   frame_length_out(frame, FARTHEST_COORDINATE), frame_unit(frame));
}

bool scene_points(const Frame *frame, const IniSection *section, const IniEntry *entry,
                  NavVec *points, size_t count, Error *error)
{
    float values[MOST_NUMBERS];
    bool ok = scene_numbers(section, entry, values, 3 * count, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = scene_point(frame, section, entry, values + 3 * i, &points[i], error);
    return ok;
}

bool scene_position(const Frame *frame, const IniSection *section, const char *key,
                    NavVec *position, Error *error)
{
    const IniEntry *entry = ini_need(section, key, "-2, 0, 256", error);
    return entry && scene_points(frame, section, entry, position, 1, error);
}

bool scene_box(const Frame *frame, const IniSection *section, const char *key, NavBox *box,
               Error *error)
{
    const IniEntry *entry = ini_need(section, key, "0..300, -100..100, -16..0", error);
    float low[3], high[3];
    NavVec corners[2];
    if (!entry || !scene_ranges(section, entry, low, high, 3, error) ||
        !scene_point(frame, section, entry, low, &corners[0], error) ||
        !scene_point(frame, section, entry, high, &corners[1], error))
        return false;
    *box = nav_box_around(corners, 2);
    return true;
}

// A quarter turn must leave a box square to the axes.
static float exact_near_zero(double value)
{
    return fabs(value) < 1e-9 ? 0 : (float)value;
}

bool scene_turn(const Frame *frame, const IniSection *section, SceneTurn *turn, Error *error)
{
    const IniEntry *angle = ini_find(section, "turn"), *pivot = ini_find(section, "pivot");
    if (pivot && !ini_need(section, "turn", "60", error))
        return false;
    float degrees = 0, about[2] = {0};
    if ((angle && !scene_numbers(section, angle, &degrees, 1, error)) ||
        (pivot && !scene_numbers(section, pivot, about, 2, error)))
        return false;
    NavVec game = frame->y_up ? (NavVec){about[0], 0, about[1]} : (NavVec){about[0], about[1], 0};
    *turn = (SceneTurn){frame_in(frame, game), exact_near_zero(cos(degrees * RADIANS_PER_DEGREE)),
                        exact_near_zero(sin(degrees * RADIANS_PER_DEGREE))};
    return true;
}

NavVec scene_turned_direction(const SceneTurn *turn, NavVec direction)
{
    return (NavVec){direction.x * turn->cosine - direction.y * turn->sine,
                    direction.x * turn->sine + direction.y * turn->cosine, direction.z};
}

NavVec scene_turned_point(const SceneTurn *turn, NavVec point)
{
    return nav_add(turn->pivot, scene_turned_direction(turn, nav_sub(point, turn->pivot)));
}
