#include "ingest/maps/entity_text.h"

#include "core/number.h"
#include "ingest/maps/map_input.h"

#include <strings.h>

// As skip_token, but also over comments, which the engines allow and edited maps have.
static bool skip_to_token(Slice *rest, const char *token)
{
    while (skip_token(rest, "//"))
        slice_cut(rest, '\n');
    return slice_skip(rest, token);
}

static bool take_quoted(Slice *rest, Slice *inside)
{
    if (!skip_to_token(rest, "\"") || !rest->length || !memchr(rest->start, '"', rest->length))
        return false;
    *inside = slice_cut(rest, '"');
    return true;
}

EntityStatus entity_next(Slice *rest, Entity *entity)
{
    entity->count = 0;
    if (!skip_to_token(rest, "{"))
        return !rest->length || !rest->start[0] ? ENTITY_END : ENTITY_DAMAGED;
    while (!skip_to_token(rest, "}")) {
        EntityPair pair;
        if (!take_quoted(rest, &pair.key) || !take_quoted(rest, &pair.value))
            return ENTITY_DAMAGED;
        ARRAY_PUSH(*entity, pair);
    }
    return ENTITY_READ;
}

Slice entity_text(const Entity *entity, const char *key)
{
    for (size_t i = entity->count; i--;) {
        const EntityPair *pair = &entity->items[i];
        if (slice_is_any_case(pair->key, key))
            return pair->value;
    }
    return slice_of("");
}

double entity_number(const Entity *entity, const char *key)
{
    double value;
    return number_parse(slice_trim(entity_text(entity, key)), &value) ? value : 0;
}

NavVec entity_vector(const Entity *entity, const char *key)
{
    double values[3];
    if (!number_parse_list(slice_trim(entity_text(entity, key)), values, 3) ||
        !coordinate_fits(values[0]) || !coordinate_fits(values[1]) || !coordinate_fits(values[2]))
        return (NavVec){0};
    return (NavVec){(float)values[0], (float)values[1], (float)values[2]};
}

bool entity_has_flag(const Entity *entity, uint32_t flags)
{
    double stored = entity_number(entity, "spawnflags");
    return stored > 0 && stored <= UINT32_MAX && ((uint32_t)stored & flags);
}

bool entity_class_is(const Entity *entity, const char *pattern)
{
    Slice name = entity_text(entity, "classname");
    size_t length = strcspn(pattern, "*");
    return (pattern[length] ? name.length >= length : name.length == length) &&
           strncasecmp(name.start, pattern, length) == 0;
}

bool entity_model(const Entity *entity, int64_t *index)
{
    Slice text = entity_text(entity, "model");
    double number;
    if (!slice_skip(&text, "*") || !number_parse(text, &number) || fabs(number) > INT32_MAX)
        return false;
    *index = (int64_t)number;
    return true;
}

char *entity_name(const Entity *entity)
{
    Slice own = entity_text(entity, "targetname");
    if (!own.length)
        own = entity_text(entity, "model");
    Text name = {0};
    text_add_slice(&name, entity_text(entity, "classname"));
    text_add(&name, own.length ? " " : "");
    text_add_slice(&name, own);
    return text_take(&name);
}
