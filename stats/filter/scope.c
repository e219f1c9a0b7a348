#include "stats/filter/scope.h"

#include "core/number.h"

void scope_init(Scope *scope)
{
    static const char *const fixed[FIXED_COLUMN_COUNT] = {"detail", "alive", "move", "behavior"};
    *scope = (Scope){0};
    for (size_t i = 0; i < FIXED_COLUMN_COUNT; i++)
        names_intern(&scope->columns, slice_of(fixed[i]));
}

void scope_free(Scope *scope)
{
    names_free(&scope->columns);
    names_free(&scope->watched_events);
    ARRAY_EACH(Region, region, scope->regions)
        region_free(region);
    ARRAY_FREE(scope->regions);
    ARRAY_EACH(Mention, mention, scope->mentions) {
        free(mention->key);
        free(mention->name);
        free(mention->origin);
    }
    ARRAY_FREE(scope->mentions);
}

void scope_mention(Scope *scope, const char *key, const char *name, const char *origin)
{
    if (origin)
        ARRAY_PUSH(scope->mentions,
                   (Mention){mem_string(key), mem_string(name), mem_string(origin)});
}

bool scope_mentions_key(const Scope *scope, const char *key)
{
    ARRAY_EACH(const Mention, mention, scope->mentions) {
        if (strcmp(mention->key, key) == 0)
            return true;
    }
    return false;
}

size_t scope_find_region(const Scope *scope, const char *name)
{
    size_t index = 0;
    while (index < scope->regions.count && !(scope->regions.items[index].name &&
                                             strcmp(scope->regions.items[index].name, name) == 0))
        index++;
    return index;
}

static bool read_shape(Shape *shape, const IniSection *section, const IniEntry *entry, Error *error)
{
    bool numeric = true;
    for (const char *at = entry->value; numeric && *(at += strspn(at, ", \t"));) {
        Slice word = {at, strcspn(at, ", \t")};
        double number = 0;
        numeric = number_parse(word, &number);
        ARRAY_PUSH(shape->numbers, number);
        at += word.length;
    }
    const char *hint = numeric ? shape_finish(shape) : "write numbers only, like 720, 137, -58.5";
    return !hint || FAIL_AT(error, section->path, entry->line, "'%s' holds '%.80s'" HINT "%s",
                            entry->key, entry->value, hint);
}

bool scope_read_region(Scope *scope, const IniSection *section, Error *error)
{
    static const char *const keys[] = {"map", "box+", "sphere+", "areas+", "near_ladder+", NULL};
    if (!ini_check_keys(section, keys, error))
        return false;
    if (!*section->name || scope_find_region(scope, section->name) < scope->regions.count)
        return FAIL_AT(error, section->path, section->line,
                       "this region has no name of its own" HINT
                       "write [region NAME], each name once");
    const IniEntry *map = ini_find(section, "map");
    ARRAY_PUSH(scope->regions,
               (Region){mem_string(section->name), .map = map ? mem_string(map->value) : NULL});
    Region *region = &ARRAY_LAST(scope->regions);
    if (map) {
        char *origin = ini_origin(section, map);
        scope_mention(scope, "map", map->value, origin);
        free(origin);
    }
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        for (ShapeKind kind = 0; kind < SHAPE_COUNT; kind++) {
            if (strcmp(entry->key, SHAPE_NAMES[kind]) != 0)
                continue;
            ARRAY_PUSH(region->shapes, (Shape){.kind = kind});
            if (!read_shape(&ARRAY_LAST(region->shapes), section, entry, error))
                return false;
        }
    }
    return region->shapes.count ||
           FAIL_AT(error, section->path, section->line,
                   "region '%s' is empty" HINT "add a box, sphere, areas or near_ladder line",
                   section->name);
}
