#include "navref/nextbot/slide.h"

enum { MOST_SWEEPS = 4 };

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
    player->embedded_ticks += trace.start_solid;
    slide_from(player, physics, trace);
}

// The same slide made a step higher, then lowered. False when it does not come down on a floor.
static bool slide_raised(Player *player, const PlayerPhysics *physics)
{
    float step = physics->agent->base.step_height + NAV_TRACE_GAP;
    NavVec from = player->position;
    player->position = player_sweep(player, physics, from, nav_raised(from, step)).end;
    slide_from(player, physics, sweep_one_tick(player, physics));
    NavVec above = player->position;
    NavTrace down = player_sweep(player, physics, above, nav_raised(above, -step));
    player->position = down.end;
    return player_can_stand_on(&down);
}

static void slide_or_step(Player *player, const PlayerPhysics *physics, NavTrace blocked)
{
    NavVec from = player->position;
    Player raised = *player;
    slide_from(player, physics, blocked);
    if (slide_raised(&raised, physics) &&
        nav_distance_across(from, raised.position) >= nav_distance_across(from, player->position)) {
        player->position = raised.position;
        player->velocity = nav_at_height(raised.velocity, player->velocity.z);
    }
}

bool nav_player_stride(Player *player, const PlayerPhysics *physics)
{
    NavTrace ahead = sweep_one_tick(player, physics);
    if (ahead.start_solid) {
        player->embedded_ticks++;
        player->velocity = AT_REST;
        return false;
    }
    if (ahead.fraction == 1)
        player->position = ahead.end;
    else
        slide_or_step(player, physics, ahead);

    NavVec below = nav_raised(player->position, -physics->agent->base.step_height - NAV_TRACE_GAP);
    NavTrace down = player_sweep(player, physics, player->position, below);
    if (!player_can_stand_on(&down))
        return false;
    player->position = down.end;
    return true;
}
