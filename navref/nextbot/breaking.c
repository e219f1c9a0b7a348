// A bot that finds a breakable between itself and its waypoint stops, and attacks it.
#include "navref/nextbot/devices.h"

static const float SWEEP_LIFT = 10;      // u
static const float ATTACK_RANGE = 500;   // u
static const double ATTACK_SECONDS = 10; // after which it looks again
// Weapons are not simulated, so these two are snag's own.
static const double AIM_SECONDS = 0.5;
static const float DAMAGE_PER_SECOND = 100;

static uint32_t breakable_in_the_way(const Nextbot *bot)
{
    const NavWorld *world = nextbot_world(bot);
    NavVec from = nav_raised(bot->player.position, SWEEP_LIFT);
    NavVec to = nav_raised(nextbot_goal(bot)->position, SWEEP_LIFT);
    NavTrace first = {.fraction = 1, .part = NAV_NO_PART};
    for (uint32_t i = 0; i < world->special_count; i++) {
        uint32_t part = world->special_parts[i];
        if (world->parts[part].device && world->parts[part].contents & (NAV_BREAKABLE | NAV_DOOR)) {
            NavTrace trace = nav_nextbot_trace_device(bot, part, nextbot_hull(bot), from, to);
            nav_trace_merge(&first, &trace);
        }
    }
    if (!(first.contents & NAV_BREAKABLE) || nav_distance(from, first.end) > ATTACK_RANGE)
        return NAV_NO_PART;
    NavTrace solid =
        nav_world_trace(world, nextbot_hull(bot), from, to, NAV_BLOCKS_BODY & ~NAV_BREAKABLE);
    return solid.fraction < first.fraction ? NAV_NO_PART : first.part;
}

bool nav_nextbot_attack_breakable(Nextbot *bot)
{
    Attack *attack = &bot->attack;
    const NavWorld *world = nextbot_world(bot);
    double now = nextbot_now(bot);
    if (!attack->target) {
        uint32_t part =
            bot->path.count && world->device_count ? breakable_in_the_way(bot) : NAV_NO_PART;
        if (part == NAV_NO_PART)
            return false;
        *attack = (Attack){&world->parts[part], now};
        NEXTBOT_NARRATE(bot, NULL, "stops to attack the breakable '%s'", attack->target->name);
    }
    const NavPart *target = attack->target;
    DeviceState *state = nextbot_device_state(bot, target);
    nav_nextbot_view_request(&bot->view, nav_between(target->bounds.min, target->bounds.max, 0.5f),
                             LOOK_HIGH, PLAYER_TICK * NEXTBOT_TICKS_PER_UPDATE, now);
    if (now - attack->began >= AIM_SECONDS && !state->gone) {
        state->damage += DAMAGE_PER_SECOND * PLAYER_TICK * NEXTBOT_TICKS_PER_UPDATE;
        state->gone = state->damage >= nav_part_device(world, target)->health;
        if (state->gone)
            NEXTBOT_NARRATE(bot, NULL, "breaks it");
    }
    if (state->gone || now - attack->began >= ATTACK_SECONDS)
        attack->target = NULL;
    return true;
}
