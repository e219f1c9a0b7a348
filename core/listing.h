// A short list of names for a message: "a, b, c and 4 more". Zeroed, it is empty.
#pragma once

#include "core/text.h"

typedef struct {
    size_t count;
    Text names, shown;
} Listing;

PRINTF_LIKE(2) void listing_add(Listing *listing, const char *format, ...);

// Valid until the listing changes.
const char *listing_text(Listing *listing);

void listing_free(Listing *listing);
