#include "stats/passes.h"

// The side of a cell that a bot came through: 2 * axis, plus 1 if it moved down that axis.
enum { AXES = 3, APPEARED = 2 * AXES, SIDE_SLOTS = 8 };

enum { LONGEST_STEP_CELLS = 64 }; // beyond it, the line between two samples says nothing

static const float HIGHEST = (float)VOXEL_REACH / SIDE_SLOTS * PASS_CELL_HEIGHT - PASS_CELL_HEIGHT;

static inline Voxel cell_at(NavVec point)
{
    return (Voxel){voxel_index(point.x, PASS_CELL_WIDTH), voxel_index(point.y, PASS_CELL_WIDTH),
                   voxel_index(nav_clamp(point.z, -HIGHEST, HIGHEST), PASS_CELL_HEIGHT)};
}

// The side shares z with the cell, so that entries pack as visits do.
static uint64_t entry_key(Voxel cell, int side)
{
    return voxel_key((Voxel){cell.x, cell.y, cell.z * SIDE_SLOTS + side});
}

static inline unsigned wrapped(int32_t cell)
{
    return (uint32_t)cell % PASS_WINDOW_CELLS;
}

// After a step along `axis`, the far side of the window is too far behind to remember.
static inline void forget_behind(PassTracker *tracker, Voxel cell, int axis)
{
    const uint64_t first_bits = 0x0101010101010101, first_byte = 0xff;
    const int32_t far = PASS_WINDOW_CELLS / 2;
    if (axis == 2) {
        tracker->recent[wrapped(cell.z + far)] = 0;
        return;
    }
    uint64_t behind = axis == 0 ? first_bits << wrapped(cell.x + far)
                                : first_byte << PASS_WINDOW_CELLS * wrapped(cell.y + far);
    for (size_t z = 0; z < PASS_WINDOW_CELLS; z++)
        tracker->recent[z] &= ~behind;
}

static inline void enter(PassTracker *tracker, Voxel cell, int side, double time,
                         VisitCounter *entries)
{
    uint64_t *layer = &tracker->recent[wrapped(cell.z)];
    uint64_t bit = (uint64_t)1 << (PASS_WINDOW_CELLS * wrapped(cell.y) + wrapped(cell.x));
    if (!(*layer & bit) && entries) {
        size_t slot = tracker->next;
        if (tracker->latest[slot].key)
            visit_counter_add(entries, tracker->latest[slot].key, 1);
        tracker->latest[slot].key = entry_key(cell, side);
        tracker->latest[slot].time = time;
        tracker->next = slot + 1 < PASS_LATEST_ENTRIES ? slot + 1 : 0;
        visit_counter_expect(entries, tracker->latest[tracker->next].key);
    }
    *layer |= bit;
    tracker->cell = cell;
}

// How far along the step the bot leaves `cell` on one axis; INFINITY when it stays.
static float share_until_edge(int32_t cell, int32_t last_cell, float from, float to, float size)
{
    return cell == last_cell ? INFINITY
                             : ((float)(cell + (last_cell > cell)) * size - from) / (to - from);
}

void passes_move(PassTracker *tracker, NavVec to, double time, VisitCounter *entries)
{
    NavVec from = tracker->position;
    Voxel last = cell_at(to), cell = tracker->cell;
    int32_t steps = abs(last.x - cell.x) + abs(last.y - cell.y) + abs(last.z - cell.z);
    tracker->position = to;
    if (!tracker->placed || steps > LONGEST_STEP_CELLS) {
        tracker->placed = true;
        memset(tracker->recent, 0, sizeof tracker->recent);
        enter(tracker, last, APPEARED, time, entries);
        return;
    }
    for (; steps; steps--) {
        float x = share_until_edge(cell.x, last.x, from.x, to.x, PASS_CELL_WIDTH),
              y = share_until_edge(cell.y, last.y, from.y, to.y, PASS_CELL_WIDTH),
              z = share_until_edge(cell.z, last.z, from.z, to.z, PASS_CELL_HEIGHT);
        int axis = x <= y && x <= z ? 0 : y <= z ? 1 : 2;
        int32_t left = axis == 0 ? last.x - cell.x : axis == 1 ? last.y - cell.y : last.z - cell.z;
        int32_t way = left < 0 ? -1 : 1;
        cell = (Voxel){cell.x + way * (axis == 0), cell.y + way * (axis == 1),
                       cell.z + way * (axis == 2)};
        forget_behind(tracker, cell, axis);
        enter(tracker, cell, 2 * axis + (way < 0), time, entries);
    }
}

void passes_take_back(PassTracker *tracker, double after)
{
    for (size_t i = 0; i < PASS_LATEST_ENTRIES; i++) {
        if (tracker->latest[i].time > after)
            tracker->latest[i].key = 0;
    }
}

void passes_flush(PassTracker *tracker, VisitCounter *entries)
{
    for (size_t i = 0; i < PASS_LATEST_ENTRIES; i++) {
        if (tracker->latest[i].key)
            visit_counter_add(entries, tracker->latest[i].key, 1);
        tracker->latest[i].key = 0;
    }
}

char *passes_pack(const VisitCounter *entries)
{
    return visit_counter_pack(entries, 1);
}

static void index_cell(PassIndex *index, Voxel cell, Voxel low, Voxel high, size_t place)
{
    const bool from_outside[APPEARED + 1] = {cell.x == low.x,
                                             cell.x == high.x,
                                             cell.y == low.y,
                                             cell.y == high.y,
                                             cell.z == low.z,
                                             cell.z == high.z,
                                             true};
    for (int side = 0; side <= APPEARED; side++) {
        if (from_outside[side])
            ARRAY_PUSH(*index, (Keyed){entry_key(cell, side), place});
    }
}

// A place's block is the 2 by 2 cells nearest to it, from a cell below it to one above.
PassIndex pass_index_make(const NavVec *places, size_t count)
{
    const NavVec reach = {PASS_CELL_WIDTH / 2, PASS_CELL_WIDTH / 2, PASS_CELL_HEIGHT};
    PassIndex index = {0};
    for (size_t place = 0; place < count; place++) {
        Voxel low = cell_at(nav_sub(places[place], reach)),
              high = cell_at(nav_add(places[place], reach));
        for (Voxel cell = low; cell.x <= high.x; cell.x++) {
            for (cell.y = low.y; cell.y <= high.y; cell.y++) {
                for (cell.z = low.z; cell.z <= high.z; cell.z++)
                    index_cell(&index, cell, low, high, place);
            }
        }
    }
    sort_by_key(index.items, index.count);
    return index;
}

void pass_index_count(const PassIndex *index, const char *packed, size_t *passes)
{
    Voxel entry = {0};
    size_t at = 0; // both lists are in the order of their keys
    for (uint64_t count; at < index->count && visits_next(&packed, &entry, &count);) {
        uint64_t key = voxel_key(entry);
        for (at = seek_key(index->items, at, index->count, key);
             at < index->count && index->items[at].key == key; at++)
            passes[index->items[at].value] += count;
    }
}
