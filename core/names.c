#include "core/names.h"

enum { FIRST_SLOT_COUNT = 32 };

uint64_t hash_bytes(Slice bytes) // FNV-1a
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < bytes.length; i++)
        hash = (hash ^ (unsigned char)bytes.start[i]) * 0x100000001b3U;
    return hash ^ hash >> 32;
}

// The slot that holds `name`, or the empty one where it belongs.
static uint32_t *find_slot(const Names *names, Slice name)
{
    size_t mask = names->slot_count - 1;
    for (size_t at = hash_bytes(name) & mask;; at = (at + 1) & mask) {
        uint32_t *slot = &names->slots[at];
        if (!*slot || slice_equal(names->texts.items[*slot - 1], name))
            return slot;
    }
}

static void grow_slots(Names *names)
{
    free(names->slots);
    names->slot_count = names->slot_count ? names->slot_count * 2 : FIRST_SLOT_COUNT;
    names->slots = mem_zeroed(names->slot_count, sizeof *names->slots);
    for (uint32_t id = 0; id < names_count(names); id++)
        *find_slot(names, names->texts.items[id]) = id + 1;
}

uint32_t names_intern(Names *names, Slice name)
{
    if (names->texts.count * 2 >= names->slot_count)
        grow_slots(names);
    uint32_t *slot = find_slot(names, name);
    if (!*slot) {
        ARRAY_PUSH(names->texts, (Slice){mem_substring(name.start, name.length), name.length});
        *slot = names_count(names);
    }
    return *slot - 1;
}

uint32_t names_find(const Names *names, Slice name)
{
    uint32_t slot = names->slot_count ? *find_slot(names, name) : 0;
    return slot ? slot - 1 : NO_NAME;
}

void names_free(Names *names)
{
    ARRAY_EACH(Slice, text, names->texts)
        free((char *)text->start);
    ARRAY_FREE(names->texts);
    free(names->slots);
    *names = (Names){0};
}
