#include "navref/world/quake.h"

#include "navref/box_tree.h"
#include "navref/world/shapes.h"

#include <stdlib.h>

// The widest body that each hull serves, and the lowest corner of the box that it was grown by.
static const struct {
    float widest;
    NavVec corner;
} HULLS[NAV_HULL_COUNT] = {
    {3, {0, 0, 0}},
    {32, {-16, -16, -NAV_QUAKE_ORIGIN_HEIGHT}},
    {INFINITY, {-32, -32, -NAV_QUAKE_ORIGIN_HEIGHT}},
};

static const float LARGEST_HULL = 88; // u, along any axis
static const float BACK_OFF = 0.1f;   // of a stretch, when its end has rounded into a solid

static float height_over(const NavPlane *plane, NavVec point)
{
    return nav_dot(plane->normal, point) - plane->distance;
}

uint32_t nav_hull_contents(const NavHullNode *nodes, int32_t root, NavVec point)
{
    int32_t at = root;
    while (at >= 0)
        at = height_over(&nodes[at].plane, point) >= 0 ? nodes[at].front : nodes[at].back;
    return (uint32_t)~at;
}

typedef struct {
    const NavHullNode *nodes;
    int32_t root;
} Tree;

static uint32_t column_at(const NavQuakeColumns *columns, NavVec point)
{
    if (!columns->roots || !nav_boxes_overlap(columns->bounds, (NavBox){point, point}))
        return UINT32_MAX;
    uint32_t x = (uint32_t)((point.x - columns->bounds.min.x) * columns->per_unit);
    uint32_t y = (uint32_t)((point.y - columns->bounds.min.y) * columns->per_unit);
    return x < columns->across && y < columns->rows ? y * columns->across + x : UINT32_MAX;
}

// The smallest tree that answers for all between the two points.
static Tree tree_for(const NavQuakeMap *map, uint32_t entity, size_t hull, NavVec from, NavVec to)
{
    const NavQuakeColumns *columns = &map->columns;
    uint32_t column = entity || hull == NAV_HULL_LARGE ? UINT32_MAX : column_at(columns, from);
    if (column == UINT32_MAX || column != column_at(columns, to) ||
        columns->roots[column][hull] == NAV_QUAKE_WHOLE_TREE)
        return (Tree){map->nodes, map->entities[entity].roots[hull]};
    return (Tree){columns->nodes, columns->roots[column][hull]};
}

typedef struct {
    const NavHullNode *nodes;
    int32_t root;
    bool been_in_open;
    NavTrace trace;
} Sweep;

// A point on the swept line, and its fraction of the whole.
typedef struct {
    NavVec point;
    float fraction;
} Mark;

static Mark mark_between(Mark from, Mark to, float share)
{
    return (Mark){nav_between(from.point, to.point, share),
                  from.fraction + (to.fraction - from.fraction) * share};
}

static bool is_solid(const Sweep *sweep, int32_t root, NavVec point)
{
    return nav_hull_contents(sweep->nodes, root, point) & NAV_SOLID;
}

static void stop_at(Sweep *sweep, Mark from, Mark to, float share, NavVec normal)
{
    Mark stop = mark_between(from, to, share);
    while (share > 0 && is_solid(sweep, sweep->root, stop.point)) {
        share = nav_max(share - BACK_OFF, 0);
        stop = mark_between(from, to, share);
    }
    sweep->trace.fraction = stop.fraction;
    sweep->trace.end = stop.point;
    sweep->trace.normal = normal;
}

// Returns whether the sweep goes on past `to`.
static bool descend(Sweep *sweep, int32_t at, Mark from, Mark to)
{
    while (at >= 0) {
        const NavHullNode *node = &sweep->nodes[at];
        float start = height_over(&node->plane, from.point);
        float end = height_over(&node->plane, to.point);
        bool behind = start < 0;
        int32_t near = behind ? node->back : node->front, far = behind ? node->front : node->back;
        if (behind == (end < 0)) {
            at = near;
            continue;
        }
        float gap = behind ? -NAV_TRACE_GAP : NAV_TRACE_GAP;
        float share = nav_clamp((start - gap) / (start - end), 0, 1);
        Mark cut = mark_between(from, to, share);
        if (!descend(sweep, near, from, cut))
            return false;
        if (is_solid(sweep, far, cut.point)) {
            if (sweep->been_in_open)
                stop_at(sweep, from, to, share, nav_scale(node->plane.normal, behind ? -1 : 1));
            return false;
        }
        at = far;
        from = cut;
    }
    if (~at & NAV_SOLID)
        sweep->trace.start_solid = true;
    else
        sweep->been_in_open = true;
    return true;
}

const NavQuakeMap *nav_world_quake(const NavWorld *world)
{
    return world->collider == &nav_quake_collider ? ((const NavShapes *)world->shapes)->quake
                                                  : NULL;
}

NavTrace nav_quake_trace_entity(const NavWorld *world, uint32_t entity, NavVec shift, NavBox hull,
                                NavVec from, NavVec to)
{
    const NavQuakeMap *map = nav_world_quake(world);
    size_t size = 0;
    while (hull.max.x - hull.min.x > HULLS[size].widest)
        size++;
    NavVec offset = nav_sub(nav_sub(hull.min, HULLS[size].corner), shift);
    Mark start = {nav_add(from, offset), 0}, end = {nav_add(to, offset), 1};
    Tree tree = tree_for(map, entity, size, start.point, end.point);
    Sweep sweep = {tree.nodes, tree.root, false, .trace = {.fraction = 1, .part = NAV_NO_PART}};
    descend(&sweep, sweep.root, start, end);

    NavTrace trace = sweep.trace;
    trace.all_solid = !sweep.been_in_open;
    if (trace.all_solid)
        trace.fraction = 0;
    trace.end = trace.fraction == 1 ? to : trace.fraction == 0 ? from : nav_sub(trace.end, offset);
    if (trace.fraction < 1 || trace.start_solid) {
        trace.part = map->entities[entity].part;
        trace.contents = world->parts[trace.part].contents;
    }
    return trace;
}

static NavTrace nearer(NavTrace first, NavTrace second)
{
    bool second_wins =
        second.fraction < first.fraction || (first.part == NAV_NO_PART && second.start_solid);
    NavTrace trace = second_wins ? second : first;
    trace.start_solid = first.start_solid || second.start_solid;
    trace.all_solid = first.all_solid || second.all_solid;
    return trace;
}

NavTrace nav_quake_trace(const NavWorld *world, const NavVec *shifts, NavBox hull, NavVec from,
                         NavVec to, uint32_t mask)
{
    const NavQuakeMap *map = nav_world_quake(world);
    if (!map)
        return nav_world_trace(world, hull, from, to, mask);
    // A scene may have added solids to the map.
    NavTrace trace = {.fraction = 1, .end = to, .part = NAV_NO_PART};
    if (((const NavShapes *)world->shapes)->count)
        trace = nav_shapes_trace(world, &hull, from, to, mask);

    NavBox swept = nav_box_grown(nav_box_around((NavVec[]){from, to}, 2), LARGEST_HULL);
    for (uint32_t i = 0; i < map->solid_count; i++) {
        const NavQuakeEntity *entity = &map->entities[i];
        NavVec shift = shifts ? shifts[i] : entity->rest;
        bool near = i == 0 || nav_boxes_overlap(swept, nav_box_moved(entity->bounds, shift));
        if (near && world->parts[entity->part].contents & mask)
            trace = nearer(trace, nav_quake_trace_entity(world, i, shift, hull, from, to));
    }
    return trace;
}

static NavTrace trace_at_rest(const NavWorld *world, const NavBox *hull, NavVec from, NavVec to,
                              uint32_t mask)
{
    return nav_quake_trace(world, NULL, *hull, from, to, mask);
}

uint32_t nav_quake_world_contents(const NavWorld *world, NavVec point)
{
    const NavQuakeMap *map = nav_world_quake(world);
    if (!map)
        return nav_world_contents(world, point);
    Tree tree = tree_for(map, 0, NAV_HULL_POINT, point, point);
    uint32_t contents = nav_hull_contents(tree.nodes, tree.root, point);
    if (((const NavShapes *)world->shapes)->count)
        contents |= nav_shapes_collider.contents(world, point);
    return contents;
}

static uint32_t contents_at(const NavWorld *world, NavVec point)
{
    const NavQuakeMap *map = nav_world_quake(world);
    uint32_t contents = nav_quake_world_contents(world, point);
    for (uint32_t i = 1; i < map->entity_count; i++) {
        const NavQuakeEntity *entity = &map->entities[i];
        NavVec drawn = nav_sub(point, entity->rest);
        if (entity->part == NAV_NO_PART ||
            !nav_boxes_overlap(entity->bounds, (NavBox){drawn, drawn}))
            continue;
        if (i >= map->solid_count ||
            nav_hull_contents(map->nodes, entity->roots[NAV_HULL_POINT], drawn) & NAV_SOLID)
            contents |= world->parts[entity->part].contents;
    }
    return contents;
}

static void visit_floors(const NavWorld *world, NavFloorVisit *visit, void *context)
{
    nav_shapes_collider.visit_floors(world, visit, context);
}

static void visit_liquids(const NavWorld *world, uint32_t mask, NavFloorVisit *visit, void *context)
{
    const NavQuakeMap *map = nav_world_quake(world);
    for (uint32_t i = 0; i < map->liquid_count; i++) {
        const NavLiquidSurface *surface = &map->liquids[i];
        if (surface->contents & mask)
            visit(context, map->liquid_corners + surface->first_corner, surface->corner_count);
    }
}

static void free_shapes(void *shapes)
{
    nav_quake_map_free(((NavShapes *)shapes)->quake);
    nav_shapes_collider.free_shapes(shapes);
}

const NavCollider nav_quake_collider = {trace_at_rest, contents_at, visit_floors, visit_liquids,
                                        free_shapes};

void nav_quake_map_free(NavQuakeMap *map)
{
    if (!map)
        return;
    free(map->nodes);
    free(map->entities);
    free(map->stops);
    free(map->liquids);
    free(map->liquid_corners);
    free(map->columns.roots);
    free(map->columns.nodes);
    free(map);
}
