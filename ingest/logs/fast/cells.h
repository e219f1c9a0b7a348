// Finds the cells of a whole block at once, and reads each plain row's time and position.
#pragma once

#include "ingest/logs/fast/block.h"

// `text` is a LineBlock's, or the end of it. Uses AVX2 where the processor has it, if
// `may_use_avx2`.
void fast_block_parse(FastBlock *block, Slice text, const FastShape *shape, bool may_use_avx2);
void fast_block_free(FastBlock *block);
