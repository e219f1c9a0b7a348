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

// A zeroed grid answers nothing.
typedef struct {
    NavGridCell *cells;
    uint32_t *items;
    uint32_t columns, rows, item_count;
    float west, north, cells_per_unit;
} NavGrid;

// False means that memory ran out; free the grid either way.
bool nav_grid_build(NavGrid *grid, const NavBoxTree *tree);
void nav_grid_free(NavGrid *grid);

// A cell that lists at least the items that touch `box`, or NULL: ask the tree.
static inline const NavGridCell *nav_grid_cell(const NavGrid *grid, const NavBox *box)
{
    float width = box->max.x - box->min.x, depth = box->max.y - box->min.y;
    float column = (box->min.x + width / 2 - grid->west) * grid->cells_per_unit;
    float row = (box->min.y + depth / 2 - grid->north) * grid->cells_per_unit;
    if (!(nav_max(width, depth) <= 2 * NAV_GRID_MARGIN && column >= 0 && row >= 0 &&
          column < (float)grid->columns && row < (float)grid->rows))
        return NULL;
    const NavGridCell *cell = &grid->cells[(uint32_t)row * grid->columns + (uint32_t)column];
    return cell->count == NAV_GRID_CROWDED ? NULL : cell;
}
