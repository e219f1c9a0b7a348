// What a body sets off by touching it. Bots know of neither pushes nor teleports.
#include "navref/nextbot/devices.h"

static const float TOUCH_RANGE = 0.25f; // u; a blocked hull stops just short of a door
static const float PUSH_LIFT = 1;       // u, off the ground

static bool touches(const Nextbot *bot, uint32_t index)
{
    const NavPart *part = &nextbot_world(bot)->parts[index];
    const NavDevice *device = nav_part_device(nextbot_world(bot), part);
    NavVec feet = bot->player.position;
    NavBox hull = nextbot_hull(bot);
    if (device->flags & NAV_DEVICE_TRIGGERED)
        return nav_boxes_overlap(nav_box_moved(hull, feet), device->trigger);
    if (part->contents & NAV_DOOR)
        hull = nav_box_grown(hull, TOUCH_RANGE);
    return nav_nextbot_trace_device(bot, index, hull, feet, feet).start_solid;
}

static void teleport(Nextbot *bot, const NavPart *part, const NavDevice *device)
{
    Player *player = &bot->player;
    NavVec to = device->flags & NAV_DEVICE_RELATIVE ? nav_add(player->position, device->destination)
                                                    : device->destination;
    NEXTBOT_NARRATE(bot, &to, "is sent by the teleport '%s' to", part->name);
    player->position = to;
    player->move = NAV_MOVE_AIR;
    if (device->flags & NAV_DEVICE_TURNS_VIEW)
        nav_nextbot_view_reset(&bot->view, device->yaw, 0);
    nav_nextbot_look_around(bot);
}

// Returns what it adds to the motion for as long as it is touched.
static NavVec push(Nextbot *bot, const NavPart *part, const NavDevice *device)
{
    Player *player = &bot->player;
    NavVec none = {0, 0, 0};
    if (nextbot_is_on_ladder(bot) && !(device->flags & NAV_DEVICE_ON_LADDERS))
        return none;
    if (device->velocity.z > 0 && player->move == NAV_MOVE_WALK) {
        NavVec lifted = nav_raised(player->position, PUSH_LIFT);
        player->position =
            nav_nextbot_trace_body(bot, nextbot_hull(bot), player->position, lifted).end;
        player->move = NAV_MOVE_AIR;
    }
    if (!(device->flags & NAV_DEVICE_ONCE))
        return device->velocity;
    player->velocity = nav_add(player->velocity, device->velocity);
    nextbot_device_state(bot, part)->gone = true;
    return none;
}

void nav_nextbot_touch_devices(Nextbot *bot)
{
    const NavWorld *world = nextbot_world(bot);
    NavVec pushed = {0, 0, 0};
    uint32_t last_device = 0;
    for (uint32_t i = 0; i < bot->near.count; i++) {
        const NavPart *part = &world->parts[bot->near.parts[i]];
        if (!(part->contents & (NAV_DOOR | NAV_PUSH)) || part->device == last_device ||
            !touches(bot, bot->near.parts[i]))
            continue;
        last_device = part->device;
        if (part->contents & NAV_TELEPORT) {
            teleport(bot, part, nav_part_device(world, part));
            break;
        }
        if (part->contents & NAV_DOOR)
            nav_nextbot_touch_door(bot, bot->near.parts[i]);
        else
            pushed = nav_add(pushed, push(bot, part, nav_part_device(world, part)));
    }
    if (nav_player_is_pushed(pushed) && !bot->pushed)
        NEXTBOT_NARRATE(bot, NULL, "is caught by a push");
    bot->pushed = nav_player_is_pushed(pushed);
    nav_player_push(&bot->player, pushed);
}
