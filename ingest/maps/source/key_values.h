// Valve's KeyValues text, as in gameinfo.txt and in models: keys with a value or a block in braces.
#pragma once

#include "ingest/maps/entity_text.h"

// Adds the pairs of the first block with this name, at any depth, in written order. They borrow
// from `text`. False when there is no such block, or it is never closed.
bool key_values_block(Slice text, const char *name, Entity *pairs);
