#include "navref/mesh/filter.h"

#include "navref/mesh/area_types.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHOWN_BYTES = 40 };

static int shown(size_t length)
{
    return length < SHOWN_BYTES ? (int)length : SHOWN_BYTES;
}

static int find_type(const NavTileSet *set, const char *name, size_t length, char *fault)
{
    while (length && name[length - 1] == ' ')
        length--;
    int type = nav_area_type_find(set->area_types, name, length);
    if (type >= 0)
        return type;
    snprintf(fault, NAV_FILTER_FAULT_BYTES,
             "the mesh has no area type '%.*s', only the numbers 0 to 63", shown(length), name);
    for (int i = 1; i < NAV_AREA_TYPE_COUNT; i++) {
        size_t used = strlen(fault);
        const char *known = nav_area_type_name(set->area_types, i);
        if (*known)
            snprintf(fault + used, NAV_FILTER_FAULT_BYTES - used, ", %s", known);
    }
    return -1;
}

static bool read_cost(NavFilter *filter, const NavTileSet *set, const char *item, size_t length,
                      char *fault)
{
    size_t name_length = strcspn(item, "=,");
    int type = find_type(set, item, name_length, fault);
    if (type < 0)
        return false;
    char *end = NULL;
    float cost = name_length < length ? strtof(item + name_length + 1, &end) : 0;
    filter->costs[type] = cost;
    if (cost >= 1 && cost <= NAV_HIGHEST_COST && end && end + strspn(end, " ") == item + length)
        return true;
    snprintf(fault, NAV_FILTER_FAULT_BYTES,
             "'%.*s' is not like mud=3, with a cost from 1 to 1000000", shown(length), item);
    return false;
}

// Steps to the next item, and gives its length; 0 at the end.
static size_t next_item(const char **list)
{
    *list += strspn(*list, ", ");
    return strcspn(*list, ",");
}

bool nav_filter_read(NavFilter *filter, const NavTileSet *set, const char *excluded,
                     const char *costs, char fault[NAV_FILTER_FAULT_BYTES])
{
    for (size_t length; (length = next_item(&excluded)); excluded += length) {
        int type = find_type(set, excluded, length, fault);
        if (type < 0)
            return false;
        filter->excluded_types |= UINT64_C(1) << type;
    }
    for (size_t length; (length = next_item(&costs)); costs += length)
        if (!read_cost(filter, set, costs, length, fault))
            return false;
    return true;
}

void nav_filter_keep_to_layers(NavFilter *filter, const NavTileSet *set, uint32_t layers)
{
    for (int type = 0; type < NAV_AREA_TYPE_COUNT; type++)
        if (!(layers & ~set->missing_layers[type]))
            filter->excluded_types |= UINT64_C(1) << type;
}
