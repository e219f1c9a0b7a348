#include "navref/mesh/area_types.h"

#include <stdio.h>
#include <string.h>

const char *nav_area_type_name(const NavAreaType *types, int number)
{
    if (*types[number].name)
        return types[number].name;
    if (number == NAV_AREA_TYPE_WALKABLE)
        return "walkable";
    return number == NAV_AREA_TYPE_HOLE ? "not_walkable" : "";
}

static bool is_word(const char *word, const char *text, size_t length)
{
    return length && strlen(word) == length && memcmp(word, text, length) == 0;
}

int nav_area_type_find(const NavAreaType *types, const char *name, size_t length)
{
    for (int i = 0; i < NAV_AREA_TYPE_COUNT; i++) {
        char digits[NAV_NAME_BYTES];
        snprintf(digits, sizeof digits, "%d", i);
        if (is_word(digits, name, length) || is_word(nav_area_type_name(types, i), name, length))
            return i;
    }
    return -1;
}
