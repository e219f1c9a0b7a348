// A best-first search over a lattice of places, each tried against the world only when it is
// reached.
#include "navref/check/way.h"

#include "navref/grow.h"
#include "navref/queue.h"

static const float MOST_CELLS =
    (NAV_FINEST_SEARCH / NAV_SPACE_STRIDE) * (NAV_FINEST_SEARCH / NAV_SPACE_STRIDE);

enum { STOREYS = 32 }; // that a search tells apart over one cell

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
    return nav_area_gap(search->space->mesh, area, point, half) <= -rim + NAV_SPACE_HAIR;
}

static void offer(Search *search, Move move)
{
    const NavWayQuery *query = search->query;
    NavVec point = cell_point(search, move.x, move.y);
    if (move.x < 0 || move.y < 0 || move.x >= search->columns || move.y >= search->rows ||
        (query->over[0] != NAV_NONE &&
         !touches(search, query->over[0], 2 * NAV_SPACE_HAIR, point) &&
         !touches(search, query->over[1], 2 * NAV_SPACE_HAIR, point)))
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
        return nav_space_move(search->space, move.from, point, query->limits.min.z);
    if (query->from.area != NAV_NONE)
        return nav_space_stand(search->space, query->from.area, point);
    return nav_space_stand_at(search->space, move.from, query->limits.min.z);
}

static bool has_arrived(const Search *search, NavVec feet)
{
    const NavSpace *space = search->space;
    const NavPlace *to = &search->query->to;
    if (to->area == NAV_NONE)
        return nav_distance_across(feet, to->point) <= search->spacing &&
               nav_space_walk(space, feet, to->point).end == NAV_WAY_STRAIGHT;
    return touches(search, to->area, search->to_rim, feet) &&
           nav_space_is_level_with(space, to->area, feet);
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
    return nav_space_stand_at(space, place.point, place.point.z - space->step);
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
