// Nearly all that a walking monster asks is about one upright line. So the map is cut into columns,
// each with a copy of the world's trees that leaves out the planes which miss it.
#include "navref/grow.h"
#include "navref/world/quake.h"

static const float NARROWEST_COLUMN = 48; // u
static const float MARGIN = 1;            // u around a column, for rounding

enum { MOST_ACROSS = 64, MOST_STEPS = 2048 }; // columns; nodes looked at for one tree

typedef struct {
    const NavHullNode *whole;
    NavQuakeColumns *columns;
    NavVec middle, half;
    int steps_left;
    bool failed;
} Pruning;

static int32_t prune(Pruning *pruning, int32_t at)
{
    while (at >= 0 && pruning->steps_left-- > 0) {
        NavHullNode node = pruning->whole[at];
        NavVec normal = node.plane.normal;
        float height = nav_dot(normal, pruning->middle) - node.plane.distance;
        float reach =
            nav_dot((NavVec){fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)}, pruning->half);
        if (fabsf(height) > reach) {
            at = height > 0 ? node.front : node.back;
            continue;
        }
        node.front = prune(pruning, node.front);
        node.back = prune(pruning, node.back);
        NavQuakeColumns *columns = pruning->columns;
        NAV_APPEND(columns->nodes, columns->node_count, pruning->failed, node);
        return (int32_t)columns->node_count - 1;
    }
    return at;
}

bool nav_quake_cut_columns(NavQuakeMap *map)
{
    NavQuakeColumns *columns = &map->columns;
    NavBox box = nav_box_grown(map->entities->bounds, NARROWEST_COLUMN);
    NavVec size = nav_sub(box.max, box.min);
    if (!(size.x > 0 && size.y > 0))
        return true;
    float width = nav_max(nav_max(size.x, size.y) / MOST_ACROSS, NARROWEST_COLUMN);
    *columns = (NavQuakeColumns){box, 1 / width, (uint32_t)(size.x / width) + 1,
                                 .rows = (uint32_t)(size.y / width) + 1};
    columns->roots = calloc((size_t)columns->across * columns->rows, sizeof *columns->roots);
    Pruning pruning = {map->nodes, columns,
                       .half = {width / 2 + MARGIN, width / 2 + MARGIN, size.z / 2 + MARGIN},
                       .failed = !columns->roots};
    for (uint32_t i = 0; !pruning.failed && i < columns->across * columns->rows; i++) {
        uint32_t x = i % columns->across, y = i / columns->across;
        pruning.middle = nav_add(
            box.min, (NavVec){((float)x + 0.5f) * width, ((float)y + 0.5f) * width, size.z / 2});
        for (int hull = 0; hull < NAV_HULL_LARGE; hull++) {
            uint32_t before = columns->node_count;
            pruning.steps_left = MOST_STEPS;
            columns->roots[i][hull] = prune(&pruning, map->entities->roots[hull]);
            if (pruning.steps_left < 0) {
                columns->node_count = before;
                columns->roots[i][hull] = NAV_QUAKE_WHOLE_TREE;
            }
        }
    }
    return !pruning.failed;
}
