#include "study/fix/walks.h"

#include "core/array.h"
#include "navref/argus/argus.h"
#include "navref/argus/crossing.h"

static const float THERE = 4; // u across

static bool can_cross(const NavWorld *world, NavVec from, NavVec to, NavGait gait)
{
    NavQuakeSpace space = nav_quake_space(world);
    return nav_distance(from, to) <= LONGEST_WALK && nav_quake_fit(&space, &from) &&
           nav_quake_cross(&space, from, to, (NavCrossingRules){gait, .reach = THERE}).end ==
               NAV_CROSSED;
}

bool can_walk(const NavWorld *world, NavVec from, NavVec to)
{
    return can_cross(world, from, to,
                     from.z - to.z > NAV_QUAKE_STEP ? NAV_GAIT_DROP : NAV_GAIT_FIRM);
}

bool can_jump(const NavWorld *world, NavVec from, NavVec to)
{
    return can_cross(world, from, to, NAV_GAIT_JUMP);
}

bool is_stopped_by_a_wall(const NavWorld *world, NavVec from, NavVec to)
{
    NavQuakeSpace space = nav_quake_bare_space(world);
    return nav_quake_fit(&space, &from) && !can_jump(world, from, to) &&
           nav_quake_cross(&space, from, to,
                           (NavCrossingRules){NAV_GAIT_DROP, true, .reach = NAV_ARGUS_ARRIVAL})
                   .end == NAV_CROSSING_BLOCKED;
}

bool is_a_jump_from_lava(const NavWorld *world, NavVec place)
{
    enum { HEADINGS = 24 };
    NavQuakeSpace space = nav_quake_bare_space(world);
    bool fits = nav_quake_fit(&space, &place), hurts = false;
    for (int i = 0; fits && !hurts && i < HEADINGS; i++) {
        float angle = 360.0f * (float)i / HEADINGS * NAV_RADIANS_PER_DEGREE;
        NavVec to = nav_along(place, (NavVec){nav_cos(angle), nav_sin(angle), 0}, LONGEST_WALK);
        NavCrossingRules rules = {NAV_GAIT_JUMP, .slides = true, .reach = THERE};
        hurts = nav_quake_cross(&space, place, to, rules).end == NAV_CROSSING_HURT;
    }
    return hurts;
}

bool is_on_foot(const NavLink *link)
{
    return link && (link->kind == NAV_LINK_WALK || link->kind == NAV_LINK_DROP ||
                    link->kind == NAV_LINK_JUMP);
}

typedef struct {
    uint32_t node;
    float distance;
} Neighbour;

static int nearest_first(const void *a, const void *b)
{
    const Neighbour *first = a, *second = b;
    return first->distance != second->distance ? COMPARE(first->distance, second->distance)
                                               : COMPARE(first->node, second->node);
}

Walks walks_find(const NavLevel *level, NavVec place, bool inward, const bool *allowed)
{
    const NavArea *nodes = level->mesh->areas;
    ARRAY(Neighbour) near = {0};
    for (uint32_t i = 0; i < level->mesh->area_count; i++)
        if (!allowed || allowed[i])
            ARRAY_PUSH(near, (Neighbour){i, nav_distance(place, nodes[i].center)});
    ARRAY_SORT(near, nearest_first);
    Walks walks = {0};
    for (size_t i = 0; i < near.count && walks.count < MOST_WALKS; i++) {
        NavVec node = nodes[near.items[i].node].center;
        if (can_walk(level->world, inward ? node : place, inward ? place : node))
            walks.nodes[walks.count++] = near.items[i].node;
    }
    ARRAY_FREE(near);
    return walks;
}

NavVec whole_units(const Frame *frame, NavVec place)
{
    NavVec game = frame_out(frame, place);
    return (NavVec){roundf(game.x) + 0, roundf(game.y) + 0,
                    ceilf(game.z - NAV_QUAKE_PRINT_SLACK) + 0};
}

bool walk_ends_at(const NavWorld *world, NavVec from, NavVec *to)
{
    NavQuakeSpace space = nav_quake_space(world);
    if (!nav_quake_fit(&space, &from))
        return false;
    NavCrossing crossing =
        nav_quake_cross(&space, from, *to, (NavCrossingRules){NAV_GAIT_FIRM, .reach = THERE});
    *to = crossing.position;
    return crossing.end == NAV_CROSSED || crossing.end == NAV_CROSSING_MISSED;
}

// A bot turns for the next node before it reaches this one, so it must have room on both sides.
static bool is_roomy(const NavWorld *world, NavVec from, NavVec to)
{
    static const float MARGIN = 12; // u
    NavVec way = nav_sub(to, from);
    NavVec aside = nav_scale((NavVec){-way.y, way.x, 0}, MARGIN / nav_length_across(way));
    NavVec left = nav_add(nav_between(from, to, 0.5f), aside);
    NavVec right = nav_sub(nav_between(from, to, 0.5f), aside);
    return can_walk(world, from, to) && can_walk(world, to, from) &&
           walk_ends_at(world, from, &left) && can_walk(world, left, to) &&
           walk_ends_at(world, from, &right) && can_walk(world, right, to);
}

static int best_first(const void *a, const void *b)
{
    const Shortcut *first = a, *second = b;
    return first->saving != second->saving ? COMPARE(second->saving, first->saving)
           : first->from != second->from   ? COMPARE(first->from, second->from)
                                           : COMPARE(first->to, second->to);
}

static void add_shortcuts_from(const NavLevel *level, const bool *allowed, uint32_t from,
                               Shortcuts *shortcuts)
{
    const NavMesh *mesh = level->mesh;
    const NavArea *node = &mesh->areas[from];
    const NavLink *links = mesh->links + node->first_link;
    bool *known = mem_zeroed(mesh->area_count, sizeof *known);
    known[from] = true;
    for (const NavLink *link = links; link < links + node->link_count; link++)
        known[link->to] = true;
    for (const NavLink *link = links; link < links + node->link_count; link++) {
        const NavArea *middle = &mesh->areas[link->to];
        for (uint32_t i = 0; link->kind == NAV_LINK_WALK && i < middle->link_count; i++) {
            const NavLink *next = &mesh->links[middle->first_link + i];
            if (next->kind != NAV_LINK_WALK || known[next->to] || !allowed[next->to])
                continue;
            known[next->to] = true;
            float saving = nav_distance(link->start, link->end) +
                           nav_distance(next->start, next->end) -
                           nav_distance(link->start, next->end);
            if (nav_distance_across(link->start, next->end) > THERE &&
                is_roomy(level->world, link->start, next->end))
                ARRAY_PUSH(*shortcuts, (Shortcut){from, next->to, saving});
        }
    }
    free(known);
}

Shortcuts shortcuts_find(const NavLevel *level, const bool *allowed)
{
    Shortcuts shortcuts = {0};
    for (uint32_t i = 0; i < level->mesh->area_count; i++)
        if (allowed[i])
            add_shortcuts_from(level, allowed, i, &shortcuts);
    ARRAY_SORT(shortcuts, best_first);
    return shortcuts;
}
