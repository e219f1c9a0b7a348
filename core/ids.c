#include "core/ids.h"

#include <stdlib.h>

static int ascending(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

void ids_sort(Ids *ids)
{
    ARRAY_SORT(*ids, ascending);
}

bool ids_hold(const Ids *sorted, uint32_t id)
{
    return sorted->count && bsearch(&id, sorted->items, sorted->count, sizeof id, ascending);
}
