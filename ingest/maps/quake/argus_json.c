// The waypoint graph of Argus, a Quake bot: standing positions, and lists of one-way edges.
#include "ingest/maps/mesh_formats.h"
#include "ingest/maps/quake/argus_lists.h"
#include "navref/argus/engine.h"

#define GENERATE_AGAIN HINT "copy the file again, or generate the graph again"

enum { LARGEST_GRAPH_BYTES = 16 << 20 };

// In the order that the game adds them, which decides the links that a full node loses.
const ArgusList ARGUS_EXTRA_LISTS[] = {
    {"sprintlinks", NAV_LINK_SPRINT_JUMP, "Sprint"},
    {"teles", NAV_LINK_TELEPORT, ""},
    {"rjlinks", NAV_LINK_ROCKET_JUMP, "Rocket"},
    {"liftlinks", NAV_LINK_LIFT, "Lift"},
    {"swimlinks", NAV_LINK_SWIM, "Swim"},
    {"trainlinks", NAV_LINK_TRAIN, "Train"},
};

typedef struct {
    uint32_t from, to;
} Edge;

typedef ARRAY(Edge) Edges;

typedef struct {
    const MapInput *input;
    NavMeshBuilder *builder;
    const json_t *root;
    ARRAY(NavVec) feet; // by node
} Reader;

// A JSON Lines log begins with a brace too, so look for a list of lists under one of our keys.
bool argus_json_recognise(Slice head)
{
    slice_skip(&head, BYTE_ORDER_MARK);
    if (!skip_token(&head, "{"))
        return false;
    while (head.length) {
        Slice word = slice_cut(&head, '"'), after = head;
        bool nodes = slice_is(word, "nodes");
        if ((nodes || slice_is(word, "links")) && skip_token(&after, ":") &&
            skip_token(&after, "[") &&
            (skip_token(&after, "[") || (nodes && skip_token(&after, "]"))))
            return true;
    }
    return false;
}

static bool read_nodes(Reader *reader)
{
    const json_t *nodes = json_object_get(reader->root, "nodes"), *node;
    if (!json_array_size(nodes))
        return FAIL(reader->input->error, "%s: \"nodes\" lists no waypoints" GENERATE_AGAIN,
                    reader->input->path);
    ARRAY_RESERVE(reader->feet, json_array_size(nodes));
    size_t index;
    json_array_foreach(nodes, index, node) {
        double x, y, z;
        if (json_unpack((json_t *)node, "[FFF!]", &x, &y, &z) != 0 || !coordinate_fits(x) ||
            !coordinate_fits(y) || !coordinate_fits(z))
            return FAIL(reader->input->error,
                        "%s: nodes[%zu] is not a position" HINT
                        "write it as [x, y, z], each within %d of 0",
                        reader->input->path, index, FARTHEST_COORDINATE);
        NavVec feet = {(float)x, (float)y, (float)z - NAV_QUAKE_ORIGIN_HEIGHT};
        ARRAY_PUSH(reader->feet, feet);
        nav_mesh_add_area(reader->builder, (uint32_t)index, &feet, 1, 0);
    }
    return true;
}

static bool read_node_index(const Reader *reader, const json_t *value, uint32_t *node)
{
    double number = json_is_number(value) ? json_number_value(value) : -1;
    if (number < 0 || number >= (double)reader->feet.count || number != floor(number))
        return false;
    *node = (uint32_t)number;
    return true;
}

// A key that is absent lists nothing.
static bool read_edges(const Reader *reader, const char *key, Edges *edges)
{
    const json_t *list = json_object_get(reader->root, key), *entry;
    if (list && !json_is_array(list))
        return FAIL(reader->input->error,
                    "%s: \"%s\" is not a list" HINT "write it like [[0, 1], [1, 0]]",
                    reader->input->path, key);
    size_t index;
    json_array_foreach(list, index, entry) {
        Edge edge;
        if (!read_node_index(reader, json_array_get(entry, 0), &edge.from) ||
            !read_node_index(reader, json_array_get(entry, 1), &edge.to))
            return FAIL(reader->input->error,
                        "%s: %s[%zu] does not join two waypoints" HINT
                        "write it as [from, to], with whole numbers from 0 to %zu",
                        reader->input->path, key, index, reader->feet.count - 1);
        ARRAY_PUSH(*edges, edge);
    }
    return true;
}

static void add_link(const Reader *reader, Edge edge, NavLinkKind kind)
{
    nav_mesh_add_link(reader->builder,
                      (NavLink){edge.from, edge.to, kind, reader->feet.items[edge.from],
                                reader->feet.items[edge.to], NAV_NO_SIDE});
}

static int by_ends(const void *first, const void *second)
{
    const Edge *a = first, *b = second;
    return a->from != b->from ? COMPARE(a->from, b->from) : COMPARE(a->to, b->to);
}

static bool read_edge_set(const Reader *reader, const char *key, Edges *set)
{
    bool ok = read_edges(reader, key, set);
    ARRAY_SORT(*set, by_ends);
    return ok;
}

static bool set_holds(const Edges *set, Edge edge)
{
    return set->count && bsearch(&edge, set->items, set->count, sizeof edge, by_ends);
}

typedef struct {
    Edges jumps, doors;
} EdgeSets;

static NavLinkKind kind_of(const EdgeSets *sets, Edge edge)
{
    if (set_holds(&sets->jumps, edge))
        return set_holds(&sets->doors, edge) ? NAV_LINK_DOOR_JUMP : NAV_LINK_JUMP;
    return set_holds(&sets->doors, edge) ? NAV_LINK_DOOR : NAV_LINK_WALK;
}

// Stairs and ramps lose height too, but they can be walked back up.
void argus_find_drops(NavMesh *graph)
{
    static const int walked = ARGUS_ON_FOOT & ~ARGUS_JUMPS, plain = walked & ~ARGUS_DOORS;
    NavLink *end = graph->links + graph->link_count;
    Edges climbs = {0};
    for (const NavLink *link = graph->links; link < end; link++)
        if (walked >> link->kind & 1 && link->end.z - link->start.z > NAV_QUAKE_STEP)
            ARRAY_PUSH(climbs, (Edge){link->from, link->to});
    ARRAY_SORT(climbs, by_ends);
    for (NavLink *link = graph->links; link < end; link++) {
        if (!(plain >> link->kind & 1))
            continue;
        bool drops = link->start.z - link->end.z > NAV_QUAKE_STEP &&
                     !set_holds(&climbs, (Edge){link->to, link->from});
        link->kind = drops ? NAV_LINK_DROP : NAV_LINK_WALK;
    }
    ARRAY_FREE(climbs);
}

uint32_t argus_find_link(const NavMesh *graph, uint32_t from, uint32_t to, uint32_t kinds)
{
    const NavArea *node = &graph->areas[from];
    for (uint32_t i = node->first_link; i < node->first_link + node->link_count; i++)
        if (graph->links[i].to == to && kinds >> graph->links[i].kind & 1)
            return i;
    return NAV_NONE;
}

static bool read_links(const Reader *reader)
{
    if (!json_object_get(reader->root, "links"))
        return FAIL(reader->input->error, "%s: the graph has no \"links\"" GENERATE_AGAIN,
                    reader->input->path);
    Edges links = {0};
    EdgeSets sets = {0};
    bool ok = read_edges(reader, "links", &links) && read_edge_set(reader, "jlinks", &sets.jumps) &&
              read_edge_set(reader, "doorlinks", &sets.doors);
    ARRAY_EACH(const Edge, edge, links)
        add_link(reader, *edge, kind_of(&sets, *edge));
    for (size_t i = 0; ok && i < COUNT_OF(ARGUS_EXTRA_LISTS); i++) {
        links.count = 0;
        ok = read_edges(reader, ARGUS_EXTRA_LISTS[i].key, &links);
        ARRAY_EACH(const Edge, edge, links)
            add_link(reader, *edge, ARGUS_EXTRA_LISTS[i].kind);
    }
    ARRAY_FREE(links);
    ARRAY_FREE(sets.jumps);
    ARRAY_FREE(sets.doors);
    return ok;
}

bool argus_json_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    Slice text = input->bytes;
    if (text.length > LARGEST_GRAPH_BYTES)
        return FAIL(input->error,
                    "%s: a waypoint graph may be %d MB at most" HINT "check that this is the graph",
                    input->path, LARGEST_GRAPH_BYTES >> 20);
    slice_skip(&text, BYTE_ORDER_MARK);
    json_error_t fault;
    json_t *root = json_loadb(text.start, text.length, JSON_REJECT_DUPLICATES, &fault);
    if (!root)
        return FAIL_AT(input->error, input->path, (size_t)(fault.line > 0 ? fault.line : 1),
                       "the JSON is cut short or damaged at column %d: %s" GENERATE_AGAIN,
                       fault.column, fault.text);
    file->format = "argus-json";
    file->variant = mem_string("");
    file->game = GAME_QUAKE;
    file->writer = &ARGUS_JSON_WRITER;
    text_add_slice(&file->bytes, text);
    file->frame.origin_height = NAV_QUAKE_ORIGIN_HEIGHT;

    Reader reader = {.input = input, .builder = builder, .root = root};
    bool ok = read_nodes(&reader) && read_links(&reader);
    ARRAY_FREE(reader.feet);
    json_decref(root);
    return ok;
}
