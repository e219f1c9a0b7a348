// What a map's doors, lifts and teleporters add to its graph.
#include "navref/build/draft.h"

static const float OUT_OF_THE_WAY = 4 * NAV_WORLD_REACH; // u
static const float LANDING_RANGE = 256; // u from a lift's middle or a teleporter's end to its seat

static const float THROW_FRAME_SECONDS = 0.05f;

enum { LONGEST_THROW_FRAMES = 100 };

// By walking up to it or by a button. Argus shoots no door, and gives up at one that waits for a
// key or a trigger.
static bool bot_can_open(const NavQuakeMap *map, const NavQuakeEntity *leader)
{
    bool opens = leader->senses;
    for (uint32_t i = 0; !opens && leader->name && i < map->solid_count; i++)
        opens =
            map->entities[i].kind == NAV_QUAKE_BUTTON && map->entities[i].target == leader->name;
    return opens && !leader->locked;
}

// Argus heads straight for a button, with no route.
static bool can_work(const Draft *draft, NavVec from, const NavQuakeEntity *button, NavVec door)
{
    NavVec middle = nav_between(button->bounds.min, button->bounds.max, 0.5f);
    if (button->shot) {
        NavTrace shot = nav_quake_ray(&draft->shut, nav_raised(from, NAV_ARGUS_EYE_HEIGHT), middle);
        return nav_distance(from, middle) < NAV_ARGUS_SHOT_RANGE &&
               (shot.fraction == 1 || shot.part == button->part);
    }
    bool stops = nav_distance(middle, door) < NAV_ARGUS_WATCHING_RANGE;
    NavCrossingRules rules = {NAV_GAIT_DROP, true, .reach = stops ? NAV_ARGUS_PRESSING_RANGE : 0};
    NavVec feet = nav_raised(middle, -NAV_QUAKE_ORIGIN_HEIGHT);
    // A bot turns anywhere near its node, and stalls off a pillar that stops a straight run.
    static const NavVec ASIDE[] = {
        {0, 0, 0}, {32, 0, 0}, {-32, 0, 0}, {0, 32, 0}, {0, -32, 0}}; // u
    for (size_t i = 0; i < sizeof ASIDE / sizeof *ASIDE; i++) {
        NavVec start = nav_quake_cross(&draft->shut, from, nav_add(from, ASIDE[i]),
                                       (NavCrossingRules){NAV_GAIT_FIRM, .reach = 1})
                           .position;
        NavVec end = nav_quake_cross(&draft->shut, start, feet, rules).position;
        if (nav_boxes_overlap(nav_box_moved(nav_quake_hull(), end), button->sensor))
            return nav_distance(from, middle) < NAV_ARGUS_BUTTON_RANGE;
    }
    return false;
}

static bool can_fire(const Draft *draft, NavVec from, uint32_t name, NavVec door)
{
    const NavQuakeMap *map = draft->map;
    for (const NavQuakeEntity *button = map->entities; button < map->entities + map->solid_count;
         button++)
        if (button->kind == NAV_QUAKE_BUTTON && button->target == name &&
            can_work(draft, from, button, door))
            return true;
    return false;
}

bool nav_draft_opens_way(const Draft *draft, NavVec from, NavVec to)
{
    const NavQuakeMap *map = draft->map;
    for (uint32_t i = 0; i < map->solid_count; i++) {
        const NavQuakeEntity *door = &map->entities[i];
        uint32_t name = map->entities[door->leader].name;
        if (door->kind == NAV_QUAKE_DOOR && name &&
            nav_quake_trace_entity(draft->shut.world, i, door->rest, nav_quake_hull(), from, to)
                    .part != NAV_NO_PART &&
            !can_fire(draft, from, name, nav_between(door->bounds.min, door->bounds.max, 0.5f)))
            return false;
    }
    return true;
}

void nav_draft_open_doors(Draft *draft)
{
    const NavQuakeMap *map = draft->map;
    for (uint32_t i = 0; i < map->solid_count; i++) {
        const NavQuakeEntity *entity = &map->entities[i];
        bool opens =
            entity->kind == NAV_QUAKE_DOOR && bot_can_open(map, &map->entities[entity->leader]);
        draft->shifts[i] = nav_raised(entity->rest, opens ? OUT_OF_THE_WAY : 0);
    }
}

// A test of the way between a sample and one place.
typedef struct {
    NavQuakeSpace space;
    NavVec place;
    NavGait gait;
    NavBox deck; // that the sample must be clear of
} Way;

static bool is_clear(const Way *way, NavVec feet)
{
    return !nav_boxes_overlap(way->deck, nav_box_moved(nav_quake_hull(), feet));
}

static bool leads_there(void *context, NavVec feet)
{
    const Way *way = context;
    return is_clear(way, feet) && nav_draft_crosses(&way->space, feet, way->place, way->gait);
}

static bool is_reached_from_there(void *context, NavVec feet)
{
    const Way *way = context;
    return is_clear(way, feet) && !nav_quake_portal_at(way->space.world, feet) &&
           nav_draft_crosses(&way->space, way->place, feet, way->gait);
}

static uint32_t find_sample(const Draft *draft, Way *way, bool (*suits)(void *, NavVec))
{
    return nav_sample_nearest(&draft->samples, way->place, LANDING_RANGE, suits, way);
}

static void link_samples(Draft *draft, uint32_t from, uint32_t to, NavLinkKind kind)
{
    if (from == NAV_NONE || to == NAV_NONE)
        return;
    uint32_t first = nav_draft_seat(draft, from);
    nav_draft_link(draft, first, nav_draft_seat(draft, to), kind);
}

static NavVec middle_of_top(NavBox box)
{
    return nav_at_height(nav_between(box.min, box.max, 0.5f), box.max.z + NAV_TRACE_GAP);
}

static void add_lift(Draft *draft, uint32_t index)
{
    const NavQuakeEntity *lift = &draft->map->entities[index];
    NavBox low = nav_box_moved(lift->bounds, lift->rest);
    NavBox high = nav_box_moved(lift->bounds, lift->moved);
    Way way = {draft->open, middle_of_top(low), NAV_GAIT_OVERHANG, nav_box_union(low, high)};
    way.space.mask |= NAV_MOVER;
    uint32_t foot = find_sample(draft, &way, leads_there);
    draft->shifts[index] = lift->moved;
    way.place = middle_of_top(high);
    uint32_t head = find_sample(draft, &way, is_reached_from_there);
    draft->shifts[index] = lift->rest;
    link_samples(draft, foot, head, NAV_LINK_LIFT);
}

// Argus counts a node as reached from 48 u away, so the entrance goes as far in as there is floor.
static void add_teleporter(Draft *draft, const NavQuakeEntity *teleporter)
{
    NavBox sensor = teleporter->sensor;
    NavVec mouth = nav_at_height(middle_of_top(sensor), sensor.min.z);
    NavBox nothing = {{INFINITY, 0, 0}, {INFINITY, 0, 0}};
    Way way = {draft->open, mouth, NAV_GAIT_DROP, nothing};
    uint32_t entrance = find_sample(draft, &way, leads_there);

    NavQuakeBody thrown = {teleporter->exit, teleporter->velocity, false, NAV_NO_PART};
    for (int frame = 0; frame < LONGEST_THROW_FRAMES && !thrown.on_ground; frame++)
        nav_quake_fall(&draft->shut, &thrown, THROW_FRAME_SECONDS);
    way.place = thrown.position;
    if (thrown.on_ground)
        link_samples(draft, entrance, find_sample(draft, &way, is_reached_from_there),
                     NAV_LINK_TELEPORT);
}

void nav_draft_add_machines(Draft *draft)
{
    for (uint32_t i = 0; i < draft->map->entity_count; i++) {
        const NavQuakeEntity *entity = &draft->map->entities[i];
        if (entity->kind == NAV_QUAKE_LIFT && entity->senses)
            add_lift(draft, i);
        else if (entity->kind == NAV_QUAKE_TELEPORTER && entity->senses)
            add_teleporter(draft, entity);
    }
}
