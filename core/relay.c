#include "core/relay.h"

#include "core/pool.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    const Relay *relay;
    pthread_mutex_t taking, giving;
    pthread_cond_t turn_passed;
    size_t taken, given;
    atomic_bool stopped;
} Race;

static bool take(Race *race, unsigned slot, size_t *turn)
{
    pthread_mutex_lock(&race->taking);
    bool taken = !race->stopped && race->relay->take(race->relay->context, slot);
    *turn = race->taken;
    race->taken += taken;
    pthread_mutex_unlock(&race->taking);
    return taken;
}

static void give(Race *race, unsigned slot, size_t turn)
{
    pthread_mutex_lock(&race->giving);
    while (race->given != turn)
        pthread_cond_wait(&race->turn_passed, &race->giving);
    if (!race->stopped && !race->relay->give(race->relay->context, slot))
        race->stopped = true;
    race->given++;
    pthread_mutex_unlock(&race->giving);
    pthread_cond_broadcast(&race->turn_passed);
}

static void run_slot(void *context, size_t index)
{
    Race *race = context;
    unsigned slot = (unsigned)index;
    for (size_t turn; take(race, slot, &turn);) {
        race->relay->work(race->relay->context, slot);
        give(race, slot, turn);
    }
}

void relay_run(const Relay *relay, unsigned slots)
{
    Race race = {.relay = relay,
                 .taking = PTHREAD_MUTEX_INITIALIZER,
                 .giving = PTHREAD_MUTEX_INITIALIZER,
                 .turn_passed = PTHREAD_COND_INITIALIZER};
    pool_run(slots, slots, run_slot, &race);
    pthread_mutex_destroy(&race.taking);
    pthread_mutex_destroy(&race.giving);
    pthread_cond_destroy(&race.turn_passed);
}
