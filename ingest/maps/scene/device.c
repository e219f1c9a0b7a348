// The keys of a [solid] that say how a door, a breakable, a push or a teleport works.
#include "ingest/maps/scene/parts.h"

static const float LONGEST_SECONDS = 1e6f, MOST_HEALTH = 1e6f, MOST_DEGREES = 1e6f;
static const float USUAL_MOVE_SECONDS = 1, USUAL_WAIT_SECONDS = 4;

const SceneWord SCENE_DEVICE_FLAGS[] = {
    {"toggles", NAV_DEVICE_TOGGLES},   {"one_way", NAV_DEVICE_ONE_WAY},
    {"once", NAV_DEVICE_ONCE},         {"on_ladders", NAV_DEVICE_ON_LADDERS},
    {"relative", NAV_DEVICE_RELATIVE}, {0}};

// The keys that each kind takes.
static const struct {
    const char *key;
    uint32_t kind;
} OWNERS[] = {
    {"slide", NAV_DOOR},    {"swing", NAV_DOOR},       {"hinge", NAV_DOOR},  {"seconds", NAV_DOOR},
    {"wait", NAV_DOOR},     {"trigger", NAV_DOOR},     {"to", NAV_TELEPORT}, {"yaw", NAV_TELEPORT},
    {"velocity", NAV_PUSH}, {"health", NAV_BREAKABLE},
};

static bool check_owners(const IniSection *section, uint32_t contents, Error *error)
{
    uint32_t kind = contents & NAV_TELEPORT ? NAV_TELEPORT : contents;
    for (size_t i = 0; i < COUNT_OF(OWNERS); i++) {
        const IniEntry *entry = ini_find(section, OWNERS[i].key);
        if (entry && !(kind & OWNERS[i].kind))
            return FAIL_AT(error, section->path, entry->line,
                           "only a %s has '%s'" HINT "write kind = %s, or remove the line",
                           nav_contents_name(OWNERS[i].kind), entry->key,
                           nav_contents_name(OWNERS[i].kind));
    }
    return true;
}

// Leaves `vector` alone when the key is absent.
static bool read_vector(const Frame *frame, const IniSection *section, const char *key,
                        NavVec *vector, Error *error)
{
    return !ini_find(section, key) || scene_position(frame, section, key, vector, error);
}

static bool read_door(const Frame *frame, const IniSection *section, NavDevice *device,
                      Error *error)
{
    device->move_seconds = USUAL_MOVE_SECONDS;
    device->wait_seconds = USUAL_WAIT_SECONDS;
    device->flags |= ini_find(section, "trigger") ? NAV_DEVICE_TRIGGERED : 0;
    return read_vector(frame, section, "slide", &device->open.offset, error) &&
           scene_number(section, "swing", -MOST_DEGREES, MOST_DEGREES, &device->open.degrees,
                        error) &&
           (!ini_find(section, "swing") ||
            scene_position(frame, section, "hinge", &device->open.hinge, error)) &&
           scene_number(section, "seconds", 0, LONGEST_SECONDS, &device->move_seconds, error) &&
           scene_number(section, "wait", -LONGEST_SECONDS, LONGEST_SECONDS, &device->wait_seconds,
                        error) &&
           (!ini_find(section, "trigger") ||
            scene_box(frame, section, "trigger", &device->trigger, error));
}

bool scene_read_device(const Frame *frame, const IniSection *section, uint32_t *contents,
                       NavDevice *device, Error *error)
{
    *device = (NavDevice){.health = NAV_USUAL_HEALTH,
                          .flags = ini_find(section, "yaw") ? NAV_DEVICE_TURNS_VIEW : 0};
    bool told_how = ini_find(section, "slide") || ini_find(section, "swing") ||
                    ini_find(section, "to") || ini_find(section, "velocity");
    if (*contents & (NAV_DOOR | NAV_PUSH) && !(*contents & NAV_LOCKED) && !told_how)
        *contents |= NAV_SCRIPTED;
    const IniEntry *flags = ini_find(section, "flags");
    return check_owners(section, *contents, error) &&
           (!flags || scene_flags(section, flags, SCENE_DEVICE_FLAGS, &device->flags, error)) &&
           (!(*contents & NAV_DOOR) || read_door(frame, section, device, error)) &&
           scene_number(section, "health", 0, MOST_HEALTH, &device->health, error) &&
           read_vector(frame, section, "velocity", &device->velocity, error) &&
           read_vector(frame, section, "to", &device->destination, error) &&
           scene_number(section, "yaw", -MOST_DEGREES, MOST_DEGREES, &device->yaw, error);
}
