// A lock for many readers or one writer. Readers cannot starve a writer.
#pragma once

#ifdef _WIN32
#include <stdbool.h>

typedef struct {
    void *gate, *held; // each is an SRWLOCK, without the names that <windows.h> would bring
    bool by_writer;
} NavLock;
#else
#include <pthread.h>

typedef struct {
    pthread_mutex_t gate;
    pthread_rwlock_t held;
} NavLock;
#endif

void nav_lock_init(NavLock *lock);
void nav_lock_free(NavLock *lock);

void nav_lock_to_read(NavLock *lock);
void nav_lock_to_write(NavLock *lock);
void nav_unlock(NavLock *lock);
