#include "ingest/maps/source/devices.h"

enum { MODEL_MIN = 0, MODEL_MAX = 12 }; // offsets of fields

// Spawn flags.
enum { TOUCHED_BY_PLAYERS = 0x1 | 0x40 }; // clients, everything
enum {
    DOOR_STARTS_OPEN = 0x1,
    DOOR_REVERSED = 0x2,
    DOOR_ONE_WAY = 0x10,
    DOOR_TOGGLES = 0x20,
    DOOR_LEVEL_AXIS = 0x40 | 0x80,
    DOOR_TOUCH_OPENS = 0x400,
    DOOR_LOCKED = 0x800,
};
enum { BROKEN_BY_LOGIC_ONLY = 0x1 };
enum { PUSH_ONCE = 0x80, PUSH_ON_LADDERS = 0x100 };
enum { TELEPORT_KEEPS_VIEW = 0x20 };

enum { UNBREAKABLE_GLASS = 7 }; // a "material"

static const float USUAL_DOOR_SPEED = 100; // u/s or degrees/s
static const float SLIDE_SHORTFALL = 2;    // u less than its size that a door slides
static const char ESCAPE = 0x1b;           // parts an output's fields in later maps

// A number that no real map holds reads as 0, as an unreadable one does.
static float amount(const Entity *entity, const char *key)
{
    double number = entity_number(entity, key);
    return coordinate_fits(number) ? (float)number : 0;
}

static NavVec direction(const Entity *entity, const char *key)
{
    return vbsp_turned((NavVec){1, 0, 0}, entity_vector(entity, key));
}

// Around its origin. Zeroed when it has no brushes.
static NavBox model_box(Vbsp *map, const Entity *entity)
{
    int64_t model;
    if (!entity_model(entity, &model))
        return (NavBox){0};
    const uint8_t *record = vbsp_record(map, LUMP_MODELS, model);
    NavBox box = {field_vec(record, MODEL_MIN), field_vec(record, MODEL_MAX)};
    if (position_fits(box.min) && position_fits(box.max))
        return box;
    vbsp_damaged(map, "model %lld has no place", (long long)model);
    return (NavBox){0};
}

static NamedEntity *note_name(EntityIndex *index, Slice name)
{
    char *key = copy_in_lower_case(name);
    uint32_t id = names_intern(&index->names, slice_of(key));
    free(key);
    if (id == index->entities.count)
        ARRAY_PUSH(index->entities, (NamedEntity){0});
    return &index->entities.items[id];
}

// What the entity's `key` names; zeroed when that is nothing.
static NamedEntity named_by(const EntityIndex *index, const Entity *entity, const char *key)
{
    char *name = copy_in_lower_case(entity_text(entity, key));
    uint32_t id = *name ? names_find(&index->names, slice_of(name)) : NO_NAME;
    free(name);
    return id == NO_NAME ? (NamedEntity){0} : index->entities.items[id];
}

bool trigger_is_live(const Entity *entity)
{
    return entity_number(entity, "StartDisabled") == 0 &&
           entity_has_flag(entity, TOUCHED_BY_PLAYERS);
}

// An output reads "target,input,parameter,delay,times".
static void note_output(EntityIndex *index, const Entity *entity, EntityPair output)
{
    char separator = memchr(output.value.start, ESCAPE, output.value.length) ? ESCAPE : ',';
    Slice target = slice_cut(&output.value, separator);
    Slice input = slice_cut(&output.value, separator);
    bool opens = scan_is_one_of(input, "open toggle"), unlocks = slice_is_any_case(input, "unlock");
    // Bots press no buttons.
    if (!(opens || unlocks) || entity_class_is(entity, "func_*") ||
        entity_class_is(entity, "prop_door*"))
        return;
    NamedEntity *door = note_name(index, target);
    bool is_volume =
        entity_class_is(entity, "trigger_multiple") || entity_class_is(entity, "trigger_once");
    if (!opens || !is_volume || !trigger_is_live(entity)) {
        door->opened_by_logic = true;
        return;
    }
    NavBox volume = nav_box_moved(model_box(index->map, entity), entity_vector(entity, "origin"));
    door->trigger = door->opened_by_touch ? nav_box_union(door->trigger, volume) : volume;
    door->opened_by_touch = true;
}

static void note_entity(EntityIndex *index, const Entity *entity)
{
    NamedEntity *named = note_name(index, entity_text(entity, "targetname"));
    if (!named->placed) {
        named->placed = true;
        named->origin = entity_vector(entity, "origin");
        named->yaw = entity_vector(entity, "angles").y;
    }
    ARRAY_EACH(const EntityPair, pair, *entity) {
        Slice key = pair->key;
        if (slice_skip(&key, "On") && pair->value.length)
            note_output(index, entity, *pair);
    }
}

EntityIndex entity_index_make(Vbsp *map)
{
    EntityIndex index = {.map = map};
    Slice rest = map->lumps[LUMP_ENTITIES].bytes;
    Entity entity = {0};
    while (!map->failed && entity_next(&rest, &entity) == ENTITY_READ)
        note_entity(&index, &entity);
    ARRAY_FREE(entity);
    return index;
}

void entity_index_free(EntityIndex *index)
{
    names_free(&index->names);
    ARRAY_FREE(index->entities);
}

// `device` has its open pose, which is `travel` u or degrees away.
static void read_door(const EntityIndex *index, const Entity *entity, float travel,
                      VbspOwner *owner, NavDevice *device)
{
    float speed = fabsf(amount(entity, "speed"));
    device->move_seconds = fabsf(travel) / (speed >= 1 ? speed : USUAL_DOOR_SPEED);
    device->wait_seconds = amount(entity, "wait");
    device->flags |= entity_has_flag(entity, DOOR_TOGGLES) ? NAV_DEVICE_TOGGLES : 0;

    // One with the flag has its two places swapped. One placed open stays so, unless it toggles.
    bool placed_open = entity_number(entity, "spawnpos") == 1;
    if (placed_open || entity_has_flag(entity, DOOR_STARTS_OPEN)) {
        owner->origin = nav_add(owner->origin, device->open.offset);
        owner->angles.y += device->open.degrees;
        device->open.offset = nav_scale(device->open.offset, -1);
        device->open.degrees = -device->open.degrees;
        device->flags |= NAV_DEVICE_ONE_WAY;
    }
    NamedEntity wiring = named_by(index, entity, "targetname");
    bool may_move = !entity_has_flag(entity, DOOR_LOCKED) &&
                    (!placed_open || device->flags & NAV_DEVICE_TOGGLES);
    if (may_move && entity_has_flag(entity, DOOR_TOUCH_OPENS))
        return;
    if (may_move && wiring.opened_by_touch) {
        device->flags |= NAV_DEVICE_TRIGGERED;
        device->trigger = wiring.trigger;
        return;
    }
    owner->kind |= NAV_LOCKED;
    if (wiring.opened_by_logic || entity_text(entity, "parentname").length)
        owner->kind |= NAV_SCRIPTED;
}

void read_sliding_door(const EntityIndex *index, const Entity *entity, VbspOwner *owner,
                       NavDevice *device)
{
    NavBox box = model_box(index->map, entity);
    NavVec size = nav_sub(box.max, box.min), way = direction(entity, "movedir");
    float travel = fabsf(way.x) * (size.x - SLIDE_SHORTFALL) +
                   fabsf(way.y) * (size.y - SLIDE_SHORTFALL) +
                   fabsf(way.z) * (size.z - SLIDE_SHORTFALL) - amount(entity, "lip");
    device->open.offset = nav_scale(way, travel);
    read_door(index, entity, travel, owner, device);
}

void read_swinging_door(const EntityIndex *index, const Entity *entity, VbspOwner *owner,
                        NavDevice *device)
{
    bool is_hatch = entity_has_flag(entity, DOOR_LEVEL_AXIS);
    float degrees = is_hatch ? 0 : amount(entity, "distance");
    device->open.hinge = owner->origin;
    device->open.degrees = entity_has_flag(entity, DOOR_REVERSED) ? -degrees : degrees;
    device->flags |= entity_has_flag(entity, DOOR_ONE_WAY) ? NAV_DEVICE_ONE_WAY : 0;
    read_door(index, entity, degrees, owner, device);
    if (is_hatch)
        owner->kind |= NAV_SCRIPTED;
}

void read_breakable(const EntityIndex *index, const Entity *entity, VbspOwner *owner,
                    NavDevice *device)
{
    (void)index;
    device->health = nav_max(amount(entity, "health"), 0);
    if (entity_class_is(entity, "func_breakable") &&
        (device->health == 0 || entity_has_flag(entity, BROKEN_BY_LOGIC_ONLY) ||
         entity_number(entity, "material") == UNBREAKABLE_GLASS))
        owner->kind = NAV_FIXTURE;
}

// A filter picks whom it acts on, by what a trial does not know.
static void read_trigger(const Entity *entity, VbspOwner *owner)
{
    if (!trigger_is_live(entity))
        owner->kind = 0;
    else if (entity_text(entity, "filtername").length || entity_text(entity, "parentname").length)
        owner->kind |= NAV_SCRIPTED;
}

void read_push(const EntityIndex *index, const Entity *entity, VbspOwner *owner, NavDevice *device)
{
    (void)index;
    device->velocity = nav_scale(direction(entity, "pushdir"), amount(entity, "speed"));
    device->flags = (entity_has_flag(entity, PUSH_ONCE) ? NAV_DEVICE_ONCE : 0) |
                    (entity_has_flag(entity, PUSH_ON_LADDERS) ? NAV_DEVICE_ON_LADDERS : 0);
    read_trigger(entity, owner);
}

void read_teleport(const EntityIndex *index, const Entity *entity, VbspOwner *owner,
                   NavDevice *device)
{
    NamedEntity target = named_by(index, entity, "target");
    NamedEntity landmark = named_by(index, entity, "landmark");
    device->destination = nav_sub(target.origin, landmark.origin);
    device->yaw = target.yaw;
    device->flags = landmark.placed                                ? NAV_DEVICE_RELATIVE
                    : entity_has_flag(entity, TELEPORT_KEEPS_VIEW) ? 0
                                                                   : NAV_DEVICE_TURNS_VIEW;
    read_trigger(entity, owner);
    if (!target.placed)
        owner->kind = 0;
}
