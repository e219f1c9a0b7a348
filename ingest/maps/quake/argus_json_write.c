#include "ingest/maps/quake/argus_json.h"

#include "navref/world/quake.h"

#define KIND(name) (1U << NAV_LINK_##name)

static const uint32_t ON_FOOT = KIND(WALK) | KIND(DROP) | KIND(JUMP) | KIND(DOOR) | KIND(DOOR_JUMP);

static bool has_way_back(const NavMesh *graph, const NavLink *link)
{
    const NavArea *end = &graph->areas[link->to];
    for (uint32_t i = end->first_link; i < end->first_link + end->link_count; i++)
        if (graph->links[i].to == link->from && ON_FOOT >> graph->links[i].kind & 1)
            return true;
    return false;
}

static void write_edges(const NavMesh *graph, const char *key, uint32_t kinds, Text *text)
{
    text_format(text, ",\n\"%s\": [", key);
    const char *separator = "";
    for (const NavLink *link = graph->links; link < graph->links + graph->link_count; link++) {
        if (!(kinds >> link->kind & 1))
            continue;
        text_format(text, "%s[%u, %u", separator, link->from, link->to);
        text_add(text, kinds != ON_FOOT ? "]" : has_way_back(graph, link) ? ", 1]" : ", 0]");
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
    write_edges(graph, "links", ON_FOOT, text);
    write_edges(graph, "jlinks", KIND(JUMP) | KIND(DOOR_JUMP), text);
    write_edges(graph, "doorlinks", KIND(DOOR) | KIND(DOOR_JUMP), text);
    write_edges(graph, "liftlinks", KIND(LIFT), text);
    write_edges(graph, "teles", KIND(TELEPORT), text);
    text_add(text, "}\n");
}
