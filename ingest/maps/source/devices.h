// How a Source map's doors, breakables, pushes and teleports work, from their keys.
#pragma once

#include "core/names.h"
#include "ingest/maps/entity_text.h"
#include "ingest/maps/source/readers.h"

// What a map holds on the entities of one name.
typedef struct {
    bool placed; // one has the name, and the first is at `origin`
    NavVec origin;
    float yaw;
    bool opened_by_logic;
    bool opened_by_touch; // of a volume in `trigger`
    NavBox trigger;
} NamedEntity;

typedef struct {
    Vbsp *map;
    Names names;                 // in lower case
    ARRAY(NamedEntity) entities; // by name
} EntityIndex;

EntityIndex entity_index_make(Vbsp *map);
void entity_index_free(EntityIndex *index);

// Whether it is a trigger that players set off, as the map starts.
bool trigger_is_live(const Entity *entity);

// Each fills in `device`, and may move `owner` or change its kind; to 0 if it does nothing.
typedef void DeviceReader(const EntityIndex *index, const Entity *entity, VbspOwner *owner,
                          NavDevice *device);
DeviceReader read_sliding_door, read_swinging_door, read_breakable, read_push, read_teleport;
