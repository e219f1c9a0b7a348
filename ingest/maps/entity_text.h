// The entity text of a compiled map: blocks in braces, of quoted keys and values.
#pragma once

#include "core/array.h"
#include "core/slice.h"
#include "navref/vec.h"

#include <stdint.h>

typedef struct {
    Slice key, value; // borrowed from the text
} EntityPair;

typedef ARRAY(EntityPair) Entity;

typedef enum { ENTITY_READ, ENTITY_END, ENTITY_DAMAGED } EntityStatus;

// Takes the next block off `rest`, in place of what `entity` held.
EntityStatus entity_next(Slice *rest, Entity *entity);

// Keys match in any case, and the last of a repeated key counts. An absent one is empty.
Slice entity_text(const Entity *entity, const char *key);

// As in the game, what is absent or unreadable is 0.
double entity_number(const Entity *entity, const char *key);
NavVec entity_vector(const Entity *entity, const char *key);

// Whether it has any of these spawn flags.
bool entity_has_flag(const Entity *entity, uint32_t flags);
// In any case. A last '*' in the pattern stands for any ending.
bool entity_class_is(const Entity *entity, const char *pattern);
// False when it is not made of one of the map's own models.
bool entity_model(const Entity *entity, int64_t *index);

// Its class, then its own name or else its model. The caller frees it.
char *entity_name(const Entity *entity);
