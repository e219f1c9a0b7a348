// A list of ids or indices that is sorted once and then searched.
#pragma once

#include "core/array.h"

#include <stdbool.h>
#include <stdint.h>

typedef ARRAY(uint32_t) Ids;

void ids_sort(Ids *ids);
bool ids_hold(const Ids *sorted, uint32_t id);
