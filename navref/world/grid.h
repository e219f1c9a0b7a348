// A shortcut past a box tree for small queries, which are nearly all that movement makes. Each
// cell, seen from above, lists every item within a margin of it, so one list answers a query.
#pragma once

#include "navref/box_tree.h"

#include <stddef.h>

#define NAV_GRID_MARGIN 32.0f       // u
#define NAV_GRID_INNER_MARGIN 18.5f // u; enough for the usual hull and a tick's move
#define NAV_GRID_ROUNDING 1.0f      // u, more than a float loses anywhere within reach
#define NAV_GRID_MOST_ITEMS 128
#define NAV_GRID_CROWDED UINT16_MAX

typedef struct {
    uint32_t first;       // in `items`
    uint16_t count;       // NAV_GRID_CROWDED when the tree would be quicker
    uint16_t inner_count; // those within the inner margin, which come first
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
    int columns, rows;
    uint32_t item_count;
    NavVec corner; // the least of all
    float side, cells_per_unit;
    float steps_across, steps_up; // for each u
} NavGrid;

// `box_of` gives the boxes that `tree` was built from. False means that memory ran out; free the
// grid either way.
bool nav_grid_build(NavGrid *grid, const NavBoxTree *tree,
                    NavBox (*box_of)(const void *context, uint32_t index), const void *context);
void nav_grid_free(NavGrid *grid);

// Where a cell's margin begins.
static inline NavVec nav_grid_corner(const NavGrid *grid, int column, int row)
{
    float reach = NAV_GRID_MARGIN + NAV_GRID_ROUNDING;
    return (NavVec){grid->corner.x + (float)column * grid->side - reach,
                    grid->corner.y + (float)row * grid->side - reach, grid->corner.z};
}

// Of a point within that margin. One further along an axis never gets a smaller number for it.
static inline uint32_t nav_grid_steps(const NavGrid *grid, NavVec corner, NavVec point)
{
    NavVec in = nav_sub(point, corner);
    int x = (int)(in.x * grid->steps_across), y = (int)(in.y * grid->steps_across);
    int z = (int)nav_clamp(in.z * grid->steps_up, 0, NAV_GRID_STEPS);
    return (uint32_t)(x | y << 10 | z << 20);
}

// The second point's numbers count backward, so that all six compare the same way.
static inline uint64_t nav_grid_pack(const NavGrid *grid, NavVec corner, NavVec first,
                                     NavVec second)
{
    const uint64_t all = NAV_GRID_STEPS | NAV_GRID_STEPS << 10 | NAV_GRID_STEPS << 20;
    return nav_grid_steps(grid, corner, first) | (all - nav_grid_steps(grid, corner, second)) << 30;
}

// Lists at least the items that touch `box`, and returns their count. NAV_GRID_CROWDED means: ask
// the tree.
static inline uint32_t nav_grid_list(const NavGrid *grid, const NavBox *box,
                                     uint32_t list[NAV_GRID_MOST_ITEMS])
{
    float width = box->max.x - box->min.x, depth = box->max.y - box->min.y;
    float across = (box->min.x + width / 2 - grid->corner.x) * grid->cells_per_unit;
    float down = (box->min.y + depth / 2 - grid->corner.y) * grid->cells_per_unit;
    if (!(nav_max(width, depth) <= 2 * NAV_GRID_MARGIN && across >= 0 && down >= 0 &&
          across < (float)grid->columns && down < (float)grid->rows))
        return NAV_GRID_CROWDED;
    int column = (int)across, row = (int)down;
    NavGridCell cell = grid->cells[row * grid->columns + column];
    if (cell.count == NAV_GRID_CROWDED)
        return NAV_GRID_CROWDED;
    size_t end = cell.first;
    end += nav_max(width, depth) <= 2 * NAV_GRID_INNER_MARGIN ? cell.inner_count : cell.count;
    uint64_t bounds = nav_grid_pack(grid, nav_grid_corner(grid, column, row), box->max, box->min) |
                      NAV_GRID_SPARE_BITS;
    size_t count = 0;
    // With no branch, since which items pass cannot be foreseen.
    for (size_t i = cell.first; i < end; i++) {
        list[count] = grid->items[i].index;
        count += !(~(bounds - grid->items[i].bounds) & NAV_GRID_SPARE_BITS);
    }
    return (uint32_t)count;
}
