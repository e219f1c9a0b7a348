// How a door, a breakable, a push or a teleport works. The parts of one entity share one device,
// and their contents tell which of its fields count.
#pragma once

#include "navref/vec.h"

#include <stdint.h>

#define NAV_USUAL_HEALTH 50.0f // of a breakable whose own is not known

enum {
    NAV_DEVICE_TOGGLES = 1 << 0,    // a door that stays open, until the next touch shuts it
    NAV_DEVICE_ONE_WAY = 1 << 1,    // a door that does not swing away from its opener
    NAV_DEVICE_TRIGGERED = 1 << 2,  // a door that `trigger` opens, in place of a touch
    NAV_DEVICE_ONCE = 1 << 3,       // a push that gives one impulse, and is gone
    NAV_DEVICE_ON_LADDERS = 1 << 4, // a push that moves climbers too
    NAV_DEVICE_RELATIVE = 1 << 5,   // a teleport whose `destination` is an offset
    NAV_DEVICE_TURNS_VIEW = 1 << 6, // a teleport that sets the view to `yaw`
};

// A shift, after a turn about an upright axis. A zeroed one is no move.
typedef struct {
    NavVec offset, hinge;
    float degrees; // anticlockwise from above
} NavPose;

typedef struct {
    uint32_t flags;

    NavPose open;       // a door's, from where it stands when the map starts
    float move_seconds; // that it takes each way
    float wait_seconds; // until it shuts again; negative for never
    NavBox trigger;

    float health; // a breakable's

    NavVec velocity; // a push's, in u/s

    NavVec destination; // a teleport's, for the feet
    float yaw;
} NavDevice;

static inline NavVec nav_pose_turn(const NavPose *pose, NavVec direction)
{
    float angle = pose->degrees * NAV_RADIANS_PER_DEGREE, cosine = nav_cos(angle),
          sine = nav_sin(angle);
    return (NavVec){direction.x * cosine - direction.y * sine,
                    direction.x * sine + direction.y * cosine, direction.z};
}

static inline NavVec nav_pose_move(const NavPose *pose, NavVec point)
{
    NavVec turned = nav_add(pose->hinge, nav_pose_turn(pose, nav_sub(point, pose->hinge)));
    return nav_add(pose->degrees == 0 ? point : turned, pose->offset);
}
