#include "navref/queue.h"

#include "navref/grow.h"

void nav_queue_push(NavQueue *queue, float cost, uint32_t index)
{
    if (queue->count == queue->capacity)
        NAV_APPEND(queue->items, queue->capacity, queue->failed, (NavOpen){0});
    if (queue->failed)
        return;
    uint32_t slot = queue->count++;
    for (; slot && queue->items[(slot - 1) / 2].cost > cost; slot = (slot - 1) / 2)
        queue->items[slot] = queue->items[(slot - 1) / 2];
    queue->items[slot] = (NavOpen){cost, index};
}

NavOpen nav_queue_pop(NavQueue *queue)
{
    NavOpen *heap = queue->items, best = heap[0], last = heap[--queue->count];
    uint32_t slot = 0;
    for (uint32_t child = 1; child < queue->count; slot = child, child = 2 * slot + 1) {
        child += child + 1 < queue->count && heap[child + 1].cost < heap[child].cost;
        if (last.cost <= heap[child].cost)
            break;
        heap[slot] = heap[child];
    }
    heap[slot] = last;
    return best;
}
