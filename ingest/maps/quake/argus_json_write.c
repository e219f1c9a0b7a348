#include "ingest/maps/quake/argus_json.h"

#include "ingest/maps/quake/argus_lists.h"
#include "navref/world/quake.h"

static void write_edges(const NavMesh *graph, const char *key, uint32_t kinds, Text *text)
{
    text_format(text, ",\n\"%s\": [", key);
    const char *separator = "";
    for (const NavLink *link = graph->links; link < graph->links + graph->link_count; link++) {
        if (!(kinds >> link->kind & 1))
            continue;
        text_format(text, "%s[%u, %u", separator, link->from, link->to);
        if (kinds == ARGUS_ON_FOOT)
            text_format(text, ", %d", argus_has_way_back(graph, link->from, link->to));
        text_add_char(text, ']');
        separator = ", ";
    }
    text_add(text, "]");
}

void argus_json_write(const NavMesh *graph, Text *text)
{
    text_add(text, "{\"nodes\": [");
    for (uint32_t i = 0; i < graph->area_count; i++) {
        NavVec origin = nav_raised(graph->areas[i].center, NAV_QUAKE_ORIGIN_HEIGHT);
        text_format(text, "%s[%.9g, %.9g, %.9g]", i ? ", " : "", origin.x, origin.y, origin.z);
    }
    text_add(text, "]");
    write_edges(graph, "links", ARGUS_ON_FOOT, text);
    write_edges(graph, "jlinks", ARGUS_JUMPS, text);
    write_edges(graph, "doorlinks", ARGUS_DOORS, text);
    write_edges(graph, "liftlinks", 1U << NAV_LINK_LIFT, text);
    write_edges(graph, "teles", 1U << NAV_LINK_TELEPORT, text);
    text_add(text, "}\n");
}
