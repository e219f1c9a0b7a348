// Candidates for a waypoint graph.
#include "study/fix/candidates.h"
#include "study/fix/walks.h"

static const NavVec WAYS[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
static const float NODE_MOVE = 40, BEND = 56; // u

static const NavLevel *level_of(const Trouble *trouble)
{
    return &trouble->patch->edited.level;
}

static NavVec place_of(const Trouble *trouble, uint32_t node)
{
    return level_of(trouble)->mesh->areas[node].center;
}

static NavVec in_game(const Trouble *trouble, NavVec place)
{
    NavVec game = frame_out(&trouble->experiment->mesh_file->frame, place);
    return (NavVec){roundf(game.x) + 0, roundf(game.y) + 0, roundf(game.z) + 0};
}

static void add_moves(const Trouble *trouble, uint32_t node, Candidates *candidates)
{
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        NavVec from = place_of(trouble, node), to = nav_along(from, WAYS[i], NODE_MOVE);
        if (walk_ends_at(level_of(trouble)->world, from, &to))
            candidates_add(candidates, (Edit){EDIT_MOVE_TO, patch_id(trouble->patch, node),
                                              .point = in_game(trouble, to)});
    }
}

// New links between `node` and the nearest that it is not linked with. Each follows `first`,
// unless that is NULL.
static void add_links(const Trouble *trouble, uint32_t node, bool inward, const Edit *first,
                      Candidates *candidates)
{
    const NavMesh *mesh = level_of(trouble)->mesh;
    bool *unlinked = mem_zeroed(mesh->area_count, sizeof *unlinked);
    for (uint32_t i = 0; i < mesh->area_count; i++)
        unlinked[i] = i != node && !areas_are_linked(mesh, inward ? i : node, inward ? node : i);
    Walks walks = walks_find(level_of(trouble), place_of(trouble, node), inward, unlinked);
    for (size_t i = 0; i < walks.count; i++) {
        Edit link = link_edit(trouble, EDIT_LINK, inward ? walks.nodes[i] : node,
                              inward ? node : walks.nodes[i]);
        candidates_add(candidates, first ? *first : link);
        if (first)
            ARRAY_PUSH(ARRAY_LAST(*candidates), link);
    }
    free(unlinked);
}

static uint32_t begin_with_node(const Trouble *trouble, NavVec place, Candidates *candidates)
{
    uint32_t id = patch_unused_id(trouble->patch, trouble->experiment);
    candidates_add(candidates, (Edit){EDIT_ADD_NODE, id, .point = in_game(trouble, place)});
    return id;
}

// The hop goes round what is in its way, by a new node.
static void add_bends(const Trouble *trouble, const Suspect *hop, Candidates *candidates)
{
    const NavWorld *world = level_of(trouble)->world;
    Edit cut = link_edit(trouble, EDIT_CUT, hop->from, hop->to);
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        NavVec from = place_of(trouble, hop->from), bend = nav_along(trouble->at, WAYS[i], BEND);
        if (!walk_ends_at(world, from, &bend) || !can_walk(world, bend, place_of(trouble, hop->to)))
            continue;
        uint32_t id = begin_with_node(trouble, bend, candidates);
        ARRAY_PUSH(ARRAY_LAST(*candidates), cut);
        ARRAY_PUSH(ARRAY_LAST(*candidates), (Edit){EDIT_LINK, cut.id, .other = id});
        ARRAY_PUSH(ARRAY_LAST(*candidates), (Edit){EDIT_LINK, id, .other = cut.other});
    }
}

// A bot sets out for the nearest node, which may lie beyond a wall or a ledge. This gives it one
// of its own, with a way out.
static void add_exits(const Trouble *trouble, Candidates *candidates)
{
    Walks out = walks_find(level_of(trouble), trouble->at, false, NULL);
    Walks in = walks_find(level_of(trouble), trouble->at, true, NULL);
    for (size_t i = 0; i < out.count; i++) {
        uint32_t id = begin_with_node(trouble, trouble->at, candidates);
        Edits *edits = &ARRAY_LAST(*candidates);
        ARRAY_PUSH(*edits, (Edit){EDIT_LINK, id, .other = patch_id(trouble->patch, out.nodes[i])});
        if (in.count)
            ARRAY_PUSH(*edits,
                       (Edit){EDIT_LINK, patch_id(trouble->patch, in.nodes[0]), .other = id});
    }
}

static void add_hop_edits(const Trouble *trouble, const Suspect *hop, Candidates *candidates)
{
    Edit cut = link_edit(trouble, EDIT_CUT, hop->from, hop->to), jump = cut;
    add_links(trouble, hop->from, false, &cut, candidates);
    add_links(trouble, hop->to, true, &cut, candidates);
    jump.kind = EDIT_LINK;
    jump.link_kind = NAV_LINK_JUMP;
    candidates_add(candidates, cut);
    ARRAY_PUSH(ARRAY_LAST(*candidates), jump);
    add_bends(trouble, hop, candidates);
}

void add_node_candidates(const Trouble *trouble, Candidates *candidates)
{
    enum { REWIRED_HOPS = 2 };
    ARRAY_EACH(const Suspect, node, trouble->areas) {
        candidates_add(candidates, (Edit){EDIT_DELETE, .id = patch_id(trouble->patch, node->from)});
        add_moves(trouble, node->from, candidates);
        if (trouble->lacks_path || node == trouble->areas.items)
            add_links(trouble, node->from, false, NULL, candidates);
    }
    for (size_t i = 0; i < trouble->hops.count && i < REWIRED_HOPS; i++)
        add_hop_edits(trouble, &trouble->hops.items[i], candidates);
    add_exits(trouble, candidates);
}
