// Doors open at a touch or from their trigger, wait, and shut. Bots never press use.
#include "navref/nextbot/devices.h"

static const double FRESH_TOUCH_SECONDS = 0.5; // without one, before a toggling door heeds another

NavPose nav_nextbot_door_pose(const NavDevice *door, const DeviceState *state)
{
    return (NavPose){nav_scale(door->open.offset, state->share), door->open.hinge,
                     door->open.degrees * state->share * state->way};
}

static float way_to_swing(const NavDevice *door, const NavPart *part, NavVec opener)
{
    NavVec hinge = door->open.hinge;
    NavVec leaf = nav_sub(nav_between(part->bounds.min, part->bounds.max, 0.5f), hinge);
    bool toward_opener = nav_cross(leaf, nav_sub(opener, hinge)).z * door->open.degrees > 0;
    return toward_opener && !(door->flags & NAV_DEVICE_ONE_WAY) ? -1.0f : 1.0f;
}

void nav_nextbot_touch_door(Nextbot *bot, uint32_t index)
{
    const NavPart *part = &nextbot_world(bot)->parts[index];
    const NavDevice *door = nav_part_device(nextbot_world(bot), part);
    DeviceState *state = nextbot_device_state(bot, part);
    bool fresh = nextbot_now(bot) - state->touched > FRESH_TOUCH_SECONDS;
    bool triggered = door->flags & NAV_DEVICE_TRIGGERED;
    state->touched = nextbot_now(bot);
    if (state->share == 0 && !state->heading) {
        state->way = way_to_swing(door, part, bot->player.position);
        state->heading = 1;
        NEXTBOT_NARRATE(bot, NULL, "opens the door '%s'", part->name);
    } else if (triggered) {
        state->heading = state->share < 1;
        state->opened = state->touched;
    } else if (fresh && !state->heading && door->flags & NAV_DEVICE_TOGGLES) {
        state->heading = -1;
    }
}

static bool is_in_door(const Nextbot *bot, uint32_t device, NavVec feet)
{
    for (uint32_t i = 0; i < bot->near.count; i++) {
        uint32_t part = bot->near.parts[i];
        if (nextbot_world(bot)->parts[part].device == device &&
            nav_nextbot_trace_device(bot, part, nextbot_hull(bot), feet, feet).start_solid)
            return true;
    }
    return false;
}

// The door has just moved by `step`. False when a body has no room to be carried along.
static bool carries_bodies(Nextbot *bots, uint32_t device, const NavPose *step)
{
    for (Nextbot *bot = bots; bot < bots + bots->trial->bot_count; bot++) {
        if (!bot->shared->present || !is_in_door(bot, device, bot->player.position))
            continue;
        NavVec feet = nav_pose_move(step, bot->player.position);
        if (nav_nextbot_trace_body(bot, nextbot_hull(bot), feet, feet).start_solid)
            return false;
        bot->player.position = feet;
    }
    return true;
}

static void move_door(Nextbot *bots, uint32_t device)
{
    const NavDevice *door = &nextbot_world(bots)->devices[device - 1];
    DeviceState *state = &bots->devices[device - 1], before = *state;
    float stride = PLAYER_TICK / nav_max(door->move_seconds, PLAYER_TICK);
    state->share = nav_clamp(state->share + (float)state->heading * stride, 0, 1);
    NavPose step = nav_nextbot_door_pose(
        door, &(DeviceState){.share = state->share - before.share, .way = state->way});
    if (!carries_bodies(bots, device, &step)) {
        // A blocked door turns back, unless it is one that never shuts.
        *state = before;
        state->heading = door->wait_seconds < 0 ? before.heading : -before.heading;
    } else if (state->share == 0 || state->share == 1) {
        state->heading = 0;
        state->opened = nextbot_now(bots);
    }
}

void nav_nextbot_move_doors(Nextbot *bots)
{
    const NavWorld *world = nextbot_world(bots);
    for (uint32_t i = 0; i < world->device_count; i++) {
        const NavDevice *door = &world->devices[i];
        DeviceState *state = &bots->devices[i];
        if (state->heading)
            move_door(bots, i + 1);
        else if (state->share == 1 && door->wait_seconds >= 0 &&
                 !(door->flags & NAV_DEVICE_TOGGLES) &&
                 nextbot_now(bots) - state->opened >= door->wait_seconds)
            state->heading = -1;
    }
}
