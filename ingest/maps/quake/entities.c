// Turns the entity text into a map's entities, and ties them to one another.
#include "core/names.h"
#include "ingest/maps/quake/classes.h"
#include "ingest/maps/quake/readers.h"

enum { MOST_ENTITIES = 1 << 15, MOST_STOPS = 1 << 16, MOST_MODEL_ENTITIES = 1 << 12 };

static const float TELEPORT_RISE = 27, TELEPORT_SPEED = 300; // u, u/s
static const NavVec DOOR_SENSOR_MARGIN = {60, 60, 8};        // u

typedef struct {
    QuakeBsp *bsp;
    NavWorldBuilder *builder;
    ARRAY(Entity) texts;
    Names names;
    ARRAY(uint32_t) first_texts; // by name
    ARRAY(NavQuakeEntity) entities;
    ARRAY(NavQuakeStop) stops;
    ARRAY(uint32_t) linking_doors;
} Reader;

static void read_texts(Reader *reader)
{
    Slice rest = reader->bsp->lumps[QUAKE_ENTITIES].bytes;
    Entity text = {0};
    EntityStatus status;
    while ((status = entity_next(&rest, &text)) == ENTITY_READ &&
           reader->texts.count < MOST_ENTITIES) {
        Slice name = entity_text(&text, "targetname");
        if (name.length && quake_in_deathmatch(&text) &&
            names_intern(&reader->names, name) == reader->first_texts.count)
            ARRAY_PUSH(reader->first_texts, (uint32_t)reader->texts.count);
        ARRAY_PUSH(reader->texts, text);
        text = (Entity){0};
    }
    ARRAY_FREE(text);
    if (status == ENTITY_DAMAGED)
        quake_damaged(reader->bsp, "entity %zu is not a block of quoted keys and values",
                      reader->texts.count + 1);
    if (status == ENTITY_READ)
        quake_damaged(reader->bsp, "it has over %d entities", MOST_ENTITIES);
}

// A name's number is one more than the index of the first text that bears it; 0 when none does.
static uint32_t name_under(const Reader *reader, const Entity *text, const char *key)
{
    uint32_t name = names_find(&reader->names, entity_text(text, key));
    return name < reader->first_texts.count ? reader->first_texts.items[name] + 1 : 0;
}

static void lay_track(Reader *reader, NavQuakeEntity *train)
{
    uint32_t *stop_of = mem_zeroed(reader->texts.count + 1, sizeof *stop_of); // one more than it
    train->first_stop = (uint32_t)reader->stops.count;
    uint32_t name = train->target;
    while (name && !stop_of[name] && reader->stops.count < MOST_STOPS) {
        const Entity *corner = &reader->texts.items[name - 1];
        ARRAY_PUSH(reader->stops,
                   (NavQuakeStop){nav_sub(entity_vector(corner, "origin"), train->bounds.min),
                                  quake_number(corner, "wait", 0)});
        stop_of[name] = ++train->stop_count;
        name = name_under(reader, corner, "target");
    }
    if (name && !stop_of[name])
        quake_damaged(reader->bsp, "its trains have over %d stops", MOST_STOPS);
    if (train->stop_count) {
        train->rest = train->moved = reader->stops.items[train->first_stop].shift;
        train->loop_stop = (stop_of[name] ? stop_of[name] : train->stop_count) - 1;
    }
    train->target = 0;
    free(stop_of);
}

static void aim_teleporter(const Reader *reader, NavQuakeEntity *teleporter)
{
    teleporter->senses &= teleporter->target != 0;
    if (!teleporter->target)
        return;
    const Entity *exit = &reader->texts.items[teleporter->target - 1];
    teleporter->exit =
        nav_raised(entity_vector(exit, "origin"), TELEPORT_RISE - NAV_QUAKE_ORIGIN_HEIGHT);
    teleporter->velocity = nav_scale(quake_direction(exit), TELEPORT_SPEED);
    teleporter->target = 0;
}

static void take_model(Reader *reader, int64_t index, NavQuakeEntity *entity)
{
    QuakeModel model = quake_model(reader->bsp, index);
    entity->bounds = model.bounds;
    memcpy(entity->roots, model.roots, sizeof model.roots);
}

static void add(Reader *reader, NavQuakeEntity entity, const char *name, uint32_t contents)
{
    entity.leader = (uint32_t)reader->entities.count;
    entity.part = contents ? reader->builder->world.part_count : NAV_NO_PART;
    if (contents)
        nav_world_add_marker(reader->builder, name, contents,
                             nav_box_moved(entity.bounds, entity.rest));
    ARRAY_PUSH(reader->entities, entity);
}

static void add_entity(Reader *reader, const Entity *text, const QuakeClass *class)
{
    NavVec origin = entity_vector(text, "origin");
    NavQuakeEntity entity = {.kind = class->kind,
                             .bounds = {origin, origin},
                             .name = name_under(reader, text, "targetname"),
                             .target = name_under(reader, text, "target")};
    int64_t model = 0;
    if (class->has_model) {
        if (!entity_model(text, &model))
            return;
        take_model(reader, model, &entity);
        entity.rest = entity.moved = origin;
    }
    if (class->set_up)
        class->set_up(text, &entity);
    if (class->kind == NAV_QUAKE_TRAIN)
        lay_track(reader, &entity);
    if (class->kind == NAV_QUAKE_TELEPORTER)
        aim_teleporter(reader, &entity);
    if (quake_door_links(text))
        ARRAY_PUSH(reader->linking_doors, (uint32_t)reader->entities.count);
    char *name = mem_format("%s *%lld", class->name, (long long)model);
    add(reader, entity, name, class->contents);
    free(name);
}

static void add_entities(Reader *reader, bool solid)
{
    ARRAY_EACH(const Entity, text, reader->texts) {
        const QuakeClass *class = quake_class_of(text);
        if (solid && reader->entities.count > MOST_MODEL_ENTITIES)
            quake_damaged(reader->bsp, "it has over %d solid entities", MOST_MODEL_ENTITIES);
        if (class && class->solid == solid && !reader->bsp->failed)
            add_entity(reader, text, class);
    }
}

// As in the game, a door joins the group of the door before it in a chain of touching ones.
static void link_doors(Reader *reader)
{
    NavQuakeEntity *entities = reader->entities.items;
    const uint32_t *doors = reader->linking_doors.items;
    for (size_t i = 0; i < reader->linking_doors.count; i++) {
        if (entities[doors[i]].leader != doors[i])
            continue;
        const NavQuakeEntity *last = &entities[doors[i]];
        for (size_t j = i + 1; j < reader->linking_doors.count; j++) {
            NavQuakeEntity *door = &entities[doors[j]];
            if (door->leader == doors[j] && nav_boxes_overlap(last->bounds, door->bounds)) {
                door->leader = doors[i];
                last = door;
            }
        }
    }
}

// A group's leader takes on whatever any of its doors waits for. With nothing, it opens to anyone.
static void arm_doors(Reader *reader)
{
    ARRAY_EACH(NavQuakeEntity, door, reader->entities) {
        if (door->kind != NAV_QUAKE_DOOR)
            continue;
        NavQuakeEntity *leader = &reader->entities.items[door->leader];
        NavBox near = {nav_sub(door->bounds.min, DOOR_SENSOR_MARGIN),
                       nav_add(door->bounds.max, DOOR_SENSOR_MARGIN)};
        leader->sensor = door == leader ? near : nav_box_union(leader->sensor, near);
        leader->name = leader->name ? leader->name : door->name;
        leader->shot |= door->shot;
        leader->locked |= door->locked;
        leader->senses = !leader->name && !leader->shot && !leader->locked;
    }
}

static void add_spawns(const Reader *reader)
{
    static const char *const classes[] = {"info_player_deathmatch", "info_player_start"};
    ARRAY_EACH(const Entity, text, reader->texts) {
        NavVec feet = nav_raised(entity_vector(text, "origin"), -NAV_QUAKE_ORIGIN_HEIGHT);
        for (size_t i = 0; i < COUNT_OF(classes); i++) {
            if (slice_is(entity_text(text, "classname"), classes[i]))
                nav_world_add_spawn(reader->builder, classes[i], feet);
        }
    }
}

void quake_read_entities(QuakeBsp *bsp, NavQuakeMap *map, NavWorldBuilder *builder)
{
    Reader reader = {.bsp = bsp, .builder = builder};
    read_texts(&reader);
    NavQuakeEntity world = {.kind = NAV_QUAKE_WALL};
    take_model(&reader, 0, &world);
    add(&reader, world, NAV_MAP_ITSELF, NAV_SOLID);
    add_entities(&reader, true);
    map->solid_count = (uint32_t)reader.entities.count;
    add_entities(&reader, false);
    link_doors(&reader);
    arm_doors(&reader);
    add_spawns(&reader);

    map->entities = reader.entities.items;
    map->entity_count = (uint32_t)reader.entities.count;
    map->stops = reader.stops.items;
    ARRAY_EACH(Entity, text, reader.texts)
        ARRAY_FREE(*text);
    ARRAY_FREE(reader.texts);
    names_free(&reader.names);
    ARRAY_FREE(reader.first_texts);
    ARRAY_FREE(reader.linking_doors);
}
