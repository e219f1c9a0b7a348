#include "core/listing.h"

enum { MOST_SHOWN = 6 };

void listing_add(Listing *listing, const char *format, ...)
{
    if (listing->count++ >= MOST_SHOWN)
        return;
    text_add(&listing->names, listing->count > 1 ? ", " : "");
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&listing->names, format, arguments);
    va_end(arguments);
}

const char *listing_text(Listing *listing)
{
    text_clear(&listing->shown);
    text_add(&listing->shown, text_string(&listing->names));
    if (listing->count > MOST_SHOWN)
        text_format(&listing->shown, " and %zu more", listing->count - MOST_SHOWN);
    return text_string(&listing->shown);
}

void listing_free(Listing *listing)
{
    text_free(&listing->names);
    text_free(&listing->shown);
    listing->count = 0;
}
