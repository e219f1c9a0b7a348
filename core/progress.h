// How far a long job has got. Workers count; whoever shows it reads from another thread.
#pragma once

#include <stdatomic.h>
#include <stddef.h>

typedef struct {
    atomic_size_t done, total;
} Progress;
