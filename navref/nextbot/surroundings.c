// What is near a bot, and what its body collides with.
#include "navref/nextbot/devices.h"

static const float LOOK_RANGE = 96;    // u around the hull
static const float LOOK_INTERVAL = 40; // u; the rest of the range is more than a tick's travel

// All that a door may reach, and the volume that opens it.
static NavBox reach_of(const NavPart *part, const NavDevice *device)
{
    if (!device || !(part->contents & NAV_DOOR))
        return part->bounds;
    NavBox reach = nav_box_union(part->bounds, nav_box_moved(part->bounds, device->open.offset));
    if (device->open.degrees != 0) {
        NavVec hinge = device->open.hinge;
        float radius =
            nav_distance_across(hinge, reach.min) + nav_distance_across(reach.min, reach.max);
        reach = nav_box_union(reach, nav_box_grown((NavBox){hinge, hinge}, radius));
    }
    return device->flags & NAV_DEVICE_TRIGGERED ? nav_box_union(reach, device->trigger) : reach;
}

void nav_nextbot_look_around(Nextbot *bot)
{
    Surroundings *near = &bot->near;
    NavVec feet = bot->player.position, moved = nav_sub(feet, near->seen_from);
    if (near->seen && nav_dot(moved, moved) < LOOK_INTERVAL * LOOK_INTERVAL)
        return;
    const NavWorld *world = nextbot_world(bot);
    NavBox hull = nav_box_moved(nav_agent_hull(&bot->agent->base, false), feet);
    NavBox around = nav_box_grown(hull, LOOK_RANGE);
    *near = (Surroundings){.seen = true, .seen_from = feet, .parts = near->parts};
    uint32_t contents = 0;
    for (uint32_t i = 0; i < world->special_count; i++) {
        const NavPart *part = &world->parts[world->special_parts[i]];
        if (!nav_boxes_overlap(around, reach_of(part, nav_part_device(world, part))))
            continue;
        if (part->contents & NAV_WATER)
            near->water =
                contents & NAV_WATER ? nav_box_union(near->water, part->bounds) : part->bounds;
        contents |= part->contents;
        if (part->device)
            near->parts[near->count++] = world->special_parts[i];
    }
    bot->physics.nearby = contents;
    bot->physics.nothing_moves = !(contents & (NAV_DOOR | NAV_BREAKABLE)) &&
                                 (bot->trial->bot_count == 1 || !bot->agent->solid_bodies);
}

NavTrace nav_nextbot_trace_device(const Nextbot *bot, uint32_t part, NavBox hull, NavVec from,
                                  NavVec to)
{
    const NavWorld *world = nextbot_world(bot);
    const NavPart *it = &world->parts[part];
    const DeviceState *state = nextbot_device_state(bot, it);
    NavBox swept = nav_box_grown(nav_box_swept(hull, from, to), NAV_TRACE_GAP);
    if (state->gone || (state->share == 0 && !nav_boxes_overlap(swept, it->bounds)))
        return (NavTrace){.fraction = 1, .end = to, .part = NAV_NO_PART};
    NavPose pose = nav_nextbot_door_pose(nav_part_device(world, it), state);
    return nav_world_trace_part(world, part, pose, hull, from, to);
}

NavTrace nav_nextbot_trace_body(const Nextbot *bot, NavBox hull, NavVec from, NavVec to)
{
    const NavWorld *world = nextbot_world(bot);
    NavTrace trace = nav_world_trace(world, hull, from, to, NAV_BLOCKS_BODY & ~NAV_BREAKABLE);
    for (uint32_t i = 0; i < bot->near.count; i++) {
        uint32_t part = bot->near.parts[i];
        if (world->parts[part].contents & (NAV_DOOR | NAV_BREAKABLE)) {
            NavTrace other = nav_nextbot_trace_device(bot, part, hull, from, to);
            nav_trace_merge(&trace, &other);
        }
    }
    if (bot->agent->solid_bodies && bot->trial->bot_count > 1)
        nav_nextbot_meet_bodies(bot, hull, from, to, &trace);
    return trace;
}
