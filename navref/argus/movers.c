#include "navref/argus/movers.h"

#include <stdlib.h>

static const float LONGEST_HEAD_START = 60; // s that a train may have run before a trial
static const float HEAD_START_FRAME = 0.1f; // s
static const float LIFT_HOLD_SECONDS = 1;   // that a lift stays up after it was last touched
static const float TOUCH_MARGIN = 1;        // u by which the engine grows a body for triggers

static void fire_targets(Movers *movers, uint32_t target)
{
    for (uint32_t i = 0; target && i < movers->count; i++)
        if (movers->entities[i].name == target)
            nav_argus_movers_fire(movers, i);
}

void nav_argus_movers_fire(Movers *movers, uint32_t entity)
{
    movers->states[movers->entities[entity].leader].fired = true;
}

static void open_doors(Movers *movers, uint32_t leader)
{
    MoverPhase phase = movers->states[leader].phase;
    bool closes =
        movers->entities[leader].toggles && (phase == MOVER_LEAVING || phase == MOVER_AWAY);
    for (uint32_t i = leader; i < movers->solid_count; i++) {
        const NavQuakeEntity *door = &movers->entities[i];
        Mover *state = &movers->states[i];
        if (door->leader != leader)
            continue;
        if (closes) {
            state->phase = MOVER_RETURNING;
        } else if (state->phase == MOVER_AWAY) {
            state->wait_seconds = door->wait_seconds;
        } else if (state->phase != MOVER_LEAVING) {
            state->phase = MOVER_LEAVING;
            fire_targets(movers, door->target);
        }
    }
}

static void act(Movers *movers, uint32_t index)
{
    const NavQuakeEntity *entity = &movers->entities[index];
    Mover *state = &movers->states[index];
    bool at_rest = state->phase == MOVER_AT_REST;
    state->fired = false;
    if (entity->kind == NAV_QUAKE_DOOR) {
        open_doors(movers, index);
    } else if (entity->kind == NAV_QUAKE_LIFT && state->phase == MOVER_AWAY) {
        state->wait_seconds = LIFT_HOLD_SECONDS;
    } else if (entity->kind == NAV_QUAKE_RELAY) {
        fire_targets(movers, entity->target);
    } else if (entity->kind == NAV_QUAKE_TRIGGER && at_rest) {
        *state = (Mover){MOVER_AWAY, .wait_seconds = entity->wait_seconds};
        fire_targets(movers, entity->target);
    } else if (at_rest && index < movers->solid_count && entity->kind != NAV_QUAKE_WALL) {
        state->phase = MOVER_LEAVING;
    }
}

typedef struct {
    NavQuakeBody *const *items;
    uint32_t count;
} Bodies;

static bool is_inside(const Movers *movers, uint32_t entity, NavVec shift, NavVec feet)
{
    return nav_quake_trace_entity(movers->world, entity, shift, nav_quake_hull(), feet, feet)
        .start_solid;
}

// Where a body ends up when a mover, already at its new shift, has travelled by `travel`.
static NavVec pushed(const Movers *movers, uint32_t entity, const NavQuakeBody *body, NavVec travel)
{
    bool rides = body->on_ground && body->ground == movers->entities[entity].part;
    if (!rides && !is_inside(movers, entity, movers->shifts[entity], body->position))
        return body->position;
    NavQuakeSpace walls = nav_quake_bare_space(movers->world);
    return nav_quake_sweep(&walls, body->position, nav_add(body->position, travel)).end;
}

// False, with nothing moved, when a body is in the way and cannot yield.
static bool shift_to(Movers *movers, uint32_t entity, NavVec shift, Bodies bodies)
{
    NavVec before = movers->shifts[entity], travel = nav_sub(shift, before);
    movers->shifts[entity] = shift;
    for (uint32_t i = 0; i < bodies.count; i++) {
        if (is_inside(movers, entity, shift, pushed(movers, entity, bodies.items[i], travel))) {
            movers->shifts[entity] = before;
            return false;
        }
    }
    for (uint32_t i = 0; i < bodies.count; i++) {
        NavQuakeBody *body = bodies.items[i];
        body->position = pushed(movers, entity, body, travel);
        body->on_ground &= body->ground != movers->entities[entity].part; // it must land again
    }
    return true;
}

static void arrive(Movers *movers, uint32_t index)
{
    const NavQuakeEntity *entity = &movers->entities[index];
    Mover *state = &movers->states[index];
    if (state->phase == MOVER_RETURNING) {
        state->phase = MOVER_AT_REST;
        return;
    }
    state->phase = MOVER_AWAY;
    state->wait_seconds = entity->kind == NAV_QUAKE_TRAIN
                              ? movers->stops[entity->first_stop + state->stop].wait_seconds
                              : entity->wait_seconds;
    if (entity->kind == NAV_QUAKE_BUTTON)
        fire_targets(movers, entity->target);
}

static void travel(Movers *movers, uint32_t index, Bodies bodies, float seconds)
{
    const NavQuakeEntity *entity = &movers->entities[index];
    Mover *state = &movers->states[index];
    bool is_train = entity->kind == NAV_QUAKE_TRAIN, leaving = state->phase == MOVER_LEAVING;
    if (is_train && !entity->stop_count)
        return;
    NavVec end = is_train  ? movers->stops[entity->first_stop + state->stop].shift
                 : leaving ? entity->moved
                           : entity->rest;
    float left = nav_distance(movers->shifts[index], end), stride = entity->speed * seconds;
    NavVec next = left <= stride ? end : nav_between(movers->shifts[index], end, stride / left);
    if (shift_to(movers, index, next, bodies)) {
        if (left <= stride)
            arrive(movers, index);
    } else if (!is_train && entity->wait_seconds >= 0) {
        state->phase = leaving ? MOVER_RETURNING : MOVER_LEAVING;
    }
}

static void wait_away(const NavQuakeEntity *entity, Mover *state, float seconds)
{
    if (state->wait_seconds < 0 || entity->toggles ||
        (entity->kind == NAV_QUAKE_LIFT && entity->name))
        return;
    state->wait_seconds -= seconds;
    if (state->wait_seconds > 0)
        return;
    if (entity->kind == NAV_QUAKE_TRAIN) {
        state->phase = MOVER_LEAVING;
        state->stop = state->stop + 1 < entity->stop_count ? state->stop + 1 : entity->loop_stop;
    } else {
        state->phase = entity->kind == NAV_QUAKE_TRIGGER ? MOVER_AT_REST : MOVER_RETURNING;
    }
}

static void advance(Movers *movers, uint32_t index, Bodies bodies, float seconds)
{
    Mover *state = &movers->states[index];
    if (state->fired)
        act(movers, index);
    if (state->phase == MOVER_AWAY)
        wait_away(&movers->entities[index], state, seconds);
    else if (state->phase != MOVER_AT_REST)
        travel(movers, index, bodies, seconds);
}

void nav_argus_movers_advance(Movers *movers, NavQuakeBody *const *bodies, uint32_t body_count,
                              float seconds)
{
    for (uint32_t i = 0; i < movers->count; i++)
        advance(movers, i, (Bodies){bodies, body_count}, seconds);
}

bool nav_argus_movers_touch(Movers *movers, NavQuakeBody *body)
{
    NavBox reach = nav_box_grown(nav_box_moved(nav_quake_hull(), body->position), TOUCH_MARGIN);
    for (uint32_t i = 0; i < movers->count; i++) {
        const NavQuakeEntity *entity = &movers->entities[i];
        if (!entity->senses || !nav_boxes_overlap(reach, entity->sensor))
            continue;
        if (entity->kind != NAV_QUAKE_TELEPORTER && entity->kind != NAV_QUAKE_PUSH) {
            nav_argus_movers_fire(movers, i);
            continue;
        }
        body->velocity = entity->velocity;
        body->on_ground = false;
        if (entity->kind == NAV_QUAKE_TELEPORTER) {
            body->position = entity->exit;
            return true;
        }
    }
    return false;
}

void nav_argus_movers_make_room(Movers *movers, NavVec feet)
{
    for (uint32_t i = 1; i < movers->solid_count; i++) {
        const NavQuakeEntity *entity = &movers->entities[i];
        if (entity->kind == NAV_QUAKE_WALL || !is_inside(movers, i, movers->shifts[i], feet))
            continue;
        movers->shifts[i] = entity->moved;
        movers->states[i] = (Mover){MOVER_AWAY, .wait_seconds = entity->wait_seconds};
    }
}

bool nav_argus_movers_init(Movers *movers, const NavWorld *world, NavRandom *random)
{
    const NavQuakeMap *map = nav_world_quake(world);
    *movers = (Movers){.world = world};
    if (!map)
        return true;
    *movers = (Movers){world,
                       map->entities,
                       map->stops,
                       map->entity_count,
                       map->solid_count,
                       calloc(map->entity_count, sizeof *movers->states),
                       calloc(map->entity_count, sizeof *movers->shifts)};
    if (!movers->states || !movers->shifts)
        return false;
    uint32_t frames = nav_random_below(random, (uint32_t)(LONGEST_HEAD_START / HEAD_START_FRAME));
    for (uint32_t i = 0; i < movers->count; i++) {
        movers->shifts[i] = map->entities[i].rest;
        bool runs = map->entities[i].kind == NAV_QUAKE_TRAIN && !map->entities[i].name;
        movers->states[i].fired = runs;
        for (uint32_t frame = 0; runs && frame < frames; frame++)
            advance(movers, i, (Bodies){NULL, 0}, HEAD_START_FRAME);
    }
    return true;
}

NavQuakeSpace nav_argus_movers_space(const Movers *movers)
{
    NavQuakeSpace space = nav_quake_space(movers->world);
    space.shifts = movers->shifts;
    return space;
}

void nav_argus_movers_free(Movers *movers)
{
    free(movers->states);
    free(movers->shifts);
}
