// FastLZ, in which tile caches keep their layers.
#pragma once

#include "core/text.h"

#include <stdint.h>

// Reads either level. False unless the data is sound and unpacks to exactly `size` bytes.
bool fastlz_unpack(Slice packed, uint8_t *bytes, size_t size);

// Adds level 1 data that only shortens runs of one byte, which is most of a layer.
void fastlz_pack(const uint8_t *bytes, size_t size, Text *packed);
