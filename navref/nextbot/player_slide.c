#include "navref/nextbot/player_parts.h"

enum { MOST_SWEEPS = 4, TICKS_BETWEEN_SURVEYS = 6 };

static const float SURVEY_FOOTING = 1;       // u that the hull overlaps the floor, at the least
static const float SURVEY_FLATNESS = 0.001f; // u

static const float LEAST_RISE = 2 * NAV_TRACE_GAP;

static const NavVec AT_REST = {0, 0, 0};

static NavVec along_surface(NavVec velocity, NavVec normal)
{
    NavVec clipped = nav_along(velocity, normal, -nav_dot(velocity, normal));
    float rounding = nav_dot(clipped, normal);
    return rounding < 0 ? nav_along(clipped, normal, -rounding) : clipped;
}

// What is left of `velocity` among surfaces that the hull touches all at once.
static NavVec along_surfaces(NavVec velocity, const NavVec *normals, int count)
{
    for (int i = 0; i < count; i++) {
        NavVec clipped = along_surface(velocity, normals[i]);
        bool clears_the_rest = true;
        for (int other = 0; other < count; other++)
            clears_the_rest &= other == i || nav_dot(clipped, normals[other]) >= 0;
        if (clears_the_rest)
            return clipped;
    }
    if (count != 2)
        return AT_REST;
    NavVec crease = nav_unit(nav_cross(normals[0], normals[1]));
    return nav_scale(crease, nav_dot(crease, velocity));
}

// `trace` is the first sweep, of the whole tick's move.
static void slide_from(Player *player, const PlayerPhysics *physics, NavTrace trace)
{
    const NavVec original = player->velocity;
    NavVec unclipped = original, normals[MOST_SWEEPS];
    int touched = 0;
    float seconds_left = PLAYER_TICK;
    bool progressed = false;

    for (int sweep = 1; !trace.start_solid; sweep++) {
        if (trace.fraction > 0) {
            player->position = trace.end;
            unclipped = player->velocity;
            touched = 0;
            progressed = true;
        }
        if (trace.fraction == 1)
            return;
        seconds_left *= 1 - trace.fraction;
        normals[touched++] = trace.normal;
        player->velocity = along_surfaces(unclipped, normals, touched);

        bool glances_off = touched == 1 && player->move == NAV_MOVE_AIR;
        if (!glances_off && nav_dot(player->velocity, original) <= 0)
            break;
        if (sweep == MOST_SWEEPS) {
            if (progressed)
                return;
            break;
        }
        NavVec to = nav_along(player->position, player->velocity, seconds_left);
        trace = player_sweep(player, physics, player->position, to);
    }
    player->velocity = AT_REST;
}

static NavTrace sweep_one_tick(Player *player, const PlayerPhysics *physics)
{
    NavVec to = nav_along(player->position, player->velocity, PLAYER_TICK);
    return player_sweep(player, physics, player->position, to);
}

void nav_player_slide(Player *player, const PlayerPhysics *physics)
{
    NavTrace trace = sweep_one_tick(player, physics);
    player->embedded_ticks += trace.start_solid && !player->embedded_ticks;
    slide_from(player, physics, trace);
}

static float step_of(const PlayerPhysics *physics)
{
    return physics->agent->base.step_height + NAV_TRACE_GAP;
}

// The same slide made a step higher, then lowered. False when it does not come down on a floor.
static bool slide_raised(Player *player, const PlayerPhysics *physics)
{
    NavVec from = player->position;
    player->position = nav_raised(from, step_of(physics));
    NavTrace ahead = sweep_one_tick(player, physics);
    // Only under a low ceiling is the way up worth a sweep of its own.
    if (ahead.start_solid) {
        player->position = player_sweep(player, physics, from, player->position).end;
        ahead = sweep_one_tick(player, physics);
    }
    slide_from(player, physics, ahead);
    NavVec above = player->position;
    NavTrace down = player_sweep(player, physics, above, nav_raised(above, -step_of(physics)));
    player->position = down.end;
    return player_can_stand_on(&down);
}

// On a slope each tick is a step. One that ends higher shows that the level way was blocked, which
// spares sweeping it.
static bool keeps_climbing(Player *player, const PlayerPhysics *physics)
{
    NavVec from = player->position, velocity = player->velocity;
    if (slide_raised(player, physics) && player->position.z > from.z + LEAST_RISE &&
        nav_distance(player->velocity, velocity) == 0)
        return true;
    player->position = from;
    player->velocity = velocity;
    return false;
}

bool nav_player_slide_or_step(Player *player, const PlayerPhysics *physics, NavTrace blocked)
{
    NavVec from = player->position, velocity = player->velocity;
    bool came_down = slide_raised(player, physics);
    NavVec raised = player->position, raised_velocity = player->velocity;
    // A step that met nothing has gone as far as any slide could.
    if (came_down && nav_distance(raised_velocity, velocity) == 0) {
        player->going_uphill = raised.z > from.z + LEAST_RISE;
        return true;
    }
    player->position = from;
    player->velocity = velocity;
    slide_from(player, physics, blocked);
    if (!came_down ||
        nav_distance_across(from, raised) < nav_distance_across(from, player->position))
        return false;
    player->position = raised;
    player->velocity = nav_at_height(raised_velocity, player->velocity.z);
    return true;
}

// A hull that is anywhere within `reach` of the centre lies inside the wide box, and covers the
// narrow one.
static bool survey_ahead(Player *player, const PlayerPhysics *physics)
{
    const NavAgent *body = &physics->agent->base;
    float half = body->width / 2, reach = half - SURVEY_FOOTING;
    NavVec center = nav_along(player->position, nav_unit(player->velocity), reach);
    NavBox wide = {{-half - reach, -half - reach, 0}, {half + reach, half + reach, body->height}};
    NavBox narrow = {{-SURVEY_FOOTING, -SURVEY_FOOTING, 0}, {SURVEY_FOOTING, SURVEY_FOOTING, 1}};
    NavTrace down = physics->trace(physics->context, narrow, center, nav_raised(center, -1));
    player->open_ground = (NavBox){nav_add(center, (NavVec){-reach, -reach, 0}),
                                   nav_add(center, (NavVec){reach, reach, 0})};
    return down.normal.z == 1 && center.z - down.end.z < SURVEY_FLATNESS &&
           !physics->trace(physics->context, wide, center, center).start_solid;
}

// Most ticks are spent on open floor, where two traces can stand for a dozen.
static bool crosses_open_ground(Player *player, const PlayerPhysics *physics)
{
    NavVec to = nav_along(player->position, player->velocity, PLAYER_TICK);
    NavBox end = {to, to};
    if (!player->knows_open_ground || !nav_boxes_overlap(player->open_ground, end)) {
        player->knows_open_ground = false;
        if (player->ticks_to_survey) {
            player->ticks_to_survey--;
            return false;
        }
        player->knows_open_ground =
            survey_ahead(player, physics) && nav_boxes_overlap(player->open_ground, end);
        if (!player->knows_open_ground) {
            player->ticks_to_survey = TICKS_BETWEEN_SURVEYS;
            return false;
        }
    }
    player->position = to;
    return true;
}

bool nav_player_stride(Player *player, const PlayerPhysics *physics)
{
    player->going_uphill = player->going_uphill && keeps_climbing(player, physics);
    if (player->going_uphill)
        return true;
    if (physics->nothing_moves && !player->on_a_slope && crosses_open_ground(player, physics))
        return true;
    NavTrace ahead = sweep_one_tick(player, physics);
    if (ahead.start_solid) {
        player->embedded_ticks += !player->embedded_ticks;
        player->velocity = AT_REST;
        return false;
    }
    if (ahead.fraction == 1)
        player->position = ahead.end;
    else if (nav_player_slide_or_step(player, physics, ahead))
        return true;

    NavVec below = nav_raised(player->position, -step_of(physics));
    NavTrace down = player_sweep(player, physics, player->position, below);
    if (!player_can_stand_on(&down))
        return false;
    player->position = down.end;
    player->on_a_slope = down.normal.z < 1;
    return true;
}
