#include "ingest/maps/source/attributes.h"

const char *const ATTRIBUTE_NAMES[NAMED_ATTRIBUTES] = {
    "crouch", "jump",     "precise",      "no_jump",   "stop",  "run",
    "walk",   "avoid",    "transient",    "dont_hide", "stand", "no_hostages",
    "stairs", "no_merge", "obstacle_top", "cliff",
};

void attributes_write(uint32_t attributes, Text *text)
{
    const char *separator = "";
    for (unsigned bit = 0; bit < 32; bit++) {
        if (!(attributes >> bit & 1))
            continue;
        if (bit < NAMED_ATTRIBUTES)
            text_format(text, "%s%s", separator, ATTRIBUTE_NAMES[bit]);
        else
            text_format(text, "%sbit %u", separator, bit);
        separator = ", ";
    }
}
