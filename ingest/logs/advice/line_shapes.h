// Finds the commonest shapes of line in a text, and writes a starter pattern for each.
#pragma once

#include "core/text.h"

// Adds [pattern] sections for snag.ini, or nothing when no shape with a number repeats.
// Only words that every line of a shape shares are shown, and no numbers.
void line_shapes_describe(Slice text, Text *advice);
