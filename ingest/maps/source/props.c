// Which props a map has that stop a player, and where.
#include "ingest/maps/source/props.h"

#include "ingest/maps/entity_text.h"
#include "ingest/maps/source/game_files.h"
#include "ingest/maps/source/valve_lzma.h"

enum { ENTRY_BYTES = 16, ENTRY_FLAGS = 4, ENTRY_OFFSET = 8, ENTRY_LENGTH = 12, PACKED = 0x1 };
enum { PATH_BYTES = 128, LEAF_BYTES = 2 };
enum { PROP_ORIGIN = 0, PROP_ANGLES = 12, PROP_PATH = 24, PROP_SOLIDITY = 30, PROP_SCALE = 76 };
enum { LEAST_PROP_BYTES = 32, SCALED_PROP_BYTES = 80, MOST_STATIC_PROPS = 1 << 17 };
enum { SOLID_AS_BOX = 2, LARGEST_SCALE = 1000 };

// Spawn flags.
enum { DYNAMIC_NOT_SOLID = 0x100, DEBRIS = 0x4, FROZEN = 0x8, ON_SERVER = 0x2000, DOOR_OPEN = 0x1 };
enum { OPEN_FORWARD = 1, OPEN_BACK = 2, AJAR = 3, USUAL_SWING_DEGREES = 90 };

static float scale_or_one(double scale)
{
    return scale > 0 && scale <= LARGEST_SCALE ? (float)scale : 1;
}

static Prop static_prop(const uint8_t *record, size_t record_bytes, const char *path)
{
    return (Prop){
        .name = mem_format("prop_static %.*s", PATH_BYTES, path),
        .model = game_file_key((Slice){path, PATH_BYTES}),
        .kind = NAV_FIXTURE,
        .origin = field_vec(record, PROP_ORIGIN),
        .angles = field_vec(record, PROP_ANGLES),
        .scale =
            scale_or_one(record_bytes == SCALED_PROP_BYTES ? field_f32(record, PROP_SCALE) : 1),
        .shape = record[PROP_SOLIDITY] == SOLID_AS_BOX ? PROP_SHAPE_TURNED_BOX : PROP_SHAPE_PHY};
}

static bool list_records(Slice bytes, Props *props)
{
    Cursor cursor = cursor_over(bytes);
    size_t path_count = cursor_count(&cursor, PATH_BYTES);
    const char *paths = (const char *)cursor_take(&cursor, path_count * PATH_BYTES);
    cursor_take(&cursor, (size_t)cursor_count(&cursor, LEAF_BYTES) * LEAF_BYTES);
    uint32_t count = cursor_count(&cursor, LEAST_PROP_BYTES);
    if (count > MOST_STATIC_PROPS)
        return false;
    // Games give one version number to records of different sizes.
    size_t record_bytes = count ? cursor_left(&cursor) / count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *record = cursor_take(&cursor, record_bytes);
        size_t path = field_u16(record, PROP_PATH);
        if (path >= path_count || !position_fits(field_vec(record, PROP_ORIGIN)) ||
            !position_fits(field_vec(record, PROP_ANGLES)))
            return false;
        if (record[PROP_SOLIDITY])
            ARRAY_PUSH(*props, static_prop(record, record_bytes, paths + path * PATH_BYTES));
    }
    return !cursor.failed;
}

static bool list_entry(Slice file, const uint8_t *entry, Props *props)
{
    size_t offset = field_u32(entry, ENTRY_OFFSET), length = field_u32(entry, ENTRY_LENGTH);
    if (offset > file.length)
        return false;
    Slice rest = {file.start + offset, file.length - offset};
    if (!(field_u16(entry, ENTRY_FLAGS) & PACKED))
        return length <= rest.length && list_records((Slice){rest.start, length}, props);
    char *unpacked = valve_lzma_unpack(rest, &length);
    bool ok = unpacked && list_records((Slice){unpacked, length}, props);
    free(unpacked);
    return ok;
}

static void list_static_props(Vbsp *map, Props *props)
{
    if (map->failed || !map->lumps[LUMP_GAME].count)
        return;
    Cursor directory = cursor_over(map->lumps[LUMP_GAME].bytes);
    for (uint32_t left = cursor_count(&directory, ENTRY_BYTES); left--;) {
        const uint8_t *entry = cursor_take(&directory, ENTRY_BYTES);
        if (memcmp(entry, "prps", 4) != 0)
            continue;
        if (!list_entry(map->input->bytes, entry, props))
            vbsp_damaged(map, "the static props at byte %u cannot be read",
                         field_u32(entry, ENTRY_OFFSET));
        return;
    }
    if (directory.failed)
        vbsp_damaged(map, "the game lump claims more entries than it holds");
}

// Each of these finishes a prop of its class, and tells whether it is solid.
static bool set_up_dynamic(const Entity *entity, Prop *prop)
{
    double solidity = entity_number(entity, "solid");
    prop->shape = solidity == SOLID_AS_BOX ? PROP_SHAPE_BOX : PROP_SHAPE_PHY;
    prop->kind = entity_text(entity, "parentname").length ? NAV_MOVER : NAV_FIXTURE;
    return solidity != 0 && !entity_has_flag(entity, DYNAMIC_NOT_SOLID);
}

static bool set_up_physics(const Entity *entity, Prop *prop)
{
    bool frozen = entity_has_flag(entity, FROZEN) ||
                  entity_number(entity, "damagetoenablemotion") > 0 ||
                  entity_number(entity, "forcetoenablemotion") > 0;
    prop->kind = frozen ? NAV_FIXTURE : NAV_MOVER;
    prop->physics_mode = entity_number(entity, "physicsmode");
    prop->takes_damage = true;
    if (prop->demand == PROP_NOT_SMALL && entity_has_flag(entity, ON_SERVER))
        prop->demand = PROP_ANY_MODEL;
    return !entity_has_flag(entity, DEBRIS);
}

// No touch opens it and bots never press use, so it stays as it starts.
static bool set_up_door(const Entity *entity, Prop *prop)
{
    double start = entity_number(entity, "spawnpos"), swing = entity_number(entity, "distance");
    swing = swing != 0 && coordinate_fits(swing) ? fabs(swing) : USUAL_SWING_DEGREES;
    if (start == AJAR)
        prop->angles = entity_vector(entity, "ajarangles");
    else if (start == OPEN_BACK)
        prop->angles.y += (float)swing;
    else if (start == OPEN_FORWARD || entity_has_flag(entity, DOOR_OPEN))
        prop->angles.y -= (float)swing;
    prop->kind = NAV_DOOR | NAV_LOCKED;
    return true;
}

static bool set_up_vehicle(const Entity *entity, Prop *prop)
{
    prop->kind = NAV_MOVER;
    return !slice_is(entity_text(entity, "solid"), "0");
}

static const struct {
    const char *name; // a last '*' stands for any ending
    bool (*set_up)(const Entity *entity, Prop *prop);
    PropDemand demand;
} CLASSES[] = {
    {"prop_dynamic", set_up_dynamic, PROP_NO_DATA},
    {"prop_dynamic*", set_up_dynamic, PROP_ANY_MODEL},
    {"prop_physics", set_up_physics, PROP_WITH_DATA},
    {"prop_physics_multiplayer", set_up_physics, PROP_NOT_SMALL},
    {"prop_physics*", set_up_physics, PROP_ANY_MODEL},
    {"prop_door*", set_up_door, PROP_ANY_MODEL},
    {"prop_vehicle*", set_up_vehicle, PROP_ANY_MODEL},
};

static void list_entity(const Entity *entity, Props *props)
{
    size_t class = 0;
    while (class < COUNT_OF(CLASSES) && !entity_class_is(entity, CLASSES[class].name))
        class ++;
    if (class == COUNT_OF(CLASSES))
        return;
    Prop prop = {.origin = entity_vector(entity, "origin"),
                 .angles = entity_vector(entity, "angles"),
                 .scale = scale_or_one(entity_number(entity, "modelscale")),
                 .demand = CLASSES[class].demand};
    if (!CLASSES[class].set_up(entity, &prop))
        return;
    prop.name = entity_name(entity);
    prop.model = game_file_key(entity_text(entity, "model"));
    ARRAY_PUSH(*props, prop);
}

Props vbsp_list_props(Vbsp *map)
{
    Props props = {0};
    Slice rest = map->lumps[LUMP_ENTITIES].bytes;
    Entity entity = {0};
    while (!map->failed && entity_next(&rest, &entity) == ENTITY_READ)
        list_entity(&entity, &props);
    ARRAY_FREE(entity);
    list_static_props(map, &props);
    return props;
}

void props_free(Props *props)
{
    ARRAY_EACH(Prop, prop, *props) {
        free(prop->name);
        free(prop->model);
    }
    ARRAY_FREE(*props);
}
