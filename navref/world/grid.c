#include "navref/world/grid.h"

#include "navref/grow.h"

enum { MOST_CELLS = 1 << 16, MOST_CELL_ITEMS = 128 };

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

typedef struct {
    const NavBoxTree *tree;
    NavBox (*box_of)(const void *context, uint32_t index);
    const void *context;
} Source;

// False means that memory ran out.
static bool fill_cell(NavGrid *grid, const Source *source, uint32_t column, uint32_t row)
{
    float x = grid->corner.x + (float)column * grid->side;
    float y = grid->corner.y + (float)row * grid->side;
    NavBox column_box = {{x, y, -INFINITY}, {x + grid->side, y + grid->side, INFINITY}};
    Gathering gathering;
    gathering.reach = nav_box_grown(column_box, NAV_GRID_MARGIN + ROUNDING);
    gathering.count = 0;
    gathering.limit = 0;
    nav_box_tree_search(source->tree, cost_unless_touching, &gathering.limit, gather, &gathering);
    bool crowded = gathering.limit < 0, failed = false;
    grid->cells[row * grid->columns + column] =
        (NavGridCell){grid->item_count, crowded ? NAV_GRID_CROWDED : gathering.count};
    for (uint32_t i = 0; !crowded && i < gathering.count; i++) {
        NavBox box = source->box_of(source->context, gathering.items[i]);
        NavGridItem item = {gathering.items[i], nav_grid_pack(grid, column, row, box.min, box.max)};
        NAV_APPEND(grid->items, grid->item_count, failed, item);
    }
    return !failed;
}

bool nav_grid_build(NavGrid *grid, const NavBoxTree *tree,
                    NavBox (*box_of)(const void *context, uint32_t index), const void *context)
{
    *grid = (NavGrid){0};
    if (!tree->node_count)
        return true;
    NavBox bounds = nav_box_grown(tree->nodes[0].box, NAV_GRID_MARGIN);
    NavVec size = nav_sub(bounds.max, bounds.min);
    float side = nav_max(SMALLEST_CELL, sqrtf(size.x * size.y / MOST_CELLS));
    *grid = (NavGrid){.columns = (uint32_t)(size.x / side) + 1,
                      .rows = (uint32_t)(size.y / side) + 1,
                      .corner = bounds.min,
                      .side = side,
                      .cells_per_unit = 1 / side,
                      .steps_across = NAV_GRID_STEPS / (side + 2 * NAV_GRID_MARGIN),
                      .steps_up = NAV_GRID_STEPS / size.z};
    grid->cells = calloc((size_t)grid->columns * grid->rows, sizeof *grid->cells);
    bool failed = !grid->cells;
    for (uint32_t row = 0; row < grid->rows && !failed; row++)
        for (uint32_t column = 0; column < grid->columns; column++)
            failed |= !fill_cell(grid, &(Source){tree, box_of, context}, column, row);
    return !failed;
}

void nav_grid_free(NavGrid *grid)
{
    free(grid->cells);
    free(grid->items);
    *grid = (NavGrid){0};
}
