// The brink guard, which keeps a bot out of pits and lava. To it a wall is a pit too, since a
// probe that is buried finds no floor.
#include "navref/argus/bot.h"

// Heights are u above the feet.
static const float PROBE_TOP = 28, LINE_TOP = 48, PROBE_BOTTOM = -256;
static const float STAIR_TOP = 50, STAIR_BOTTOM = 16;
static const float GRATING_BOTTOM = -24, GAP_BOTTOM = -16;
static const float ABOVE_FLOOR = 2;                      // u at which liquid is looked for
static const float GRATING_SPAN = 17;                    // u to each side
static const float SHORT_PROBE = 32, LONGEST_PROBE = 52; // u ahead
static const float PROBE_PER_SPEED = 0.11f;              // u for each u/s over ARGUS_FAST
static const float WIDEST_REMEMBERED_TURN = 110;         // degrees
static const float FAN[] = {50, -50, 100, -100};         // degrees
// Of a jump that no link asks for: where its arc is traced, and where that may end.
static const float ARC_HEIGHT = 48, DEEPEST_LANDING = 220, NEAREST_LANDING = 64; // u
static const float ARC_PIECE_SECONDS = 0.1f;
static const double HAZARD_PAUSE = 1; // s between its reports

enum { ARC_PIECES = 12, RISING_PIECES = 3 };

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
    NavVec here = bot->body.position;
    float length = nav_distance_across(here, place);
    bool safe = true;
    for (int i = 1; safe && (float)i * ARGUS_LONG_PROBE < length; i++)
        safe = floor_under(bot, nav_between(here, place, (float)i * ARGUS_LONG_PROBE / length),
                           LINE_TOP, PROBE_BOTTOM) == FLOOR_DRY;
    return safe;
}

static float probe_reach(const ArgusBot *bot)
{
    float excess = nav_length_across(bot->body.velocity) - ARGUS_FAST;
    return argus_has_fix(bot, NAV_FIX_SPEED_PROBE)
               ? nav_clamp(SHORT_PROBE + PROBE_PER_SPEED * excess, SHORT_PROBE, LONGEST_PROBE)
               : SHORT_PROBE;
}

static bool turn_aside(ArgusBot *bot, float *heading, float reach)
{
    if (bot->has_deflection &&
        fabsf(argus_turn(*heading, bot->deflection)) <= WIDEST_REMEMBERED_TURN &&
        nav_argus_heading_is_safe(bot, bot->deflection, ARGUS_LONG_PROBE)) {
        *heading = bot->deflection;
        return true;
    }
    for (size_t i = 0; i < sizeof FAN / sizeof *FAN; i++) {
        if (nav_argus_heading_is_safe(bot, *heading + FAN[i], reach)) {
            *heading = bot->deflection = argus_turn(0, *heading + FAN[i]);
            bot->has_deflection = true;
            return true;
        }
    }
    bot->has_deflection = false;
    *heading += 180;
    return false;
}

static bool may_go_on(ArgusBot *bot, float heading, float reach)
{
    return is_deadly(bot, nav_raised(bot->body.position, ABOVE_FLOOR)) ||
           nav_argus_heading_is_safe(bot, heading, reach);
}

bool nav_argus_deflect(ArgusBot *bot, float *heading)
{
    float reach = probe_reach(bot);
    if (may_go_on(bot, *heading, reach))
        return false;
    if (bot->now >= bot->next_hazard) {
        bot->next_hazard = bot->now + HAZARD_PAUSE;
        argus_log(bot, "hazard");
    }
    if (reach > SHORT_PROBE &&
        floor_under(bot, ahead(bot, *heading, SHORT_PROBE), PROBE_TOP, PROBE_BOTTOM) == FLOOR_DRY)
        nav_trial_report_fix(bot->trial, bot->public, NAV_FIX_SPEED_PROBE);
    turn_aside(bot, heading, reach);
    return true;
}

bool nav_argus_bend(ArgusBot *bot, float *heading)
{
    return may_go_on(bot, *heading, ARGUS_LONG_PROBE) ||
           turn_aside(bot, heading, ARGUS_LONG_PROBE) ||
           nav_argus_heading_is_safe(bot, *heading, ARGUS_LONG_PROBE);
}

bool nav_argus_at_gap(ArgusBot *bot)
{
    NavVec place = ahead(bot, argus_bearing(bot->body.velocity), SHORT_PROBE);
    return floor_under(bot, place, PROBE_TOP, GAP_BOTTOM) != FLOOR_DRY;
}

bool nav_argus_jump_lands(ArgusBot *bot, float heading)
{
    NavVec from = nav_raised(bot->body.position, ARC_HEIGHT), at = from;
    NavVec velocity = nav_scale(argus_direction(heading), nav_length_across(bot->body.velocity));
    for (int piece = 1; piece <= ARC_PIECES; piece++) {
        float seconds = (float)piece * ARC_PIECE_SECONDS;
        velocity.z = bot->agent->jump_speed - NAV_QUAKE_GRAVITY * seconds / 2;
        bot->public->result->traces++;
        NavTrace flight = nav_quake_ray(&bot->space, at, nav_along(from, velocity, seconds));
        at = flight.end;
        if (flight.fraction < 1)
            return piece > RISING_PIECES && flight.normal.z > NAV_GROUND_NORMAL_Z &&
                   from.z - at.z <= DEEPEST_LANDING &&
                   nav_distance_across(from, at) >= NEAREST_LANDING &&
                   !is_deadly(bot, nav_raised(at, ABOVE_FLOOR));
    }
    return false;
}
