#include "ingest/maps/scene/bake_names.h"

#include "core/suggest.h"
#include "navref/mesh/area_types.h"

#include <math.h>
#include <stdio.h>

enum { MOST_AREA_TYPES = 32 };

bool scene_refuse_name(const IniSection *section, Error *error)
{
    return FAIL_AT(error, section->path, section->line,
                   "this [%s] needs a name of its own" HINT
                   "write [%s NAME], with up to %d bytes and no comma or =",
                   section->kind, section->kind, NAV_NAME_BYTES - 1);
}

bool scene_name_fits(const char *name)
{
    return *name && strlen(name) < NAV_NAME_BYTES && !strpbrk(name, ",=");
}

// The number that its `id` gives, else the one that its name has, else the first that is free.
static bool number_type(const IniSection *section, bool for_baking, const NavAreaType *types,
                        int *number, Error *error)
{
    int named = nav_area_type_find(types, section->name, strlen(section->name));
    if (!ini_find(section, "id")) {
        for (*number = named < 0 ? 1 : named; named < 0 && *types[*number].name;)
            ++*number;
        return named >= 0 || for_baking || ini_need(section, "id", "1", error);
    }
    float id = 0;
    if (!scene_number(section, "id", for_baking ? 1 : 0,
                      for_baking ? NAV_LARGEST_BAKED_TYPE : NAV_AREA_TYPE_COUNT - 1, &id, error))
        return false;
    *number = (int)id;
    return (id == floorf(id) && (named == *number || (named < 0 && !*types[*number].name))) ||
           FAIL_AT(error, section->path, section->line,
                   "'%s' cannot have the id %g" HINT
                   "give each area type one whole number of its own",
                   section->name, id);
}

static bool read_area_type(const IniSection *section, bool for_baking, NavAreaType *types,
                           Error *error)
{
    int number;
    if (!scene_name_fits(section->name) ||
        strspn(section->name, "0123456789") == strlen(section->name))
        return scene_refuse_name(section, error);
    if (!ini_check_keys(section, (const char *const[]){"id", "cost", NULL}, error) ||
        !number_type(section, for_baking, types, &number, error))
        return false;
    snprintf(types[number].name, sizeof types[number].name, "%s", section->name);
    return scene_number(section, "cost", 1, FARTHEST_COORDINATE, &types[number].cost, error);
}

// Those with an id come first, so that the others do not take it.
bool scene_read_area_types(const Ini *ini, bool for_baking, NavAreaType *types, Error *error)
{
    Names seen = {0};
    bool ok = true;
    for (int with_id = 1; with_id >= 0; with_id--) {
        ARRAY_EACH(const IniSection, section, ini->sections) {
            if (!ok || !section_is(section, "area_type") ||
                (ini_find(section, "id") != NULL) != with_id)
                continue;
            uint32_t count = names_count(&seen);
            if (count == MOST_AREA_TYPES)
                ok = FAIL_AT(error, ini->path, section->line,
                             "a scene may have %d area types" HINT "let two share one",
                             MOST_AREA_TYPES);
            else if (names_intern(&seen, slice_of(section->name)) != count)
                ok = scene_refuse_name(section, error);
            else
                ok = read_area_type(section, for_baking, types, error);
        }
    }
    names_free(&seen);
    return ok;
}

bool scene_bake_type(const SceneBake *bake, const IniSection *section, uint8_t *type)
{
    const IniEntry *entry = ini_find(section, "area");
    if (!entry)
        return true;
    const NavAreaType *types = bake->job->area_types;
    int number = nav_area_type_find(types, entry->value, strlen(entry->value));
    if (number >= 0 && (number <= NAV_LARGEST_BAKED_TYPE || number == NAV_AREA_TYPE_WALKABLE)) {
        *type = (uint8_t)number;
        return true;
    }
    Suggestion suggestion = {.typed = entry->value};
    for (int i = 0; i < NAV_AREA_TYPE_COUNT; i++)
        if (*nav_area_type_name(types, i))
            suggest_offer(&suggestion, nav_area_type_name(types, i));
    error_set_at(bake->error, section->path, entry->line, "there is no [area_type %.60s]" HINT "%s",
                 entry->value, suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return false;
}

const IniSection *scene_find_bake(const Ini *ini, const char *name)
{
    ARRAY_EACH(const IniSection, section, ini->sections)
        if (section_is(section, "bake") && (!name || strcmp(section->name, name) == 0))
            return section;
    return NULL;
}

bool scene_bake_applies(const SceneBake *bake, const IniSection *section, bool *applies)
{
    const IniEntry *entry = ini_find(section, "agents");
    Strings names = {0};
    if (entry)
        strings_split(&names, entry->value, ',');
    *applies = !entry || strings_find(&names, bake->agent) < names.count;
    bool ok = true;
    ARRAY_EACH(char *, name, names)
        if (ok && entry && !scene_find_bake(&bake->scene->ini, *name))
            ok =
                FAIL_AT(bake->error, section->path, entry->line,
                        "there is no [bake %.60s]" HINT "list the names of [bake] sections", *name);
    strings_free(&names);
    return ok;
}
