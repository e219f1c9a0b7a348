// What other bots are to one: solid bodies in some games, and in NEO only someone to step away
// from.
#include "navref/nextbot/bot.h"

static const float PERSONAL_SPACE = 32; // u

static bool is_another(const Nextbot *bot, const NavBot *other)
{
    return other != bot->shared && other->present;
}

void nav_nextbot_meet_bodies(const Nextbot *bot, NavBox hull, NavVec from, NavVec to,
                             NavTrace *trace)
{
    NavBox swept = nav_box_swept(hull, from, to);
    for (uint32_t i = 0; i < bot->trial->bot_count; i++) {
        const NavBot *other = &bot->trial->bots[i];
        if (!is_another(bot, other) || !nav_boxes_overlap(swept, nav_bot_bounds(other)))
            continue;
        NavTrace bump = nav_trace_box(nav_bot_bounds(other), hull, from, to);
        bump.contents = NAV_SOLID;
        nav_trace_merge(trace, &bump);
    }
}

void nav_nextbot_make_room(Nextbot *bot)
{
    if (bot->agent->solid_bodies || bot->keys & KEYS_THAT_MOVE)
        return;
    NavVec feet = bot->player.position, away = {0, 0, 0};
    for (uint32_t i = 0; i < bot->trial->bot_count; i++) {
        const NavBot *other = &bot->trial->bots[i];
        if (is_another(bot, other) && nav_distance(feet, other->body.position) < PERSONAL_SPACE)
            away = nav_add(away, nav_heading(other->body.position, feet));
    }
    nav_nextbot_press_toward(bot, nav_unit(away));
}
