// The open list of a search: the cheapest item comes out first. A zeroed queue is empty.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float cost;
    uint32_t index;
} NavOpen;

typedef struct {
    NavOpen *items; // the owner frees them
    uint32_t count, capacity;
    bool failed; // memory ran out, and an item was lost
} NavQueue;

void nav_queue_push(NavQueue *queue, float cost, uint32_t index);
NavOpen nav_queue_pop(NavQueue *queue); // of one that is not empty
