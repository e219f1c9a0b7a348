#include "core/pool.h"

#include "core/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    void (*work)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} Queue;

static void *drain(void *argument)
{
    Queue *queue = argument;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->work(queue->context, index);
    return NULL;
}

void pool_run(unsigned jobs, size_t count, void (*work)(void *context, size_t index), void *context)
{
    Queue queue = {.work = work, .context = context, .count = count};
    size_t wanted = jobs < count ? jobs : count, started = 0;
    pthread_t *threads = mem_zeroed(wanted, sizeof *threads);
    // The caller is one of the workers, so a thread that fails to start only costs time.
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, drain, &queue) == 0)
        started++;
    drain(&queue);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
}
