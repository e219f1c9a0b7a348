// The names of an area's attribute bits, as the game's console has them but in lower case.
#pragma once

#include "core/text.h"

#include <stdint.h>

enum { NAMED_ATTRIBUTES = 16, NAMED_ATTRIBUTE_BITS = (1 << NAMED_ATTRIBUTES) - 1 };

extern const char *const ATTRIBUTE_NAMES[NAMED_ATTRIBUTES]; // by bit

// "crouch, precise". A bit that a game added is "bit 17".
void attributes_write(uint32_t attributes, Text *text);
