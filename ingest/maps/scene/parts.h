// What the files that read and write scenes share.
#pragma once

#include "ingest/maps/scene/scene.h"
#include "navref/mesh/builder.h"
#include "navref/world/builder.h"

typedef struct {
    const char *word;
    uint32_t value;
} SceneWord; // a list of them ends with a NULL word

extern const SceneWord SCENE_SIDES[];
extern const MeshWriter SCENE_WRITER;
extern const char *const SCENE_TOP_KEYS[NAV_TOP_COUNT];

// A turn about an upright axis.
typedef struct {
    NavVec pivot;
    float cosine, sine;
} SceneTurn;

// These read an entry's value: "1, 2, 3"; "0..300, -16..0"; one of `words`; several, or-ed.
bool scene_numbers(const IniSection *section, const IniEntry *entry, float *values, size_t count,
                   Error *error);
bool scene_ranges(const IniSection *section, const IniEntry *entry, float *lows, float *highs,
                  size_t count, Error *error);
bool scene_word(const IniSection *section, const IniEntry *entry, Slice text,
                const SceneWord *words, uint32_t *value, Error *error);
bool scene_flags(const IniSection *section, const IniEntry *entry, const SceneWord *words,
                 uint32_t *flags, Error *error);

// Reads the key `key`, and leaves `value` alone when it is absent.
bool scene_number(const IniSection *section, const char *key, float least, float most, float *value,
                  Error *error);

// These read the key `key`, which must be there, from `frame` into the inner one.
bool scene_position(const Frame *frame, const IniSection *section, const char *key,
                    NavVec *position, Error *error);
bool scene_box(const Frame *frame, const IniSection *section, const char *key, NavBox *box,
               Error *error);

// Likewise, `count` positions from one entry.
bool scene_points(const Frame *frame, const IniSection *section, const IniEntry *entry,
                  NavVec *points, size_t count, Error *error);

// Likewise, from three numbers that `entry` has given.
bool scene_point(const Frame *frame, const IniSection *section, const IniEntry *entry,
                 const float *values, NavVec *point, Error *error);

// Reads the keys `turn` and `pivot`, which may be absent.
bool scene_turn(const Frame *frame, const IniSection *section, SceneTurn *turn, Error *error);
NavVec scene_turned_direction(const SceneTurn *turn, NavVec direction);
NavVec scene_turned_point(const SceneTurn *turn, NavVec point);

#define SCENE_DEVICE_KEYS                                                                       \
    "slide", "swing", "hinge", "seconds", "wait", "trigger", "health", "velocity", "to", "yaw", \
        "flags"

extern const SceneWord SCENE_DEVICE_FLAGS[];

// Marks a door or a push as NAV_SCRIPTED when the section does not say how it works.
bool scene_read_device(const Frame *frame, const IniSection *section, uint32_t *contents,
                       NavDevice *device, Error *error);

// Each reads all the sections of its kinds.
bool scene_read_mesh(Scene *scene, NavMeshBuilder *builder, Error *error);
bool scene_read_world(const Scene *scene, NavWorldBuilder *builder, Error *error);
