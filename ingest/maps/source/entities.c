// What each class of entity is to a player, as the map starts. Props are in props.c.
#include "ingest/maps/source/devices.h"

enum { NEVER_SOLID = 1, ALWAYS_SOLID = 2 }; // a func_brush's "Solidity"

typedef struct {
    const char *name; // a last '*' stands for any ending
    uint32_t kind;
    uint32_t passable_flags; // spawn flags that make it not solid
    DeviceReader *read_device;
} EntityClass;

// Any other class is nothing to a player, even if its brushes are marked solid, as triggers' are.
static const EntityClass CLASSES[] = {
    {"func_brush", NAV_FIXTURE, 0, NULL},
    {"func_wall", NAV_FIXTURE, 0, NULL},
    {"func_wall_toggle", NAV_FIXTURE, 0x1, NULL},
    {"func_button", NAV_FIXTURE, 0, NULL},
    {"func_rot_button", NAV_FIXTURE, 0x1, NULL},
    {"func_simpleladder", NAV_FIXTURE, 0, NULL},
    {"func_breakable*", NAV_BREAKABLE, 0, read_breakable},
    {"func_door_rotating", NAV_DOOR, 0x4 | 0x8, read_swinging_door},
    {"func_door", NAV_DOOR, 0x4 | 0x8, read_sliding_door},
    {"func_respawnroomvisualizer", NAV_DOOR | NAV_SCRIPTED, 0, NULL},
    {"func_movelinear", NAV_MOVER, 0x8, NULL},
    {"func_tracktrain", NAV_MOVER, 0x8, NULL},
    {"func_tanktrain", NAV_MOVER, 0x8, NULL},
    {"func_train", NAV_MOVER, 0x8, NULL},
    {"func_rotating", NAV_MOVER, 0x40, NULL},
    {"func_conveyor", NAV_MOVER, 0x2, NULL},
    {"func_plat*", NAV_MOVER, 0, NULL},
    {"func_elevator", NAV_MOVER, 0, NULL},
    {"func_physbox*", NAV_MOVER, 0, NULL},
    {"func_water*", NAV_WATER, 0, NULL},
    {"trigger_hurt", NAV_HURT, 0, NULL},
    {"trigger_teleport", NAV_PUSH | NAV_TELEPORT, 0, read_teleport},
    {"trigger_push", NAV_PUSH, 0, read_push},
    {"trigger_catapult", NAV_PUSH | NAV_SCRIPTED, 0, NULL},
    {"func_useableladder", NAV_PROP | NAV_LADDER, 0, NULL},
};

static bool starts_active(const Entity *entity, const EntityClass *class)
{
    bool disabled = entity_number(entity, "StartDisabled") != 0;
    double solidity = entity_number(entity, "Solidity");
    switch (class->kind) {
    case NAV_FIXTURE:
        return solidity == ALWAYS_SOLID || (solidity != NEVER_SOLID && !disabled);
    case NAV_HURT:
        return trigger_is_live(entity) && entity_number(entity, "damage") > 0;
    default:
        return true;
    }
}

// NULL when it is nothing to a player.
static const EntityClass *class_of(const Entity *entity)
{
    for (const EntityClass *class = CLASSES; class < CLASSES + COUNT_OF(CLASSES); class ++) {
        if (entity_class_is(entity, class->name))
            return !entity_has_flag(entity, class->passable_flags) && starts_active(entity, class)
                       ? class
                       : NULL;
    }
    return NULL;
}

static NavBox ladder_ends(const Entity *entity)
{
    const NavVec ends[] = {entity_vector(entity, "point0"), entity_vector(entity, "point1")};
    return nav_box_around(ends, 2);
}

static void add_brush_entity(const EntityIndex *index, const Entity *entity,
                             const EntityClass *class, const char *name, NavWorldBuilder *builder)
{
    int64_t model;
    if (!entity_model(entity, &model))
        return;
    VbspOwner owner = {name, class->kind, entity_vector(entity, "origin"),
                       entity_vector(entity, "angles")};
    NavDevice device = {0};
    if (class->read_device)
        class->read_device(index, entity, &owner, &device);
    if (owner.kind == NAV_FIXTURE && entity_text(entity, "parentname").length)
        owner.kind = NAV_MOVER;
    if (!owner.kind)
        return;
    nav_world_use_device(builder, nav_contents_have_device(owner.kind) ? &device : NULL);
    vbsp_add_brushes(index->map, model, &owner, builder);
    nav_world_use_device(builder, NULL);
}

static void add_entity(const EntityIndex *index, const Entity *entity, NavWorldBuilder *builder)
{
    Slice class_name = entity_text(entity, "classname");
    NavVec origin = entity_vector(entity, "origin");
    if (entity_class_is(entity, "info_player_*")) {
        char *name = mem_substring(class_name.start, class_name.length);
        nav_world_add_spawn(builder, name, origin);
        free(name);
    }
    const EntityClass *class = class_of(entity);
    if (!class)
        return;
    char *name = entity_name(entity);
    if (class->kind & NAV_PROP)
        nav_world_add_marker(builder, name, class->kind, ladder_ends(entity));
    else
        add_brush_entity(index, entity, class, name, builder);
    free(name);
}

void vbsp_add_entities(Vbsp *map, NavWorldBuilder *builder)
{
    EntityIndex index = entity_index_make(map);
    Slice rest = map->lumps[LUMP_ENTITIES].bytes;
    Entity entity = {0};
    EntityStatus status = ENTITY_READ;
    for (size_t number = 1; status == ENTITY_READ && !map->failed; number++) {
        status = entity_next(&rest, &entity);
        if (status == ENTITY_READ)
            add_entity(&index, &entity, builder);
        if (status == ENTITY_DAMAGED)
            vbsp_damaged(map, "entity %zu is not a block of quoted keys and values", number);
    }
    ARRAY_FREE(entity);
    entity_index_free(&index);
}
