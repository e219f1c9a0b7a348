// The entity text of a compiled map: blocks in braces, of quoted keys and values.
#pragma once

#include "core/array.h"
#include "core/slice.h"
#include "navref/vec.h"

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
