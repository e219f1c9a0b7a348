// The numbers of a block whose cells have been found. Their values are strtod's.
#pragma once

#include "ingest/logs/fast/block.h"

// Sets each row's time and position, or its time to NAN.
void fast_numbers_read(FastBlock *block, bool uses_avx2);
