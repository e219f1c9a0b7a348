// What each class of entity is to a player, as the map starts. Props are in props.c.
#include "ingest/maps/entity_text.h"
#include "ingest/maps/source/readers.h"

enum { NEVER_SOLID = 1, ALWAYS_SOLID = 2 }; // a func_brush's "Solidity"
enum { TOUCHED_BY_PLAYERS = 0x1 | 0x40 };   // a trigger's spawn flags: clients, everything

typedef struct {
    const char *name; // a last '*' stands for any ending
    uint32_t kind;
    uint32_t passable_flags; // spawn flags that make it not solid
} EntityClass;

// Any other class is nothing to a player, even if its brushes are marked solid, as triggers' are.
static const EntityClass CLASSES[] = {
    {"func_brush", NAV_FIXTURE, 0},
    {"func_wall", NAV_FIXTURE, 0},
    {"func_wall_toggle", NAV_FIXTURE, 0x1},
    {"func_button", NAV_FIXTURE, 0},
    {"func_rot_button", NAV_FIXTURE, 0x1},
    {"func_simpleladder", NAV_FIXTURE, 0},
    {"func_breakable*", NAV_BREAKABLE, 0},
    {"func_door*", NAV_DOOR, 0x4 | 0x8},
    {"func_respawnroomvisualizer", NAV_DOOR, 0},
    {"func_movelinear", NAV_MOVER, 0x8},
    {"func_tracktrain", NAV_MOVER, 0x8},
    {"func_tanktrain", NAV_MOVER, 0x8},
    {"func_train", NAV_MOVER, 0x8},
    {"func_rotating", NAV_MOVER, 0x40},
    {"func_conveyor", NAV_MOVER, 0x2},
    {"func_plat*", NAV_MOVER, 0},
    {"func_elevator", NAV_MOVER, 0},
    {"func_physbox*", NAV_MOVER, 0},
    {"func_water*", NAV_WATER, 0},
    {"trigger_hurt", NAV_HURT, 0},
    {"trigger_teleport", NAV_PUSH, 0},
    {"trigger_push", NAV_PUSH, 0},
    {"trigger_catapult", NAV_PUSH, 0},
    {"func_useableladder", NAV_PROP | NAV_LADDER, 0},
};

static bool starts_active(const Entity *entity, const EntityClass *class)
{
    bool disabled = entity_number(entity, "StartDisabled") != 0;
    double solidity = entity_number(entity, "Solidity");
    switch (class->kind) {
    case NAV_FIXTURE:
        return solidity == ALWAYS_SOLID || (solidity != NEVER_SOLID && !disabled);
    case NAV_HURT:
        return !disabled && entity_number(entity, "damage") > 0 &&
               entity_has_flag(entity, TOUCHED_BY_PLAYERS);
    default:
        return true;
    }
}

static uint32_t kind_of(const Entity *entity)
{
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        const EntityClass *class = &CLASSES[i];
        if (!entity_class_is(entity, class->name))
            continue;
        if (entity_has_flag(entity, class->passable_flags) || !starts_active(entity, class))
            return 0;
        bool carried = class->kind == NAV_FIXTURE && entity_text(entity, "parentname").length;
        return carried ? NAV_MOVER : class->kind;
    }
    return 0;
}

static NavBox ladder_ends(const Entity *entity)
{
    const NavVec ends[] = {entity_vector(entity, "point0"), entity_vector(entity, "point1")};
    return nav_box_around(ends, 2);
}

static void add_entity(Vbsp *map, const Entity *entity, NavWorldBuilder *builder)
{
    Slice class_name = entity_text(entity, "classname");
    NavVec origin = entity_vector(entity, "origin");
    if (entity_class_is(entity, "info_player_*")) {
        char *name = mem_substring(class_name.start, class_name.length);
        nav_world_add_spawn(builder, name, origin);
        free(name);
    }
    uint32_t kind = kind_of(entity);
    if (!kind)
        return;
    char *name = entity_name(entity);
    int64_t model;
    if (kind & NAV_PROP)
        nav_world_add_marker(builder, name, kind, ladder_ends(entity));
    else if (entity_model(entity, &model))
        vbsp_add_brushes(
            map, model, &(VbspOwner){name, kind, origin, entity_vector(entity, "angles")}, builder);
    free(name);
}

void vbsp_add_entities(Vbsp *map, NavWorldBuilder *builder)
{
    Slice rest = map->lumps[LUMP_ENTITIES].bytes;
    Entity entity = {0};
    EntityStatus status = ENTITY_READ;
    for (size_t number = 1; status == ENTITY_READ && !map->failed; number++) {
        status = entity_next(&rest, &entity);
        if (status == ENTITY_READ)
            add_entity(map, &entity, builder);
        if (status == ENTITY_DAMAGED)
            vbsp_damaged(map, "entity %zu is not a block of quoted keys and values", number);
    }
    ARRAY_FREE(entity);
}
