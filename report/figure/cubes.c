#include "report/figure/cubes.h"

// Replaces the list.
static void list_cubes(Cubes *cubes, const VisitCounter *visits)
{
    cubes->all.count = 0;
    for (size_t i = 0; i < visits->slot_count; i++) {
        if (visits->slots[i].key)
            ARRAY_PUSH(cubes->all, visits->slots[i]);
    }
}

Cubes cubes_visited(const VisitCounter *visits, size_t most)
{
    Cubes cubes = {.size = VISIT_SIZE};
    for (list_cubes(&cubes, visits); cubes.all.count > most; cubes.size *= 2) {
        VisitCounter merged = {0};
        ARRAY_EACH(const Keyed, cube, cubes.all) {
            NavVec center = voxel_center(voxel_of_key(cube->key), cubes.size);
            visit_counter_add(&merged, voxel_key(voxel_at(center, 2 * cubes.size)), cube->value);
        }
        list_cubes(&cubes, &merged);
        visit_counter_free(&merged);
    }
    sort_by_key(cubes.all.items, cubes.all.count);
    return cubes;
}
