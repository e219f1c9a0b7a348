// Writes an edited graph by changing its original JSON, so that all else in it is kept.
#include "ingest/maps/quake/argus_lists.h"
#include "navref/argus/argus.h"

enum { EXACT_DIGITS = 17, USUAL_DIGITS = 15 };

// The list under `key` is rebuilt with an entry for each node: a new one has its model's.
static void follow_nodes(const EditedMesh *edited, json_t *root, const char *key)
{
    const json_t *old = json_object_get(root, key);
    if (json_array_size(old) != edited->original->mesh->area_count)
        return;
    json_t *list = json_array();
    for (uint32_t i = 0; i < edited->file.mesh->area_count; i++)
        json_array_append(list, json_array_get(old, edited->areas[i].model));
    json_object_set_new(root, key, list);
}

static void place_nodes(const EditedMesh *edited, json_t *nodes)
{
    for (uint32_t i = 0; i < edited->file.mesh->area_count; i++) {
        NavVec at = frame_out(&edited->file.frame, edited->file.mesh->areas[i].center);
        if (edited->areas[i].reshaped)
            json_array_set_new(nodes, i, json_pack("[fff]", at.x + 0.0, at.y + 0.0, at.z + 0.0));
    }
}

// Real files mark some pairs that have no link. Such an entry stays until the pair gets one.
static bool entry_stays(const EditedMesh *edited, uint32_t old_from, uint32_t old_to)
{
    uint32_t from = edited->kept_areas[old_from], to = edited->kept_areas[old_to];
    if (from == NAV_NONE || to == NAV_NONE)
        return false;
    uint32_t link = argus_find_link(edited->file.mesh, from, to, UINT32_MAX);
    return link != NAV_NONE
               ? edited->links[link] != NAV_NONE
               : argus_find_link(edited->original->mesh, old_from, old_to, UINT32_MAX) == NAV_NONE;
}

static void edit_list(const EditedMesh *edited, json_t *root, const char *key, uint32_t kinds)
{
    const NavMesh *graph = edited->file.mesh;
    json_t *old = json_object_get(root, key), *list = json_array(), *entry;
    size_t index;
    json_array_foreach(old, index, entry) {
        uint32_t from = argus_entry_node(entry, 0), to = argus_entry_node(entry, 1);
        if (!entry_stays(edited, from, to))
            continue;
        const uint32_t ends[] = {edited->kept_areas[from], edited->kept_areas[to]};
        for (size_t end = 0; end < COUNT_OF(ends); end++)
            if (ends[end] != argus_entry_node(entry, end))
                json_array_set_new(entry, end, json_integer(ends[end]));
        bool back = argus_has_way_back(graph, ends[0], ends[1]);
        if (kinds == ARGUS_ON_FOOT && json_array_size(entry) > 2 &&
            back != argus_has_way_back(edited->original->mesh, from, to))
            json_array_set_new(entry, 2, json_integer(back));
        json_array_append(list, entry);
    }
    for (uint32_t i = 0; i < graph->link_count; i++) {
        const NavLink *link = &graph->links[i];
        if (edited->links[i] == NAV_NONE && kinds >> link->kind & 1)
            json_array_append_new(list, json_pack(kinds == ARGUS_ON_FOOT ? "[iii]" : "[ii]",
                                                  (int)link->from, (int)link->to,
                                                  argus_has_way_back(graph, link->from, link->to)));
    }
    if (old || json_array_size(list))
        json_object_set(root, key, list);
    json_decref(list);
}

// As Python spaces it, which wrote the file, and with 81.2 in place of 81.200000000000003.
static void dump(const json_t *root, Text *bytes)
{
    for (unsigned digits = USUAL_DIGITS;; digits++) {
        char *text = json_dumps(root, JSON_REAL_PRECISION(digits));
        if (!text)
            mem_exhausted();
        json_t *again = json_loads(text, 0, NULL);
        bool exact = digits == EXACT_DIGITS || json_equal(root, again);
        if (exact)
            text_add(bytes, text);
        json_decref(again);
        free(text);
        if (exact)
            return;
    }
}

static void write_graph(const EditedMesh *edited, const char *path, Text *bytes)
{
    (void)path;
    Slice text = {edited->original->bytes.bytes, edited->original->bytes.length};
    json_t *original = json_loadb(text.start, text.length, 0, NULL);
    json_t *root = json_deep_copy(original);
    if (!root)
        mem_exhausted();
    follow_nodes(edited, root, "nodes");
    follow_nodes(edited, root, "regions");
    place_nodes(edited, json_object_get(root, "nodes"));
    edit_list(edited, root, "links", ARGUS_ON_FOOT);
    edit_list(edited, root, "jlinks", ARGUS_JUMPS);
    edit_list(edited, root, "doorlinks", ARGUS_DOORS);
    for (size_t i = 0; i < COUNT_OF(ARGUS_EXTRA_LISTS); i++)
        edit_list(edited, root, ARGUS_EXTRA_LISTS[i].key, 1U << ARGUS_EXTRA_LISTS[i].kind);
    if (json_equal(root, original)) {
        text_add_slice(bytes, text);
    } else {
        dump(root, bytes);
        text_add(bytes, slice_ends_with(text, "\n") ? "\n" : "");
    }
    json_decref(root);
    json_decref(original);
}

static unsigned rank_by_list(const NavLink *link)
{
    for (unsigned i = 0; i < COUNT_OF(ARGUS_EXTRA_LISTS); i++)
        if (ARGUS_EXTRA_LISTS[i].kind == link->kind)
            return i + 1;
    return 0;
}

const MeshWriter ARGUS_JSON_WRITER = {
    .ending = ".json",
    .most_areas = NAV_ARGUS_MOST_NODES,
    .most_links = NAV_ARGUS_MOST_LINKS,
    .link_rank = rank_by_list,
    .settle_kinds = argus_find_drops,
    .write = write_graph,
};
