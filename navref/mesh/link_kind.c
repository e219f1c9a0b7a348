#include "navref/mesh/mesh.h"

const char *nav_link_kind_name(NavLinkKind kind)
{
    static const char *const names[] = {
        [NAV_LINK_WALK] = "walk",
        [NAV_LINK_DROP] = "drop",
        [NAV_LINK_CLIMB] = "climb",
        [NAV_LINK_JUMP] = "jump",
        [NAV_LINK_DOOR] = "door",
        [NAV_LINK_LIFT] = "lift",
        [NAV_LINK_TRAIN] = "train",
        [NAV_LINK_TELEPORT] = "teleport",
        [NAV_LINK_SWIM] = "swim",
        [NAV_LINK_ROCKET_JUMP] = "rocket jump",
        [NAV_LINK_SPRINT_JUMP] = "sprint jump",
        [NAV_LINK_DOOR_JUMP] = "jump and door",
    };
    return names[kind];
}
