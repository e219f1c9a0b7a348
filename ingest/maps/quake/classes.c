#include "ingest/maps/quake/classes.h"

#include "ingest/maps/map_input.h"

enum { NOT_IN_DEATHMATCH = 2048 }; // spawn flags, like the next two lines
enum { DOOR_STARTS_OPEN = 1, DOOR_UNLINKED = 4, DOOR_KEYS = 8 | 16, DOOR_TOGGLES = 32 };
enum { LIFT_LOW_SENSOR = 1, TRIGGER_NO_TOUCH = 1, SECRET_STAYS_OPEN = 1, ITEM_SIZES = 1 | 2 };
enum { ANGLE_UP = -1, ANGLE_DOWN = -2 };

// What the game takes when the map does not say: u/s, s and u.
typedef struct {
    float speed, wait, lip;
} Motion;

static const Motion DOOR = {100, 3, 8}, SECRET_DOOR = {50, 5, 0}, BUTTON = {40, 1, 4};
static const Motion LIFT = {150, 3, 8}, TRAIN = {100, 0, 0};

static const float LIFT_SENSOR_INSET = 25, LIFT_SENSOR_HEIGHT = 8; // u
static const float BUTTON_REACH = 1;                               // u
static const float TRIGGER_WAIT = 0.2f;                            // s
static const float PUSH_SPEED = 1000, PUSH_FACTOR = 10;

float quake_number(const Entity *text, const char *key, float usual)
{
    double value = entity_number(text, key);
    return value != 0 && coordinate_fits(value) ? (float)value : usual;
}

NavVec quake_direction(const Entity *text)
{
    NavVec angles = entity_vector(text, "angles");
    float yaw = quake_number(text, "angle", angles.y);
    if (yaw == ANGLE_UP || yaw == ANGLE_DOWN)
        return (NavVec){0, 0, yaw == ANGLE_UP ? 1 : -1};
    double turn = yaw * RADIANS_PER_DEGREE, dip = angles.x * RADIANS_PER_DEGREE;
    return (NavVec){(float)(cos(turn) * cos(dip)), (float)(sin(turn) * cos(dip)), (float)-sin(dip)};
}

static NavVec size_of(const NavQuakeEntity *entity)
{
    return nav_sub(entity->bounds.max, entity->bounds.min);
}

static void set_slide(const Entity *text, NavQuakeEntity *entity, Motion usual)
{
    NavVec direction = quake_direction(text);
    float travel =
        fabsf(nav_dot(direction, size_of(entity))) - quake_number(text, "lip", usual.lip);
    entity->moved = nav_along(entity->rest, direction, travel);
    entity->speed = fabsf(quake_number(text, "speed", usual.speed));
    entity->wait_seconds = quake_number(text, "wait", usual.wait);
    entity->shot = entity_number(text, "health") > 0;
}

static void set_up_door(const Entity *text, NavQuakeEntity *entity)
{
    set_slide(text, entity, DOOR);
    entity->locked = entity_has_flag(text, DOOR_KEYS);
    entity->toggles = entity_has_flag(text, DOOR_TOGGLES);
    if (entity_has_flag(text, DOOR_STARTS_OPEN)) {
        NavVec closed = entity->rest;
        entity->rest = entity->moved;
        entity->moved = closed;
    }
}

// The game first draws it back from the wall; here it only slides aside.
static void set_up_secret_door(const Entity *text, NavQuakeEntity *entity)
{
    set_slide(text, entity, SECRET_DOOR);
    entity->secret = true;
    entity->shot = !entity->name;
    if (entity_has_flag(text, SECRET_STAYS_OPEN))
        entity->wait_seconds = -1;
}

static void set_up_button(const Entity *text, NavQuakeEntity *entity)
{
    set_slide(text, entity, BUTTON);
    entity->senses = !entity->shot;
    entity->sensor = nav_box_grown(nav_box_moved(entity->bounds, entity->rest), BUTTON_REACH);
}

// The middle of a span, less `inset` at each end.
static void narrow(float *low, float *high, float inset)
{
    inset = nav_min(inset, (*high - *low) / 2);
    *low += inset;
    *high -= inset;
}

// It is drawn at the top. One with a name waits there until it is fired.
static void set_up_lift(const Entity *text, NavQuakeEntity *entity)
{
    float travel = quake_number(text, "height", size_of(entity).z - LIFT.lip);
    NavBox sensor = nav_box_moved(entity->bounds, entity->rest);
    narrow(&sensor.min.x, &sensor.max.x, LIFT_SENSOR_INSET);
    narrow(&sensor.min.y, &sensor.max.y, LIFT_SENSOR_INSET);
    sensor.min.z = sensor.max.z - travel;
    sensor.max.z =
        (entity_has_flag(text, LIFT_LOW_SENSOR) ? sensor.min.z : sensor.max.z) + LIFT_SENSOR_HEIGHT;
    entity->sensor = sensor;
    entity->senses = !entity->name;
    entity->moved = entity->rest;
    (entity->name ? &entity->moved : &entity->rest)->z -= travel;
    entity->speed = fabsf(quake_number(text, "speed", LIFT.speed));
    entity->wait_seconds = entity->name ? -1 : LIFT.wait;
}

static void set_up_train(const Entity *text, NavQuakeEntity *entity)
{
    entity->speed = fabsf(quake_number(text, "speed", TRAIN.speed));
}

static void set_up_volume(const Entity *text, NavQuakeEntity *entity)
{
    (void)text;
    entity->sensor = nav_box_moved(entity->bounds, entity->rest);
    entity->senses = true;
}

static void set_up_trigger(const Entity *text, NavQuakeEntity *entity)
{
    set_up_volume(text, entity);
    entity->shot = entity_number(text, "health") > 0;
    entity->senses = !entity->shot && !entity_has_flag(text, TRIGGER_NO_TOUCH);
    bool repeats = slice_is(entity_text(text, "classname"), "trigger_multiple");
    entity->wait_seconds = repeats ? quake_number(text, "wait", TRIGGER_WAIT) : -1;
}

// One with a name works only at the instant that it is fired, which maps use for monsters.
static void set_up_teleporter(const Entity *text, NavQuakeEntity *entity)
{
    set_up_volume(text, entity);
    entity->senses = !entity->name;
}

static void set_up_push(const Entity *text, NavQuakeEntity *entity)
{
    set_up_volume(text, entity);
    entity->velocity =
        nav_scale(quake_direction(text), quake_number(text, "speed", PUSH_SPEED) * PUSH_FACTOR);
}

static void set_up_item(const Entity *text, NavQuakeEntity *entity)
{
    Slice name = entity_text(text, "classname");
    if (name.length < sizeof entity->item_class)
        memcpy(entity->item_class, name.start, name.length);
    for (uint32_t flag = 1; flag <= ITEM_SIZES; flag <<= 1)
        entity->item_flags |= entity_has_flag(text, flag) ? flag : 0;
}

static void set_up_spawn(const Entity *text, NavQuakeEntity *entity)
{
    entity->velocity = quake_direction(text);
}

static const QuakeClass CLASSES[] = {
    {"func_wall", NAV_QUAKE_WALL, NAV_FIXTURE, true, true, NULL},
    {"func_bossgate", NAV_QUAKE_WALL, NAV_FIXTURE, true, true, NULL},
    {"func_door", NAV_QUAKE_DOOR, NAV_DOOR, true, true, set_up_door},
    {"func_door_secret", NAV_QUAKE_DOOR, NAV_DOOR, true, true, set_up_secret_door},
    {"func_plat", NAV_QUAKE_LIFT, NAV_MOVER, true, true, set_up_lift},
    {"func_train", NAV_QUAKE_TRAIN, NAV_MOVER, true, true, set_up_train},
    {"func_button", NAV_QUAKE_BUTTON, NAV_FIXTURE, true, true, set_up_button},
    {"trigger_multiple", NAV_QUAKE_TRIGGER, 0, false, true, set_up_trigger},
    {"trigger_once", NAV_QUAKE_TRIGGER, 0, false, true, set_up_trigger},
    {"trigger_secret", NAV_QUAKE_TRIGGER, 0, false, true, set_up_trigger},
    {"trigger_relay", NAV_QUAKE_RELAY, 0, false, false, NULL},
    {"trigger_teleport", NAV_QUAKE_TELEPORTER, NAV_PUSH, false, true, set_up_teleporter},
    {"trigger_push", NAV_QUAKE_PUSH, NAV_PUSH, false, true, set_up_push},
    {"trigger_hurt", NAV_QUAKE_HURT, NAV_HURT, false, true, set_up_volume},
    {"info_player_deathmatch", NAV_QUAKE_SPAWN, 0, false, false, set_up_spawn},
    {"item_*", NAV_QUAKE_ITEM, 0, false, false, set_up_item},
    {"weapon_*", NAV_QUAKE_ITEM, 0, false, false, set_up_item},
};

bool quake_in_deathmatch(const Entity *text)
{
    return !entity_has_flag(text, NOT_IN_DEATHMATCH);
}

bool quake_door_links(const Entity *text)
{
    return slice_is(entity_text(text, "classname"), "func_door") &&
           !entity_has_flag(text, DOOR_UNLINKED);
}

const QuakeClass *quake_class_of(const Entity *text)
{
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++)
        if (entity_class_is(text, CLASSES[i].name))
            return quake_in_deathmatch(text) ? &CLASSES[i] : NULL;
    return NULL;
}
