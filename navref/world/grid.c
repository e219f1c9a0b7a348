#include "navref/world/grid.h"

#include "navref/grow.h"

enum { MOST_CELLS = 1 << 16, MOST_CELL_ITEMS = 64 };

static const float SMALLEST_CELL = 32; // u
static const float ROUNDING = 1;       // u, more than a float loses anywhere within reach

typedef struct {
    NavBox reach;
    uint32_t items[MOST_CELL_ITEMS], count;
    float limit;
} Gathering;

static float cost_unless_touching(void *context, const NavBox *box)
{
    return nav_boxes_overlap(((const Gathering *)context)->reach, *box) ? 0 : INFINITY;
}

static void gather(void *context, uint32_t index)
{
    Gathering *gathering = context;
    if (gathering->count < MOST_CELL_ITEMS)
        gathering->items[gathering->count++] = index;
    else
        gathering->limit = -INFINITY;
}

// False means that memory ran out.
static bool fill_cell(NavGrid *grid, const NavBoxTree *tree, NavBox box, NavGridCell *cell)
{
    Gathering gathering = {.reach = nav_box_grown(box, NAV_GRID_MARGIN + ROUNDING)};
    nav_box_tree_search(tree, cost_unless_touching, &gathering.limit, gather, &gathering);
    bool crowded = gathering.limit < 0, failed = false;
    *cell = (NavGridCell){grid->item_count, crowded ? NAV_GRID_CROWDED : gathering.count};
    for (uint32_t i = 0; !crowded && i < gathering.count; i++)
        NAV_APPEND(grid->items, grid->item_count, failed, gathering.items[i]);
    return !failed;
}

bool nav_grid_build(NavGrid *grid, const NavBoxTree *tree)
{
    *grid = (NavGrid){0};
    if (!tree->node_count)
        return true;
    NavBox bounds = nav_box_grown(tree->nodes[0].box, NAV_GRID_MARGIN);
    NavVec size = nav_sub(bounds.max, bounds.min);
    float side = nav_max(SMALLEST_CELL, sqrtf(size.x * size.y / MOST_CELLS));
    *grid = (NavGrid){.columns = (uint32_t)(size.x / side) + 1,
                      .rows = (uint32_t)(size.y / side) + 1,
                      .west = bounds.min.x,
                      .north = bounds.min.y,
                      .cells_per_unit = 1 / side};
    grid->cells = calloc((size_t)grid->columns * grid->rows, sizeof *grid->cells);
    bool failed = !grid->cells;
    for (uint32_t row = 0; row < grid->rows && !failed; row++) {
        for (uint32_t column = 0; column < grid->columns; column++) {
            float x = grid->west + (float)column * side, y = grid->north + (float)row * side;
            NavBox cell = {{x, y, bounds.min.z}, {x + side, y + side, bounds.max.z}};
            failed |= !fill_cell(grid, tree, cell, &grid->cells[row * grid->columns + column]);
        }
    }
    return !failed;
}

void nav_grid_free(NavGrid *grid)
{
    free(grid->cells);
    free(grid->items);
    *grid = (NavGrid){0};
}
