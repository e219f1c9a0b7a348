// A scene's [area], [links] and [ladder] sections.
#include "core/number.h"
#include "core/scan.h"
#include "core/suggest.h"
#include "ingest/maps/scene/parts.h"
#include "ingest/maps/source/attributes.h"
#include "navref/mesh/rectangle.h"

#include <stdio.h>

static const float USUAL_LADDER_WIDTH = 32; // u

static const Frame INNER = {0}; // the only one that these sections come in

// 0 when the name is not a plain whole number.
static uint32_t id_in(Slice name)
{
    double number;
    Slice digits = scan_digits(&name);
    return !name.length && !scan_begins(digits, "0") && number_parse(digits, &number) &&
                   number < UINT32_MAX
               ? (uint32_t)number
               : 0;
}

// A name that is a number is the id. The others count up from 1, around those.
static uint32_t choose_id(const Names *names, const char *name, uint32_t *last_counted)
{
    uint32_t id = id_in(slice_of(name));
    if (id)
        return id;
    char digits[16];
    do
        snprintf(digits, sizeof digits, "%u", ++*last_counted);
    while (names_find(names, slice_of(digits)) != NO_NAME);
    return *last_counted;
}

bool scene_find_area(const Scene *scene, Slice name, size_t line, uint32_t *area, Error *error)
{
    const Names *names = &scene->area_names;
    bool by_id = !names_count(names) && scene->mesh.mesh;
    *area = names_find(names, name);
    if (by_id && (id_in(name) || slice_is(name, "0")))
        *area = nav_mesh_find_area(scene->mesh.mesh, id_in(name));
    if (*area != NAV_NONE)
        return true;
    char *typed = mem_substring(name.start, name.length);
    Suggestion suggestion = {.typed = typed};
    for (uint32_t i = 0; i < names_count(names); i++)
        suggest_offer(&suggestion, names_text(names, i));
    error_set_at(error, scene->ini.path, line, "there is no area '%.60s'" HINT "%s", typed,
                 by_id                ? "give the id of an area in the mesh file"
                 : names_count(names) ? suggest_advice(&suggestion)
                                      : "add an [area NAME] section");
    suggest_free(&suggestion);
    free(typed);
    return false;
}

static bool gather_names(const Ini *ini, const char *kind, Names *names, Error *error)
{
    ARRAY_EACH(const IniSection, section, ini->sections) {
        if (!section_is(section, kind))
            continue;
        if (!*section->name || strpbrk(section->name, "<>=,"))
            return FAIL_AT(error, ini->path, section->line,
                           "this %s needs a name without < > = or a comma" HINT
                           "write it like [%s roof]",
                           kind, kind);
        uint32_t count = names_count(names);
        if (names_intern(names, slice_of(section->name)) != count)
            return FAIL_AT(error, ini->path, section->line,
                           "[%s %.60s] is here twice" HINT "rename one of the two", kind,
                           section->name);
    }
    return true;
}

static bool read_slope(const IniSection *section, const IniEntry *z, float heights[4], Error *error)
{
    const IniEntry *rise = ini_need(section, "rise", "+x", error);
    float low, high;
    uint32_t side;
    if (!rise || !scene_ranges(section, z, &low, &high, 1, error) ||
        !scene_word(section, rise, slice_of(rise->value), SCENE_SIDES, &side, error))
        return false;
    // Side n runs from corner n to the next.
    for (uint32_t corner = 0; corner < NAV_RECTANGLE_CORNERS; corner++)
        heights[corner] = corner == side || corner == (side + 1) % 4 ? high : low;
    return true;
}

static bool read_heights(const IniSection *section, float heights[4], Error *error)
{
    const IniEntry *z = ini_need(section, "z", "256", error);
    if (!z)
        return false;
    if (strstr(z->value, "..") || ini_find(section, "rise"))
        return read_slope(section, z, heights, error);
    if (strchr(z->value, ',') != strrchr(z->value, ','))
        return scene_numbers(section, z, heights, NAV_RECTANGLE_CORNERS, error);
    if (!scene_numbers(section, z, heights, 1, error))
        return false;
    heights[1] = heights[2] = heights[3] = heights[0];
    return true;
}

static bool read_area(const IniSection *section, uint32_t id, NavMeshBuilder *builder, Error *error)
{
    if (!ini_check_keys(section, (const char *const[]){"span", "z", "rise", "flags", NULL}, error))
        return false;
    const IniEntry *span = ini_need(section, "span", "0..300, -100..100", error);
    const IniEntry *flags = ini_find(section, "flags");
    float low[2], high[2], heights[NAV_RECTANGLE_CORNERS];
    uint32_t attributes = 0;
    SceneWord flag_words[NAMED_ATTRIBUTES + 1] = {0};
    for (unsigned bit = 0; bit < NAMED_ATTRIBUTES; bit++)
        flag_words[bit] = (SceneWord){ATTRIBUTE_NAMES[bit], 1U << bit};
    if (!span || !scene_ranges(section, span, low, high, 2, error) ||
        !read_heights(section, heights, error) ||
        (flags && !scene_flags(section, flags, flag_words, &attributes, error)))
        return false;
    nav_mesh_add_rectangle(builder, id, (NavBox){{low[0], low[1], 0}, {high[0], high[1], 0}},
                           heights, attributes);
    return true;
}

// "a > b = c", and after a comma the side by which each leaves.
static bool read_chain(const Scene *scene, const IniSection *section, const IniEntry *entry,
                       NavMeshBuilder *builder, Error *error)
{
    const char *at = entry->value, *comma = strchr(at, ',');
    uint32_t side = NAV_NO_SIDE, from = NAV_NONE, to;
    if (comma &&
        !scene_word(section, entry, slice_trim(slice_of(comma + 1)), SCENE_SIDES, &side, error))
        return false;
    if (strcspn(at, ">=") >= strcspn(at, ","))
        return FAIL_AT(error, section->path, entry->line,
                       "'%.60s' joins nothing" HINT "write a > b for one way, or a = b for both",
                       at);
    for (char sign = 0;; sign = *at++, from = to) {
        Slice name = {at, strcspn(at, ">=,")};
        if (!scene_find_area(scene, slice_trim(name), entry->line, &to, error))
            return false;
        if (sign)
            nav_mesh_join(builder, from, to, side);
        if (sign == '=')
            nav_mesh_join(builder, to, from, side == NAV_NO_SIDE ? side : (side + 2) % 4);
        at += name.length;
        if (!*at || at == comma)
            return true;
    }
}

static bool read_links(const Scene *scene, const IniSection *section, NavMeshBuilder *builder,
                       Error *error)
{
    if (!ini_check_keys(section, (const char *const[]){"link+", NULL}, error))
        return false;
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        if (!read_chain(scene, section, entry, builder, error))
            return false;
    }
    return true;
}

static bool read_ladder_shape(const IniSection *section, NavLadder *ladder, Error *error)
{
    const IniEntry *normal = ini_need(section, "normal", "-x", error);
    const IniEntry *width = ini_find(section, "width");
    SceneTurn turn;
    uint32_t side;
    ladder->width = USUAL_LADDER_WIDTH;
    if (!normal ||
        !scene_word(section, normal, slice_of(normal->value), SCENE_SIDES, &side, error) ||
        !scene_position(&INNER, section, "bottom", &ladder->bottom, error) ||
        !scene_position(&INNER, section, "top", &ladder->top, error) ||
        (width && !scene_numbers(section, width, &ladder->width, 1, error)) ||
        !scene_turn(&INNER, section, &turn, error))
        return false;
    if (ladder->top.z < ladder->bottom.z || ladder->width < 0)
        return FAIL_AT(error, section->path, section->line,
                       "this ladder is upside down, or its width is below 0" HINT
                       "check its 'bottom', 'top' and 'width'");
    ladder->length = nav_distance(ladder->bottom, ladder->top);
    ladder->normal = scene_turned_direction(&turn, nav_side_direction(side));
    ladder->bottom = scene_turned_point(&turn, ladder->bottom);
    ladder->top = scene_turned_point(&turn, ladder->top);
    return true;
}

static bool read_slot(const Scene *scene, const IniSection *section, const char *key,
                      uint32_t *area, Error *error)
{
    const IniEntry *entry = ini_find(section, key);
    *area = NAV_NONE;
    return !entry || scene_find_area(scene, slice_of(entry->value), entry->line, area, error);
}

// The areas that `entry` names list the ladder; without it, those in the slots of that end do.
static bool list_ladder(const Scene *scene, const IniEntry *entry, const uint32_t *slots,
                        NavLadderListing listing, NavMeshBuilder *builder, Error *error)
{
    for (int i = 0; !entry && i < (listing.up ? 1 : NAV_TOP_COUNT); i++) {
        listing.area = slots[i];
        if (listing.area != NAV_NONE)
            nav_mesh_list_ladder(builder, listing);
    }
    for (Slice rest = slice_of(entry ? entry->value : ""); entry && rest.length;) {
        Slice name = slice_trim(slice_cut(&rest, ','));
        if (!scene_find_area(scene, name, entry->line, &listing.area, error))
            return false;
        nav_mesh_list_ladder(builder, listing);
    }
    return true;
}

static bool read_ladder(const Scene *scene, const IniSection *section, uint32_t id,
                        NavMeshBuilder *builder, Error *error)
{
    static const char *const keys[] = {"bottom", "top",     "normal",    "width", "turn",
                                       "pivot",  "foot",    "ahead",     "left",  "right",
                                       "behind", "up_from", "down_from", NULL};
    NavLadder ladder = {.id = id};
    if (!ini_check_keys(section, keys, error) || !read_ladder_shape(section, &ladder, error) ||
        !read_slot(scene, section, "foot", &ladder.bottom_area, error))
        return false;
    for (NavTop top = 0; top < NAV_TOP_COUNT; top++) {
        if (!read_slot(scene, section, SCENE_TOP_KEYS[top], &ladder.top_areas[top], error))
            return false;
    }
    uint32_t index = nav_mesh_add_ladder(builder, ladder);
    return list_ladder(scene, ini_find(section, "up_from"), &ladder.bottom_area,
                       (NavLadderListing){.ladder = index, .up = true}, builder, error) &&
           list_ladder(scene, ini_find(section, "down_from"), ladder.top_areas,
                       (NavLadderListing){.ladder = index}, builder, error);
}

bool scene_read_mesh(Scene *scene, NavMeshBuilder *builder, Error *error)
{
    Names ladder_names = {0};
    uint32_t last_area = 0, last_ladder = 0;
    bool ok = gather_names(&scene->ini, "area", &scene->area_names, error) &&
              gather_names(&scene->ini, "ladder", &ladder_names, error);
    ARRAY_EACH(const IniSection, section, scene->ini.sections) {
        if (ok && section_is(section, "area"))
            ok = read_area(section, choose_id(&scene->area_names, section->name, &last_area),
                           builder, error);
    }
    ARRAY_EACH(const IniSection, section, scene->ini.sections) {
        if (ok && section_is(section, "links"))
            ok = read_links(scene, section, builder, error);
        if (ok && section_is(section, "ladder"))
            ok = read_ladder(scene, section, choose_id(&ladder_names, section->name, &last_ladder),
                             builder, error);
    }
    names_free(&ladder_names);
    return ok;
}
