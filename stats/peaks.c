#include "stats/peaks.h"

#include "core/sort.h"
#include "stats/voxel.h"

#include <string.h>

#define VOXEL_SIZE 16.0f // u

enum { RADIUS = 8, HALF_HEIGHT = 3, CENTER_WEIGHT = RADIUS * RADIUS + 1 }; // in voxels

// Cells are sorted into blocks of RADIUS voxels a side, so a cell's neighbours lie in the 3 x 3
// columns of blocks around its own, and the blocks of one column are consecutive.
enum { COLUMNS = 9 };

typedef struct {
    Voxel voxel;
    uint32_t points; // 0 once claimed
} Cell;

typedef struct {
    uint32_t first, end;
} Span;

typedef struct {
    uint64_t key;
    uint32_t first_cell;
    Span around[COLUMNS];
} Block;

typedef struct {
    uint64_t score; // may be out of date, and is then too high
    uint64_t key;
    uint32_t cell, block;
} Candidate;

typedef struct {
    ARRAY(Cell) cells;
    ARRAY(Block) blocks; // ended by one whose key is beyond all others
    ARRAY(Candidate) heap;
    uint32_t *peak_of_cell;
} Grid;

static int32_t block_index(int32_t voxel)
{
    return (voxel + VOXEL_REACH) / RADIUS;
}

static uint64_t block_key(Voxel voxel)
{
    return voxel_key((Voxel){block_index(voxel.x), block_index(voxel.y), block_index(voxel.z)});
}

// Fills the cells and blocks, and writes each point's cell to `labels`.
static void bin_points(Grid *grid, const NavVec *points, size_t count, uint32_t *labels)
{
    Keyed *order = mem_resize(NULL, count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (Keyed){voxel_key(voxel_at(points[i], VOXEL_SIZE)), i};
    sort_by_key(order, count);
    for (size_t i = 0; i < count; i++)
        order[i].key = block_key(voxel_of_key(order[i].key));
    sort_by_key(order, count);

    for (size_t i = 0; i < count; i++) {
        Voxel voxel = voxel_at(points[order[i].value], VOXEL_SIZE);
        uint32_t next = (uint32_t)grid->cells.count;
        if (!i || order[i].key != order[i - 1].key)
            ARRAY_PUSH(grid->blocks, (Block){.key = order[i].key, .first_cell = next});
        if (!i || voxel_key(voxel) != voxel_key(ARRAY_LAST(grid->cells).voxel))
            ARRAY_PUSH(grid->cells, (Cell){voxel, 0});
        ARRAY_LAST(grid->cells).points++;
        labels[order[i].value] = (uint32_t)grid->cells.count - 1;
    }
    uint32_t end = (uint32_t)grid->cells.count;
    ARRAY_PUSH(grid->blocks, (Block){.key = UINT64_MAX, .first_cell = end});
    free(order);
}

// Keys rise from block to block, so each column's start only moves forward.
static void link_blocks(Grid *grid)
{
    Block *blocks = grid->blocks.items;
    for (int32_t column = 0; column < COLUMNS; column++) {
        const Block *first = blocks;
        for (Block *block = blocks; block->key != UINT64_MAX; block++) {
            Voxel at = voxel_of_key(block->key);
            uint64_t lowest =
                voxel_key((Voxel){at.x + column / 3 - 1, at.y + column % 3 - 1, at.z - 1});
            while (first->key < lowest)
                first++;
            const Block *end = first;
            while (end->key <= lowest + 2)
                end++;
            block->around[column] = (Span){first->first_cell, end->first_cell};
        }
    }
}

// 0 when the two are not neighbours. Free of branches, since either answer is as likely.
static inline uint32_t weight_between(Voxel a, Voxel b)
{
    int32_t dx = a.x - b.x, dy = a.y - b.y, weight = CENTER_WEIGHT - dx * dx - dy * dy;
    bool level = (uint32_t)(a.z - b.z + HALF_HEIGHT) <= 2 * HALF_HEIGHT;
    return (uint32_t)weight * (uint32_t)((weight > 0) & level);
}

static uint64_t score(const Grid *grid, const Candidate *candidate)
{
    const Cell *cells = grid->cells.items;
    const Span *around = grid->blocks.items[candidate->block].around;
    Voxel center = cells[candidate->cell].voxel;
    uint64_t sum = 0;
    for (const Span *span = around; span < around + COLUMNS; span++) {
        for (uint32_t i = span->first; i < span->end; i++)
            sum += (uint64_t)cells[i].points * weight_between(cells[i].voxel, center);
    }
    return sum;
}

static void claim(Grid *grid, const Candidate *candidate, uint32_t peak)
{
    Cell *cells = grid->cells.items;
    const Span *around = grid->blocks.items[candidate->block].around;
    for (const Span *span = around; span < around + COLUMNS; span++) {
        for (uint32_t i = span->first; i < span->end; i++) {
            if (cells[i].points && weight_between(cells[i].voxel, cells[candidate->cell].voxel)) {
                cells[i].points = 0;
                grid->peak_of_cell[i] = peak;
            }
        }
    }
}

static bool beats(const Candidate *a, const Candidate *b)
{
    return a->score != b->score ? a->score > b->score : a->key < b->key;
}

static void sift_down(Grid *grid, size_t at)
{
    Candidate *heap = grid->heap.items, sinking = heap[at];
    for (size_t child; (child = 2 * at + 1) < grid->heap.count; at = child) {
        child += child + 1 < grid->heap.count && beats(&heap[child + 1], &heap[child]);
        if (!beats(&heap[child], &sinking))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

static void fill_heap(Grid *grid)
{
    for (uint32_t block = 0; block + 1 < grid->blocks.count; block++) {
        uint32_t end = grid->blocks.items[block + 1].first_cell;
        for (uint32_t cell = grid->blocks.items[block].first_cell; cell < end; cell++) {
            Candidate candidate = {0, voxel_key(grid->cells.items[cell].voxel), cell, block};
            candidate.score = score(grid, &candidate);
            ARRAY_PUSH(grid->heap, candidate);
        }
    }
    for (size_t at = grid->heap.count / 2; at-- > 0;)
        sift_down(grid, at);
}

Peaks peaks_find(const NavVec *points, size_t count, uint32_t *labels)
{
    Grid grid = {0};
    bin_points(&grid, points, count, labels);
    link_blocks(&grid);
    fill_heap(&grid);
    grid.peak_of_cell = mem_zeroed(grid.cells.count, sizeof *grid.peak_of_cell);

    // Scores only fall, so a top candidate whose score still stands is the best of all.
    Peaks peaks = {0};
    for (; grid.heap.count; sift_down(&grid, 0)) {
        Candidate *top = &grid.heap.items[0];
        const Cell *cell = &grid.cells.items[top->cell];
        if (cell->points) {
            uint64_t current = score(&grid, top);
            if (current < top->score) {
                top->score = current;
                continue;
            }
            claim(&grid, top, (uint32_t)peaks.count);
            ARRAY_PUSH(peaks, voxel_center(cell->voxel, VOXEL_SIZE));
        }
        *top = grid.heap.items[--grid.heap.count];
    }
    for (size_t i = 0; i < count; i++)
        labels[i] = grid.peak_of_cell[labels[i]];
    free(grid.peak_of_cell);
    ARRAY_FREE(grid.cells);
    ARRAY_FREE(grid.blocks);
    ARRAY_FREE(grid.heap);
    return peaks;
}

void sort_by_peak(void *items, size_t count, size_t item_size, uint32_t *labels)
{
    Keyed *order = mem_zeroed(count, sizeof *order);
    char *unsorted = mem_copy(items, count, item_size);
    for (size_t i = 0; i < count; i++)
        order[i] = (Keyed){labels[i], i};
    sort_by_key(order, count);
    for (size_t i = 0; i < count; i++) {
        memcpy((char *)items + i * item_size, unsorted + order[i].value * item_size, item_size);
        labels[i] = (uint32_t)order[i].key;
    }
    free(unsorted);
    free(order);
}

int compare_positions(NavVec a, NavVec b)
{
    return a.x != b.x ? COMPARE(a.x, b.x) : a.y != b.y ? COMPARE(a.y, b.y) : COMPARE(a.z, b.z);
}
