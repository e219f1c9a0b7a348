// The brink guard, which keeps a bot out of pits and lava. To it a wall is a pit too, since a
// probe that is buried finds no floor.
#include "navref/argus/bot.h"

// Heights are u above the feet.
static const float PROBE_TOP = 28, PROBE_BOTTOM = -256;
static const float STAIR_TOP = 50, STAIR_BOTTOM = 16;
static const float GRATING_BOTTOM = -24, GAP_BOTTOM = -16;
static const float ABOVE_FLOOR = 2;                      // u at which liquid is looked for
static const float GRATING_SPAN = 17;                    // u to each side
static const float SHORT_PROBE = 32, LONGEST_PROBE = 52; // u ahead
static const float PROBE_PER_SPEED = 0.11f;              // u for each u/s over ARGUS_FAST
static const float WIDEST_REMEMBERED_TURN = 110;         // degrees
static const float FAN[] = {50, -50, 100, -100};         // degrees

typedef enum { FLOOR_DRY, FLOOR_DEADLY, FLOOR_NONE, FLOOR_BURIED } Floor;

static bool is_deadly(const ArgusBot *bot, NavVec point)
{
    return nav_quake_world_contents(bot->space.world, point) & (NAV_LAVA | NAV_SLIME);
}

static Floor floor_under(ArgusBot *bot, NavVec place, float top, float bottom)
{
    bot->public->result->traces++;
    NavTrace down = nav_quake_ray(&bot->space, nav_raised(place, top), nav_raised(place, bottom));
    if (down.fraction == 1)
        return down.start_solid ? FLOOR_BURIED : FLOOR_NONE;
    return is_deadly(bot, nav_raised(down.end, ABOVE_FLOOR)) ? FLOOR_DEADLY : FLOOR_DRY;
}

static bool has_bars(ArgusBot *bot, NavVec place, NavVec across)
{
    return floor_under(bot, nav_add(place, across), PROBE_TOP, GRATING_BOTTOM) == FLOOR_DRY &&
           floor_under(bot, nav_sub(place, across), PROBE_TOP, GRATING_BOTTOM) == FLOOR_DRY;
}

static bool place_is_safe(ArgusBot *bot, NavVec place)
{
    Floor floor = floor_under(bot, place, PROBE_TOP, PROBE_BOTTOM);
    if (floor == FLOOR_BURIED)
        return floor_under(bot, place, STAIR_TOP, STAIR_BOTTOM) == FLOOR_DRY;
    if (floor == FLOOR_DEADLY && argus_has_fix(bot, NAV_FIX_GRATING) &&
        (has_bars(bot, place, (NavVec){GRATING_SPAN, 0, 0}) ||
         has_bars(bot, place, (NavVec){0, GRATING_SPAN, 0}))) {
        nav_trial_report_fix(bot->trial, bot->public, NAV_FIX_GRATING);
        return true;
    }
    return floor == FLOOR_DRY;
}

static NavVec ahead(const ArgusBot *bot, float heading, float reach)
{
    return nav_along(bot->body.position, argus_direction(heading), reach);
}

bool nav_argus_heading_is_safe(ArgusBot *bot, float heading, float reach)
{
    return place_is_safe(bot, ahead(bot, heading, reach));
}

bool nav_argus_way_is_safe(ArgusBot *bot, NavVec place)
{
    NavVec way = nav_sub(place, bot->body.position);
    bool safe = true;
    for (int i = 1; safe && (float)i * ARGUS_LONG_PROBE < nav_length_across(way); i++)
        safe = nav_argus_heading_is_safe(bot, argus_bearing(way), (float)i * ARGUS_LONG_PROBE);
    return safe;
}

static float probe_reach(const ArgusBot *bot)
{
    float excess = nav_length_across(bot->body.velocity) - ARGUS_FAST;
    return argus_has_fix(bot, NAV_FIX_SPEED_PROBE)
               ? nav_clamp(SHORT_PROBE + PROBE_PER_SPEED * excess, SHORT_PROBE, LONGEST_PROBE)
               : SHORT_PROBE;
}

static float way_out(ArgusBot *bot, float heading, float reach)
{
    if (bot->has_deflection &&
        fabsf(argus_turn(heading, bot->deflection)) <= WIDEST_REMEMBERED_TURN &&
        nav_argus_heading_is_safe(bot, bot->deflection, ARGUS_LONG_PROBE))
        return bot->deflection;
    for (size_t i = 0; i < sizeof FAN / sizeof *FAN; i++)
        if (nav_argus_heading_is_safe(bot, heading + FAN[i], reach))
            return heading + FAN[i];
    return heading + 180;
}

bool nav_argus_deflect(ArgusBot *bot, float *heading)
{
    float reach = probe_reach(bot);
    if (is_deadly(bot, nav_raised(bot->body.position, ABOVE_FLOOR)) ||
        nav_argus_heading_is_safe(bot, *heading, reach))
        return false;
    if (reach > SHORT_PROBE &&
        floor_under(bot, ahead(bot, *heading, SHORT_PROBE), PROBE_TOP, PROBE_BOTTOM) == FLOOR_DRY)
        nav_trial_report_fix(bot->trial, bot->public, NAV_FIX_SPEED_PROBE);
    *heading = bot->deflection = argus_turn(0, way_out(bot, *heading, reach));
    bot->has_deflection = true;
    return true;
}

bool nav_argus_at_gap(ArgusBot *bot)
{
    NavVec place = ahead(bot, argus_bearing(bot->body.velocity), SHORT_PROBE);
    return floor_under(bot, place, PROBE_TOP, GAP_BOTTOM) != FLOOR_DRY;
}

bool nav_argus_jump_lands(ArgusBot *bot)
{
    float flight_seconds = 2 * bot->agent->jump_speed / NAV_QUAKE_GRAVITY;
    NavVec landing =
        nav_along(bot->body.position, nav_at_height(bot->body.velocity, 0), flight_seconds);
    return floor_under(bot, landing, PROBE_TOP, GAP_BOTTOM) == FLOOR_DRY &&
           nav_argus_sees(&bot->space, bot->body.position, landing);
}
