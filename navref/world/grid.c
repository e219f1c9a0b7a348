#include "navref/world/grid.h"

#include "navref/grow.h"

enum { MOST_CELLS = 1 << 16 };

static const float SMALLEST_CELL = 32; // u

typedef struct {
    NavBox reach;
    uint32_t items[NAV_GRID_MOST_ITEMS], count;
    float limit;
} Gathering;

static float cost_unless_touching(void *context, const NavBox *box)
{
    return nav_boxes_overlap(((const Gathering *)context)->reach, *box) ? 0 : INFINITY;
}

static void gather(void *context, uint32_t index)
{
    Gathering *gathering = context;
    if (gathering->count < NAV_GRID_MOST_ITEMS)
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
static bool fill_cell(NavGrid *grid, const Source *source, int column, int row)
{
    NavVec corner = nav_grid_corner(grid, column, row);
    float width = NAV_GRID_STEPS / grid->steps_across;
    Gathering gathering;
    gathering.reach =
        (NavBox){nav_at_height(corner, -INFINITY), {corner.x + width, corner.y + width, INFINITY}};
    gathering.count = 0;
    gathering.limit = 0;
    nav_box_tree_search(source->tree, cost_unless_touching, &gathering.limit, gather, &gathering);
    NavGridCell *cell = &grid->cells[row * grid->columns + column];
    *cell = (NavGridCell){grid->item_count, NAV_GRID_CROWDED, 0};
    if (gathering.limit < 0)
        return true;
    cell->count = (uint16_t)gathering.count;
    NavBox inner = nav_box_grown(gathering.reach, NAV_GRID_INNER_MARGIN - NAV_GRID_MARGIN);
    NavGridItem items[NAV_GRID_MOST_ITEMS];
    for (uint32_t i = 0, outer = cell->count; i < cell->count; i++) {
        NavBox box = source->box_of(source->context, gathering.items[i]);
        items[nav_boxes_overlap(box, inner) ? cell->inner_count++ : --outer] =
            (NavGridItem){gathering.items[i],
                          nav_grid_pack(grid, corner, nav_box_closest(&gathering.reach, box.min),
                                        nav_box_closest(&gathering.reach, box.max))};
    }
    bool failed = false;
    for (uint32_t i = 0; i < cell->count; i++)
        NAV_APPEND(grid->items, grid->item_count, failed, items[i]);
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
    *grid = (NavGrid){.columns = (int)(size.x / side) + 1,
                      .rows = (int)(size.y / side) + 1,
                      .corner = bounds.min,
                      .side = side,
                      .cells_per_unit = 1 / side,
                      .steps_across =
                          NAV_GRID_STEPS / (side + 2 * (NAV_GRID_MARGIN + NAV_GRID_ROUNDING)),
                      .steps_up = NAV_GRID_STEPS / size.z};
    grid->cells = calloc((size_t)grid->columns * (size_t)grid->rows, sizeof *grid->cells);
    bool failed = !grid->cells;
    for (int row = 0; row < grid->rows && !failed; row++)
        for (int column = 0; column < grid->columns; column++)
            failed |= !fill_cell(grid, &(Source){tree, box_of, context}, column, row);
    return !failed;
}

void nav_grid_free(NavGrid *grid)
{
    free(grid->cells);
    free(grid->items);
    *grid = (NavGrid){0};
}
