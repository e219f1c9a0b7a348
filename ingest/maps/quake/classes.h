// What Quake's game code makes of each class of entity.
#pragma once

#include "ingest/maps/entity_text.h"
#include "navref/world/quake.h"

typedef struct {
    const char *name; // a last '*' stands for any ending
    NavQuakeKind kind;
    uint32_t contents; // of its part; 0 for none
    bool solid, has_model;
    // Fills in how it moves or acts, given its bounds. May be NULL.
    void (*set_up)(const Entity *text, NavQuakeEntity *entity);
} QuakeClass;

// NULL for an entity that is nothing to a bot, or that a deathmatch leaves out.
const QuakeClass *quake_class_of(const Entity *text);

bool quake_in_deathmatch(const Entity *text);

// Whether a door moves together with the doors that it touches.
bool quake_door_links(const Entity *text);

// Of length 1, from the entity's "angle".
NavVec quake_direction(const Entity *text);

// `usual` stands for a number that is absent, 0 or out of range.
float quake_number(const Entity *text, const char *key, float usual);
