// A hierarchy of boxes, for finding the few among many that are near a point or a path.
#pragma once

#include "navref/vec.h"

#include <stdint.h>

typedef struct {
    NavBox box;
    uint32_t index;
} NavBoxItem;

typedef struct {
    NavBox box;
    uint32_t first, count; // a leaf's items; with no count, the children are `first` and the next
} NavBoxNode;

// A zeroed tree is empty.
typedef struct {
    NavBoxNode *nodes;
    NavBoxItem *items;
    uint32_t node_count;
} NavBoxTree;

// Indexes `box_of(context, i)` for every i under `count`. False means that memory ran out.
bool nav_box_tree_build(NavBoxTree *tree, uint32_t count,
                        NavBox (*box_of)(const void *context, uint32_t index), const void *context);
void nav_box_tree_free(NavBoxTree *tree);

// Visits the items whose boxes touch `box`.
void nav_box_tree_visit(const NavBoxTree *tree, NavBox box,
                        void (*visit)(void *context, uint32_t index), void *context);

// Visits, roughly cheapest first, the items whose boxes cost no more than `*limit`, which `visit`
// may lower. A box must cost no more than any box inside it.
void nav_box_tree_search(const NavBoxTree *tree, float (*cost)(void *context, const NavBox *box),
                         const float *limit, void (*visit)(void *context, uint32_t index),
                         void *context);

static inline NavVec nav_box_closest(const NavBox *box, NavVec point)
{
    return (NavVec){nav_clamp(point.x, box->min.x, box->max.x),
                    nav_clamp(point.y, box->min.y, box->max.y),
                    nav_clamp(point.z, box->min.z, box->max.z)};
}

// `count` is at least 1.
static inline NavBox nav_box_around(const NavVec *points, uint32_t count)
{
    NavBox box = {points[0], points[0]};
    for (uint32_t i = 1; i < count; i++)
        box = nav_box_union(box, (NavBox){points[i], points[i]});
    return box;
}
