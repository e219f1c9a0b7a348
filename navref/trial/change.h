// What happens to a level during a trial, for followers whose meshes can change.
#pragma once

#include "navref/mesh/tile_set.h"

typedef enum {
    NAV_OBSTACLE_CARVES,
    NAV_OBSTACLE_CARVES_WHEN_STILL, // while it moves, agents steer around it
    NAV_OBSTACLE_STEERED_AROUND,    // paths still lead through it
} NavObstacleMode;

// An upright box or cylinder.
typedef struct {
    NavVec base; // the middle of its underside
    NavVec size; // a cylinder's x and y are its diameter
    float yaw;   // degrees anticlockwise from above
    bool round;
    NavObstacleMode mode;
} NavObstacle;

typedef enum {
    NAV_CHANGE_OBSTACLE, // it appears, or moves
    NAV_CHANGE_OBSTACLE_GONE,
    NAV_CHANGE_LINK_ON,
    NAV_CHANGE_LINK_OFF,
    NAV_CHANGE_KIND_COUNT
} NavChangeKind;

typedef struct {
    float seconds;
    NavChangeKind kind;
    char name[NAV_NAME_BYTES]; // of the obstacle or the link
    NavObstacle obstacle;
} NavChange;
