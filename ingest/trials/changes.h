// Obstacles and link switches, as scenes and logs write them (docs/detour.md).
#pragma once

#include "ingest/maps/scene/scene.h"
#include "navref/trial/change.h"

#define EVERY_GROUP SIZE_MAX

typedef struct {
    NavChange change;
    size_t group; // of the starts whose trials it is part of
} ScriptedChange;

typedef ARRAY(ScriptedChange) LevelChanges;

// The names of their events in a log.
extern const char *const CHANGE_EVENTS[NAV_CHANGE_KIND_COUNT];

// Adds the scene's [obstacle] and [switch] sections.
bool changes_read(LevelChanges *changes, const Scene *scene, Error *error);

// Adds them as such sections. False when they differ between groups, which a scene cannot say.
bool changes_write(const LevelChanges *changes, size_t group_count, const Frame *frame, Text *text);

// Those of one group, in order of time. The caller frees the result.
NavChange *changes_of_group(const LevelChanges *changes, size_t group, uint32_t *count);

// Fills in the name, and an obstacle's shape, from an event's `detail`, such as
// "crate box 2 1 2 30 steer". `change` has its kind. False when the text is not of that form.
bool change_parse(Slice detail, const Frame *frame, NavChange *change);
void change_describe(const NavChange *change, const Frame *frame, Text *detail);
const char *obstacle_mode_name(NavObstacleMode mode);
