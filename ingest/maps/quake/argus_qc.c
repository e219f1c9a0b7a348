#include "ingest/maps/quake/argus_qc.h"

#include "core/files.h"
#include "ingest/maps/quake/argus_lists.h"
#include "navref/argus/argus.h"

#define WORD_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

char *argus_qc_map(const char *output, const char *input)
{
    Slice name = slice_of(path_name(output));
    if (!slice_skip(&name, "argus_nav_")) {
        name = slice_of(path_name(input));
        slice_skip(&name, "argus_nav_");
    }
    return mem_substring(name.start, strspn(name.start, WORD_BYTES));
}

char *argus_qc_name(const char *map)
{
    return mem_format("argus_nav_%s.qc", map);
}

static bool add_vector(const json_t *vector, Text *qc)
{
    double x, y, z;
    if (json_unpack((json_t *)vector, "[FFF!]", &x, &y, &z) != 0)
        return false;
    text_format(qc, "'%.0f %.0f %.0f'", x, y, z);
    return true;
}

static void add_nodes(const json_t *nodes, Text *qc)
{
    for (size_t i = 0; i < json_array_size(nodes); i++)
        text_format(qc, "    local entity n%zu;\n", i);
    text_add_char(qc, '\n');
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        text_format(qc, "    n%zu = Argus_NavNode (", i);
        add_vector(json_array_get(nodes, i), qc);
        text_add(qc, ");\n");
    }
    text_add_char(qc, '\n');
}

// A table of every pair of nodes, true for those in the list.
static bool *mark_pairs(const json_t *list, size_t nodes)
{
    bool *marked = mem_zeroed(nodes * nodes, sizeof *marked);
    const json_t *entry;
    size_t index;
    json_array_foreach(list, index, entry)
        marked[argus_entry_node(entry, 0) * nodes + argus_entry_node(entry, 1)] = true;
    return marked;
}

// Gives how many there are.
static size_t add_links(const json_t *root, size_t nodes, Text *qc, Warnings *warnings)
{
    bool *jumps = mark_pairs(json_object_get(root, "jlinks"), nodes);
    bool *doors = mark_pairs(json_object_get(root, "doorlinks"), nodes);
    size_t *leaving = mem_zeroed(nodes, sizeof *leaving), count = 0, index;
    Text lost = {0};
    for (size_t i = 0; i <= COUNT_OF(ARGUS_EXTRA_LISTS); i++) {
        ArgusList list = i ? ARGUS_EXTRA_LISTS[i - 1] : (ArgusList){.key = "links"};
        const json_t *entry;
        json_array_foreach(json_object_get(root, list.key), index, entry) {
            uint32_t from = argus_entry_node(entry, 0), to = argus_entry_node(entry, 1);
            const char *ending = list.call                  ? list.call
                                 : jumps[from * nodes + to] ? "Jump"
                                 : doors[from * nodes + to] ? "Door"
                                                            : "";
            text_format(qc, "    Argus_NavLink%s (n%u, n%u);%s\n", ending, from, to,
                        list.kind == NAV_LINK_TELEPORT ? "    // teleporter" : "");
            count++;
            if (++leaving[from] > NAV_ARGUS_MOST_LINKS)
                text_format(&lost, "%s%u > %u", lost.length ? ", " : "", from, to);
        }
    }
    if (lost.length)
        warn(warnings, "too_many_links",
             "A node holds %d links, so the game will lose %.200s. Cut others from those nodes.",
             NAV_ARGUS_MOST_LINKS, lost.bytes);
    text_free(&lost);
    free(jumps);
    free(doors);
    free(leaving);
    return count;
}

// The tag goes between quotes in a program, so it must not be able to leave them.
static bool add_camera(const json_t *camera, Text *qc)
{
    const char *tag = json_string_value(json_object_get(camera, "tag"));
    text_add(qc, "    Argus_AddCamNode (");
    if (!tag || tag[strspn(tag, WORD_BYTES " -.")] ||
        !add_vector(json_object_get(camera, "pos"), qc))
        return false;
    text_add(qc, ", ");
    if (!add_vector(json_object_get(camera, "ang"), qc))
        return false;
    text_format(qc, ", \"%s\");\n", tag);
    return true;
}

static bool add_cameras(const json_t *cameras, Text *qc, Error *error)
{
    if (json_array_size(cameras))
        text_add(qc, "\n    // camera spots\n");
    for (size_t i = 0; i < json_array_size(cameras); i++)
        if (!add_camera(json_array_get(cameras, i), qc))
            return FAIL(error,
                        "the graph's cam_nodes[%zu] is not a camera spot" HINT
                        "give it \"pos\" and \"ang\" as [x, y, z], and a \"tag\" of plain words",
                        i);
    return true;
}

static bool add_function(const json_t *root, const char *map, Text *qc, Warnings *warnings,
                         Error *error)
{
    const json_t *nodes = json_object_get(root, "nodes");
    size_t count = json_array_size(nodes);
    if (count > ARGUS_MOST_PLAYED_NODES)
        return FAIL(error,
                    "the graph has %zu nodes, and over %d can crash Argus with a runaway loop "
                    "error" HINT "keep it to %d",
                    count, ARGUS_MOST_PLAYED_NODES, NAV_ARGUS_MOST_NODES);
    if (count > NAV_ARGUS_MOST_NODES)
        warn(warnings, "too_many_nodes",
             "The graph has %zu nodes, and over %d may crash Argus when more bots play. Delete "
             "some.",
             count, NAV_ARGUS_MOST_NODES);
    text_format(qc, "// Waypoints of %s for Argus, written by snag.\n\n", map);
    text_format(qc, "void() Argus_Nav_Spawn_%s =\n{\n", map);
    add_nodes(nodes, qc);
    size_t links = add_links(root, count, qc, warnings);
    if (!add_cameras(json_object_get(root, "cam_nodes"), qc, error))
        return false;
    text_format(qc, "    dprint (\"ARGNAV %zu nodes, %zu links\\n\");\n};\n", count, links);
    return true;
}

bool argus_qc_write(Slice json, const char *map, Text *qc, Warnings *warnings, Error *error)
{
    if (!*map || map[strspn(map, WORD_BYTES)])
        return FAIL(error,
                    "'%.60s' cannot be the map in the name of a QuakeC function" HINT
                    "name the file like argus_nav_dm4.qc",
                    map);
    json_t *root = json_loadb(json.start, json.length, 0, NULL);
    if (!root)
        mem_exhausted();
    bool ok = add_function(root, map, qc, warnings, error);
    json_decref(root);
    return ok;
}
