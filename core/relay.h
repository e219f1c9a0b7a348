// Passes a stream of items through three steps on several threads, of which only the middle one
// runs side by side. Each thread has one slot, which holds the item that it is working on.
#pragma once

#include <stdbool.h>

typedef struct {
    void *context;
    bool (*take)(void *context, unsigned slot); // one at a time; false when there is no item
    void (*work)(void *context, unsigned slot);
    bool (*give)(void *context,
                 unsigned slot); // one at a time, in the order taken; false stops all
} Relay;

void relay_run(const Relay *relay, unsigned slots);
