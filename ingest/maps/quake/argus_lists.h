// What the files that read and write Argus's graphs share: which list holds which kind of link.
#pragma once

#include "ingest/maps/edit/edited_mesh.h"

#include <jansson.h>

// Sets of kinds. "links" holds all that go on foot; "jlinks" and "doorlinks" only mark its entries.
enum {
    ARGUS_JUMPS = 1 << NAV_LINK_JUMP | 1 << NAV_LINK_DOOR_JUMP,
    ARGUS_DOORS = 1 << NAV_LINK_DOOR | 1 << NAV_LINK_DOOR_JUMP,
    ARGUS_ON_FOOT =
        1 << NAV_LINK_WALK | 1 << NAV_LINK_DROP | 1 << NAV_LINK_CLIMB | ARGUS_JUMPS | ARGUS_DOORS,
};

// The most that Argus's own generator makes. With more, a bot's choice of goal can outrun the
// engine's limit on a script call: 300 nodes have played, and 330 have crashed.
enum { ARGUS_MOST_PLAYED_NODES = 300 };

typedef struct {
    const char *key;
    NavLinkKind kind;
    const char *call; // what follows Argus_NavLink in QuakeC
} ArgusList;

extern const ArgusList ARGUS_EXTRA_LISTS[6]; // whose entries are links of their own, as read
extern const MeshWriter ARGUS_JSON_WRITER;

// The first link between two nodes whose kind is in `kinds`, or NAV_NONE.
uint32_t argus_find_link(const NavMesh *graph, uint32_t from, uint32_t to, uint32_t kinds);

// The third number of an entry in "links".
static inline bool argus_has_way_back(const NavMesh *graph, uint32_t from, uint32_t to)
{
    return argus_find_link(graph, to, from, ARGUS_ON_FOOT) != NAV_NONE;
}

// Tells the drops from the walks, which the file does not.
void argus_find_drops(NavMesh *graph);

// One end of an entry in a list of a graph that has been read.
static inline uint32_t argus_entry_node(const json_t *entry, size_t end)
{
    return (uint32_t)json_number_value(json_array_get(entry, end));
}
