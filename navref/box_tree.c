#include "navref/box_tree.h"

#include <stdlib.h>

enum { LEAF_ITEMS = 4, DEEPEST = 40 }; // halving 2^32 items takes fewer levels than that

static int compare_middles(float a, float b, const NavBoxItem *first, const NavBoxItem *second)
{
    if (a != b)
        return a < b ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

static NavVec twice_middle(const NavBoxItem *item)
{
    return nav_add(item->box.min, item->box.max);
}

static int along_x(const void *a, const void *b)
{
    return compare_middles(twice_middle(a).x, twice_middle(b).x, a, b);
}

static int along_y(const void *a, const void *b)
{
    return compare_middles(twice_middle(a).y, twice_middle(b).y, a, b);
}

static int along_z(const void *a, const void *b)
{
    return compare_middles(twice_middle(a).z, twice_middle(b).z, a, b);
}

static void fill_node(NavBoxTree *tree, uint32_t node, uint32_t first, uint32_t count)
{
    NavBoxItem *items = tree->items + first;
    NavBox box = items[0].box, middles = {twice_middle(items), twice_middle(items)};
    for (uint32_t i = 1; i < count; i++) {
        box = nav_box_union(box, items[i].box);
        middles =
            nav_box_union(middles, (NavBox){twice_middle(items + i), twice_middle(items + i)});
    }
    if (count <= LEAF_ITEMS) {
        tree->nodes[node] = (NavBoxNode){box, first, count};
        return;
    }
    NavVec spread = nav_sub(middles.max, middles.min);
    bool tall = spread.z > nav_max(spread.x, spread.y);
    qsort(items, count, sizeof *items, tall ? along_z : spread.y > spread.x ? along_y : along_x);

    uint32_t child = tree->node_count;
    tree->node_count += 2;
    tree->nodes[node] = (NavBoxNode){box, child, 0};
    fill_node(tree, child, first, count / 2);
    fill_node(tree, child + 1, first + count / 2, count - count / 2);
}

bool nav_box_tree_build(NavBoxTree *tree, uint32_t count,
                        NavBox (*box_of)(const void *context, uint32_t index), const void *context)
{
    *tree = (NavBoxTree){0};
    if (!count)
        return true;
    // A leaf that came of halving holds two items or more, so nodes never outnumber items.
    tree->nodes = calloc(count, sizeof *tree->nodes);
    tree->items = calloc(count, sizeof *tree->items);
    if (!tree->nodes || !tree->items) {
        nav_box_tree_free(tree);
        return false;
    }
    for (uint32_t i = 0; i < count; i++)
        tree->items[i] = (NavBoxItem){box_of(context, i), i};
    tree->node_count = 1;
    fill_node(tree, 0, 0, count);
    return true;
}

void nav_box_tree_free(NavBoxTree *tree)
{
    free(tree->nodes);
    free(tree->items);
    *tree = (NavBoxTree){0};
}

void nav_box_tree_visit(const NavBoxTree *tree, NavBox box,
                        void (*visit)(void *context, uint32_t index), void *context)
{
    uint32_t waiting[DEEPEST];
    waiting[0] = 0;
    for (uint32_t depth = tree->node_count ? 1 : 0; depth;) {
        const NavBoxNode *node = &tree->nodes[waiting[--depth]];
        if (!nav_boxes_overlap(node->box, box))
            continue;
        if (!node->count) {
            waiting[depth++] = node->first + 1;
            waiting[depth++] = node->first;
        }
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            if (nav_boxes_overlap(tree->items[i].box, box))
                visit(context, tree->items[i].index);
        }
    }
}

void nav_box_tree_search(const NavBoxTree *tree, float (*cost)(void *context, const NavBox *box),
                         const float *limit, void (*visit)(void *context, uint32_t index),
                         void *context)
{
    struct Waiting {
        uint32_t node;
        float cost;
    } waiting[DEEPEST];
    waiting[0] = (struct Waiting){0, -INFINITY};
    for (uint32_t depth = tree->node_count ? 1 : 0; depth;) {
        if (waiting[--depth].cost > *limit)
            continue;
        const NavBoxNode *node = &tree->nodes[waiting[depth].node];
        if (!node->count) {
            struct Waiting a = {node->first, cost(context, &tree->nodes[node->first].box)};
            struct Waiting b = {a.node + 1, cost(context, &tree->nodes[a.node + 1].box)};
            waiting[depth++] = a.cost <= b.cost ? b : a;
            waiting[depth++] = a.cost <= b.cost ? a : b;
        }
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            if (cost(context, &tree->items[i].box) <= *limit)
                visit(context, tree->items[i].index);
        }
    }
}
