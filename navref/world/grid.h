// A shortcut past a box tree for small queries, which are nearly all that movement makes. Each
// cell, seen from above, lists every item within a margin of it, so one list answers a query.
#pragma once

#include "navref/box_tree.h"

#include <stddef.h>

#define NAV_GRID_MARGIN 32.0f // u
#define NAV_GRID_CROWDED UINT32_MAX

typedef struct {
    uint32_t first, count; // in `items`; NAV_GRID_CROWDED when the tree would be quicker
} NavGridCell;

// An item's bounds within one cell, coarsely: six numbers of nine bits, each under a spare bit, so
// that one subtraction compares them all.
typedef struct {
    uint32_t index;
    uint64_t bounds;
} NavGridItem;

#define NAV_GRID_STEPS 511
#define NAV_GRID_SPARE_BITS UINT64_C(0x802008020080200)

// A zeroed grid answers nothing.
typedef struct {
    NavGridCell *cells;
    NavGridItem *items;
    uint32_t columns, rows, item_count;
    NavVec corner; // the least of all
    float side, cells_per_unit;
    float steps_across, steps_up; // for each u
} NavGrid;

// `box_of` gives the boxes that `tree` was built from. False means that memory ran out; free the
// grid either way.
bool nav_grid_build(NavGrid *grid, const NavBoxTree *tree,
                    NavBox (*box_of)(const void *context, uint32_t index), const void *context);
void nav_grid_free(NavGrid *grid);

// A point that is further along an axis never gets a smaller number for it.
static inline uint64_t nav_grid_steps(const NavGrid *grid, uint32_t column, uint32_t row,
                                      NavVec point)
{
    float west = grid->corner.x + (float)column * grid->side - NAV_GRID_MARGIN;
    float north = grid->corner.y + (float)row * grid->side - NAV_GRID_MARGIN;
    int x = (int)nav_clamp((point.x - west) * grid->steps_across, 0, NAV_GRID_STEPS);
    int y = (int)nav_clamp((point.y - north) * grid->steps_across, 0, NAV_GRID_STEPS);
    int z = (int)nav_clamp((point.z - grid->corner.z) * grid->steps_up, 0, NAV_GRID_STEPS);
    return (uint64_t)(x | y << 10 | z << 20);
}

// The second point's numbers count backward, so that all six compare the same way.
static inline uint64_t nav_grid_pack(const NavGrid *grid, uint32_t column, uint32_t row,
                                     NavVec first, NavVec second)
{
    const uint64_t all = NAV_GRID_STEPS | NAV_GRID_STEPS << 10 | NAV_GRID_STEPS << 20;
    return nav_grid_steps(grid, column, row, first) |
           (all - nav_grid_steps(grid, column, row, second)) << 30;
}

typedef struct {
    const NavGridItem *next, *end;
    uint64_t bounds;
} NavGridQuery;

// Begins to list at least the items that touch `box`. False, with none listed, means: ask the tree.
static inline bool nav_grid_query(const NavGrid *grid, const NavBox *box, NavGridQuery *query)
{
    *query = (NavGridQuery){0};
    float width = box->max.x - box->min.x, depth = box->max.y - box->min.y;
    float across = (box->min.x + width / 2 - grid->corner.x) * grid->cells_per_unit;
    float down = (box->min.y + depth / 2 - grid->corner.y) * grid->cells_per_unit;
    if (!(nav_max(width, depth) <= 2 * NAV_GRID_MARGIN && across >= 0 && down >= 0 &&
          across < (float)grid->columns && down < (float)grid->rows))
        return false;
    uint32_t column = (uint32_t)across, row = (uint32_t)down;
    const NavGridCell *cell = &grid->cells[row * grid->columns + column];
    if (cell->count == NAV_GRID_CROWDED)
        return false;
    if (cell->count)
        *query = (NavGridQuery){grid->items + cell->first, grid->items + cell->first + cell->count,
                                nav_grid_pack(grid, column, row, box->max, box->min) |
                                    NAV_GRID_SPARE_BITS};
    return true;
}

static inline bool nav_grid_next(NavGridQuery *query, uint32_t *index)
{
    while (query->next != query->end) {
        const NavGridItem *item = query->next++;
        if (!(~(query->bounds - item->bounds) & NAV_GRID_SPARE_BITS)) {
            *index = item->index;
            return true;
        }
    }
    return false;
}
