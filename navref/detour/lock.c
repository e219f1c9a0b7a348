// A waiting writer holds the gate, and so keeps new readers out.
#include "navref/detour/lock.h"

#ifdef _WIN32
#include <windows.h>

void nav_lock_init(NavLock *lock)
{
    InitializeSRWLock((SRWLOCK *)&lock->gate);
    InitializeSRWLock((SRWLOCK *)&lock->held);
    lock->by_writer = false;
}

void nav_lock_free(NavLock *lock)
{
    (void)lock;
}

void nav_lock_to_read(NavLock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)&lock->gate);
    AcquireSRWLockShared((SRWLOCK *)&lock->held);
    ReleaseSRWLockExclusive((SRWLOCK *)&lock->gate);
}

void nav_lock_to_write(NavLock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)&lock->gate);
    AcquireSRWLockExclusive((SRWLOCK *)&lock->held);
    ReleaseSRWLockExclusive((SRWLOCK *)&lock->gate);
    lock->by_writer = true;
}

void nav_unlock(NavLock *lock)
{
    if (lock->by_writer) {
        lock->by_writer = false;
        ReleaseSRWLockExclusive((SRWLOCK *)&lock->held);
    } else {
        ReleaseSRWLockShared((SRWLOCK *)&lock->held);
    }
}
#else
#include <stddef.h>

void nav_lock_init(NavLock *lock)
{
    pthread_mutex_init(&lock->gate, NULL);
    pthread_rwlock_init(&lock->held, NULL);
}

void nav_lock_free(NavLock *lock)
{
    pthread_mutex_destroy(&lock->gate);
    pthread_rwlock_destroy(&lock->held);
}

void nav_lock_to_read(NavLock *lock)
{
    pthread_mutex_lock(&lock->gate);
    pthread_rwlock_rdlock(&lock->held);
    pthread_mutex_unlock(&lock->gate);
}

void nav_lock_to_write(NavLock *lock)
{
    pthread_mutex_lock(&lock->gate);
    pthread_rwlock_wrlock(&lock->held);
    pthread_mutex_unlock(&lock->gate);
}

void nav_unlock(NavLock *lock)
{
    pthread_rwlock_unlock(&lock->held);
}
#endif
