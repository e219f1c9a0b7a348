#include "navref/check/space.h"

#include "navref/box_tree.h"
#include "navref/check/queue.h"
#include "navref/grow.h"

static const float SOLE = 1;     // u: the thickness of the plate that feels for floor and ceiling
static const float HAIR = 0.25f; // u by which headroom may fall short
static const float LONG_STRIDE = 8; // u, of a straight walk
static const float MOST_CELLS = 1 << 16;

enum { STOREYS = 32 }; // that a search tells apart over one cell

static NavTrace sweep(const NavSpace *space, float bottom, float top, NavVec from, NavVec to)
{
    float half = space->width / 2;
    return nav_world_trace(space->world, (NavBox){{-half, -half, bottom}, {half, half, top}}, from,
                           to, space->solids);
}

static bool is_clear(NavTrace trace)
{
    return trace.fraction == 1 && !trace.start_solid;
}

// Comes down from `above` on a floor no lower than `lowest`. Without one, the feet are at `hover`.
static NavStand settle(const NavSpace *space, NavVec above, float lowest, float hover)
{
    NavTrace down = sweep(space, 0, SOLE, above, nav_at_height(above, lowest));
    if (down.start_solid)
        return (NavStand){.feet = above, .part = down.part};
    NavStand stand = {.has_floor = down.fraction < 1, .feet = down.end};
    if (!stand.has_floor)
        stand.feet.z = nav_clamp(hover, lowest, above.z);
    NavTrace up = sweep(space, 0, SOLE, stand.feet, nav_raised(stand.feet, space->height - SOLE));
    stand.headroom = up.end.z + SOLE - stand.feet.z;
    stand.fits = stand.headroom > space->height - HAIR;
    stand.part = up.part;
    return stand;
}

// Areas cut through stairs and rolling ground, the more so the less level they are.
static float height_error(const NavSpace *space, uint32_t area)
{
    const NavBox *bounds = &space->mesh->areas[area].bounds;
    return nav_min(space->step + bounds->max.z - bounds->min.z, space->mesh->kind->on_height);
}

NavStand nav_space_stand(const NavSpace *space, uint32_t area, NavVec point)
{
    point.z = nav_area_surface(space->mesh, area, point).z;
    // Near the area first, so that a thin body does not drop between the planks of a bridge.
    float reach = space->mesh->kind->on_height, lowest = point.z - reach;
    NavVec above = nav_raised(point, space->step);
    NavStand near = settle(space, above, point.z - height_error(space, area), point.z);
    NavStand first = near.has_floor ? near : settle(space, above, lowest, point.z), stand = first;
    if (near.fits && first.has_floor)
        return near;
    // Triangles have no inside, so with no floor below, the ground may be above.
    float highest = first.has_floor || first.headroom == 0 ? height_error(space, area) : reach;
    for (int steps = 2; !(stand.fits && stand.has_floor); steps++) {
        if ((float)(steps - 1) * space->step > highest)
            return first;
        stand = settle(space, nav_raised(point, (float)steps * space->step), lowest, point.z);
    }
    return stand;
}

// One short move to above or below `to`: a step, or failing that a jump.
static NavStand stride(const NavSpace *space, NavVec from, NavVec to, float lowest)
{
    to.z = from.z;
    NavTrace ahead = sweep(space, space->step, space->height - HAIR, from, to);
    NavStand stand = settle(space, nav_raised(to, space->step), lowest, from.z);
    if (is_clear(ahead) && stand.fits)
        return stand;
    // A thin beam may be all that is in the way.
    NavVec beyond = nav_along(ahead.end, nav_heading(from, to), SOLE);
    NavStand stopped =
        stand.fits ? settle(space, nav_raised(beyond, space->step), lowest, from.z) : stand;
    stopped.fits = false;
    stopped.part = is_clear(ahead) ? stand.part : ahead.part;
    for (int steps = 2; (float)(steps - 1) * space->step < space->jump; steps++) {
        float rise = nav_min((float)steps * space->step, space->jump);
        NavTrace up = sweep(space, 0, space->jumping_height, from, nav_raised(from, rise));
        NavVec over = nav_at_height(to, up.end.z);
        if (is_clear(sweep(space, 0, space->jumping_height, up.end, over))) {
            stand = settle(space, over, lowest, from.z);
            if (stand.fits)
                return stand;
        }
        if (!is_clear(up))
            break;
    }
    return stopped;
}

NavWay nav_space_walk(const NavSpace *space, NavVec from, NavVec to)
{
    NavWay way = {NAV_WAY_STRAIGHT, from, NAV_NO_PART, 0};
    if (is_clear(sweep(space, space->step, space->height - HAIR, from, to)))
        return way;
    float strides = ceilf(nav_min(nav_distance_across(from, to) / LONG_STRIDE, MOST_CELLS));
    float lowest = nav_min(from.z, to.z) - space->step;
    for (int i = 1; (float)i <= strides; i++) {
        NavStand next = stride(space, way.stop, nav_between(from, to, (float)i / strides), lowest);
        if (!next.fits)
            return (NavWay){NAV_WAY_NONE, way.stop, next.part, next.headroom};
        way.stop = next.feet;
    }
    // It may have ended under the place, or over it.
    NavTrace rest = sweep(space, space->step, space->step + SOLE, way.stop, to);
    if (!is_clear(rest))
        way = (NavWay){NAV_WAY_NONE, way.stop, rest.part, 0};
    return way;
}

// A move that has not been tried yet: most never are, since the search heads for its goal.
typedef struct {
    int32_t x, y; // of the cell
    NavVec from;
    bool is_start;
} Move;

typedef struct {
    const NavSpace *space;
    const NavWayQuery *query;
    NavVec origin; // of cell 0, 0
    float spacing;
    int32_t columns, rows;
    uint32_t *visited; // by cell: a bit for each storey
    Move *moves;
    uint32_t move_count;
    NavQueue open;
    float from_rim, to_rim;
    NavWay way;
    float nearest; // that a move that failed came to the goal
} Search;

static NavVec cell_point(const Search *search, int32_t x, int32_t y)
{
    return nav_add(search->origin,
                   (NavVec){(float)x * search->spacing, (float)y * search->spacing, 0});
}

static bool touches(const Search *search, uint32_t area, float rim, NavVec point)
{
    float half = nav_max(search->space->width, search->spacing) / 2;
    return nav_area_gap(search->space->mesh, area, point, half) <= -rim + HAIR;
}

static void offer(Search *search, Move move)
{
    const NavWayQuery *query = search->query;
    NavVec point = cell_point(search, move.x, move.y);
    if (move.x < 0 || move.y < 0 || move.x >= search->columns || move.y >= search->rows ||
        (query->over[0] != NAV_NONE && !touches(search, query->over[0], 2 * HAIR, point) &&
         !touches(search, query->over[1], 2 * HAIR, point)))
        return;
    nav_queue_push(&search->open, nav_distance_across(point, query->to.point), search->move_count);
    NAV_APPEND(search->moves, search->move_count, search->open.failed, move);
}

static void offer_starts(Search *search)
{
    const NavPlace *from = &search->query->from;
    if (from->area == NAV_NONE) {
        NavVec cell = nav_scale(nav_sub(from->point, search->origin), 1 / search->spacing);
        offer(search,
              (Move){(int32_t)lroundf(cell.x), (int32_t)lroundf(cell.y), from->point, true});
        return;
    }
    for (int32_t y = 0; y < search->rows; y++)
        for (int32_t x = 0; x < search->columns; x++)
            if (touches(search, from->area, search->from_rim, cell_point(search, x, y)))
                offer(search, (Move){x, y, .is_start = true});
}

static NavStand try_move(const Search *search, Move move)
{
    const NavWayQuery *query = search->query;
    NavVec point = cell_point(search, move.x, move.y);
    if (!move.is_start)
        return stride(search->space, move.from, point, query->limits.min.z);
    if (query->from.area != NAV_NONE)
        return nav_space_stand(search->space, query->from.area, point);
    return settle(search->space, nav_raised(move.from, SOLE), query->limits.min.z, move.from.z);
}

static bool has_arrived(const Search *search, NavVec feet)
{
    const NavSpace *space = search->space;
    const NavPlace *to = &search->query->to;
    if (to->area == NAV_NONE)
        return nav_distance_across(feet, to->point) <= search->spacing &&
               nav_space_walk(space, feet, to->point).end == NAV_WAY_STRAIGHT;
    if (!touches(search, to->area, search->to_rim, feet))
        return false;
    // The area may lie on something that the world lacks.
    NavVec level = nav_at_height(feet, nav_area_surface(space->mesh, to->area, feet).z);
    return fabsf(level.z - feet.z) <= height_error(space, to->area) + space->step ||
           is_clear(sweep(space, space->step, space->step + SOLE, feet, level));
}

static uint32_t storey_bit(const Search *search, float z)
{
    float storey = (z - search->query->limits.min.z) / search->space->step;
    return 1U << (uint32_t)nav_max(storey, 0) % STOREYS;
}

static void note_stop(Search *search, Move move, NavStand stand)
{
    float distance =
        nav_distance_across(cell_point(search, move.x, move.y), search->query->to.point);
    if (distance < search->nearest)
        search->way = (NavWay){NAV_WAY_NONE, move.from, stand.part, stand.headroom};
    search->nearest = nav_min(search->nearest, distance);
}

static void run(Search *search)
{
    offer_starts(search);
    while (search->open.count && !search->open.failed) {
        Move move = search->moves[nav_queue_pop(&search->open).index];
        uint32_t *visited =
            &search->visited[(size_t)move.y * (size_t)search->columns + (size_t)move.x];
        if (!move.is_start && *visited & storey_bit(search, move.from.z))
            continue;
        NavStand stand = try_move(search, move);
        if (!stand.fits && !move.is_start)
            note_stop(search, move, stand);
        uint32_t storey = storey_bit(search, stand.feet.z);
        if (!stand.fits || *visited & storey ||
            (!move.is_start && stand.feet.z > search->query->limits.max.z))
            continue;
        *visited |= storey;
        if (has_arrived(search, stand.feet)) {
            search->way.end = NAV_WAY_ROUND;
            return;
        }
        offer(search, (Move){move.x + 1, move.y, stand.feet, false});
        offer(search, (Move){move.x - 1, move.y, stand.feet, false});
        offer(search, (Move){move.x, move.y + 1, stand.feet, false});
        offer(search, (Move){move.x, move.y - 1, stand.feet, false});
    }
}

static NavWay search_lattice(const NavSpace *space, const NavWayQuery *query)
{
    NavVec size = nav_sub(query->limits.max, query->limits.min), start = query->from.point;
    float spacing = nav_max(NAV_SPACE_STRIDE, sqrtf(size.x * size.y / MOST_CELLS));
    spacing = nav_max(spacing, (size.x + size.y) / MOST_CELLS);
    // The start is on the lattice.
    NavVec origin = {start.x - ceilf((start.x - query->limits.min.x) / spacing) * spacing,
                     start.y - ceilf((start.y - query->limits.min.y) / spacing) * spacing, 0};
    Search search = {space,
                     query,
                     origin,
                     spacing,
                     (int32_t)(size.x / spacing) + 2,
                     (int32_t)(size.y / spacing) + 2,
                     .way = {NAV_WAY_NO_START, start, NAV_NO_PART, 0},
                     .nearest = INFINITY};
    if (query->from.area != NAV_NONE)
        search.from_rim = nav_area_rim(space->mesh, query->from.area);
    if (query->to.area != NAV_NONE)
        search.to_rim = nav_area_rim(space->mesh, query->to.area);
    search.visited = calloc((size_t)search.columns * (size_t)search.rows, sizeof *search.visited);
    if (search.visited)
        run(&search);
    if (!search.visited || search.open.failed)
        search.way.end = NAV_WAY_NO_MEMORY;
    free(search.visited);
    free(search.moves);
    free(search.open.items);
    return search.way;
}

static NavStand stand_at(const NavSpace *space, NavPlace place)
{
    if (place.area != NAV_NONE)
        return nav_space_stand(space, place.area, place.point);
    return settle(space, nav_raised(place.point, SOLE), place.point.z - SOLE, place.point.z);
}

NavWay nav_space_find_way(const NavSpace *space, const NavWayQuery *query)
{
    NavStand from = stand_at(space, query->from), to = stand_at(space, query->to);
    NavWay direct = {.end = NAV_WAY_NO_START};
    if (from.fits)
        direct = nav_space_walk(space, from.feet, to.fits ? to.feet : query->to.point);
    if (direct.end == NAV_WAY_STRAIGHT && to.fits)
        return direct;
    NavWay way = search_lattice(space, query);
    if (direct.end == NAV_WAY_NONE && way.end <= NAV_WAY_NONE) {
        direct.end = way.end;
        return direct;
    }
    return way;
}
