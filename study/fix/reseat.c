#include "study/fix/reseat.h"

#include "navref/argus/argus.h"
#include "navref/build/waypoints.h"
#include "navref/check/graph.h"
#include "study/fix/walks.h"

enum { MOST_WITH_SHORTCUTS = NAV_ARGUS_MOST_LINKS - 1 }; // links of a node; one is left for edits
enum { JOINS = 2 }; // links each way between an old node that stays and the new ones

NavMesh *reseat_generate(const Experiment *experiment, uint32_t most_nodes)
{
    if (!experiment->mesh_file->writer || experiment->origin.mesh->kind->has_surface)
        return NULL;
    NavWaypoints made =
        nav_waypoints_generate(experiment->origin.world, (NavWaypointOptions){true, most_nodes});
    if (made.status == NAV_WAYPOINTS_NO_MEMORY)
        mem_exhausted();
    return made.mesh;
}

typedef struct {
    bool stays;
    Walks out, in; // to and from new nodes; none outside the region
} OldNode;

typedef struct {
    const Experiment *experiment;
    const Patch *patch;
    const NavMesh *old, *fresh;
    uint32_t first_id; // of the new nodes
    OldNode *nodes;
    bool *seated; // by generated node
    Shortcuts shortcuts;
} Seating;

static bool holds(ReseatRegion region, NavVec place)
{
    return nav_distance(place, region.center) <= region.radius;
}

// False when it stays already.
static bool keep(Seating *seating, uint32_t node)
{
    if (node == NAV_NONE || seating->nodes[node].stays)
        return false;
    NavLevel fresh = {seating->fresh, .world = seating->experiment->origin.world};
    NavVec place = seating->old->areas[node].center;
    seating->nodes[node] = (OldNode){true, walks_find(&fresh, place, false, seating->seated),
                                     walks_find(&fresh, place, true, seating->seated)};
    return true;
}

static void add_link(Edits *edits, uint32_t from, uint32_t to, NavLinkKind kind)
{
    if (kind == NAV_LINK_DROP || kind == NAV_LINK_CLIMB)
        kind = NAV_LINK_WALK; // the file does not tell them apart
    ARRAY_EACH(Edit, edit, *edits) {
        if (edit->kind == EDIT_LINK && edit->id == to && edit->other == from &&
            edit->link_kind == kind) {
            edit->both_ways = true;
            return;
        }
    }
    ARRAY_PUSH(*edits, (Edit){EDIT_LINK, from, to, .link_kind = kind});
}

// `links` counts those that leave each new node.
static void join_old_node(const Seating *seating, uint32_t node, uint32_t *links, Edits *edits)
{
    const OldNode *own = &seating->nodes[node];
    const NavArea *area = &seating->old->areas[node];
    uint32_t id = patch_id(seating->patch, node), kept = 0;
    for (uint32_t i = area->first_link; i < area->first_link + area->link_count; i++)
        kept += seating->old->links[i].to != NAV_NONE &&
                seating->nodes[seating->old->links[i].to].stays;
    for (size_t i = 0; i < own->out.count && i < JOINS && kept + i < NAV_ARGUS_MOST_LINKS; i++)
        if (seating->seated[own->out.nodes[i]])
            add_link(edits, id, seating->first_id + own->out.nodes[i], NAV_LINK_WALK);
    for (size_t i = 0, made = 0; i < own->in.count && made < JOINS; i++) {
        if (seating->seated[own->in.nodes[i]] && links[own->in.nodes[i]] < NAV_ARGUS_MOST_LINKS) {
            links[own->in.nodes[i]]++;
            made++;
            add_link(edits, seating->first_id + own->in.nodes[i], id, NAV_LINK_WALK);
        }
    }
}

static Edits list_edits(const Seating *seating)
{
    const NavMesh *fresh = seating->fresh;
    Edits edits = {0};
    const Frame *frame = &seating->experiment->mesh_file->frame;
    for (uint32_t i = 0; i < fresh->area_count; i++)
        if (seating->seated[i])
            ARRAY_PUSH(edits, (Edit){EDIT_ADD_NODE, seating->first_id + i,
                                     .point = whole_units(frame, fresh->areas[i].center)});
    for (uint32_t i = 0; i < seating->old->area_count; i++)
        if (!seating->nodes[i].stays)
            ARRAY_PUSH(edits, (Edit){EDIT_DELETE, .id = patch_id(seating->patch, i)});
    uint32_t *links = mem_zeroed(fresh->area_count, sizeof *links);
    for (const NavLink *link = fresh->links; link < fresh->links + fresh->link_count; link++) {
        if (seating->seated[link->from] && seating->seated[link->to]) {
            links[link->from]++;
            add_link(&edits, seating->first_id + link->from, seating->first_id + link->to,
                     link->kind);
        }
    }
    for (uint32_t i = 0; i < seating->old->area_count; i++)
        if (seating->nodes[i].stays)
            join_old_node(seating, i, links, &edits);
    ARRAY_EACH(const Shortcut, shortcut, seating->shortcuts) {
        if (seating->seated[shortcut->from] && seating->seated[shortcut->to] &&
            links[shortcut->from] < MOST_WITH_SHORTCUTS) {
            links[shortcut->from]++;
            add_link(&edits, seating->first_id + shortcut->from, seating->first_id + shortcut->to,
                     NAV_LINK_WALK);
        }
    }
    free(links);
    return edits;
}

static uint32_t node_now(const Seating *seating, uint32_t original)
{
    const uint32_t *kept = seating->patch->edited.edited.kept_areas;
    return kept && original != NAV_NONE ? kept[original] : original;
}

// Keeps one more old link at a time, until no reach is lost. Where that is not enough, a new node
// that cannot be reached is nearer to a goal than the old one, and goes.
static Edits restore_reach(Seating *seating, const Reach *reach)
{
    for (bool changed = true; changed;) {
        Edits edits = list_edits(seating);
        Patch trial;
        ReachLoss loss = {true, NAV_NONE, NAV_NONE, NAV_NONE};
        uint32_t stand_in = 0;
        if (patch_extend(&trial, seating->experiment, seating->patch, &edits)) {
            loss = reach_lost(reach, &trial.edited);
            stand_in = loss.any && loss.stand_in != NAV_NONE ? patch_id(&trial, loss.stand_in) : 0;
            patch_free(&trial);
        }
        if (!loss.any)
            return edits;
        ARRAY_FREE(edits);
        changed = keep(seating, node_now(seating, loss.from));
        changed |= keep(seating, node_now(seating, loss.to));
        if (!changed && stand_in >= seating->first_id) {
            seating->seated[stand_in - seating->first_id] = false;
            changed = true;
        }
    }
    return (Edits){0};
}

// A part that the generator finds no way out of keeps its old nodes. New ones would bring more bots
// to the old way out, which is a poor one, or the generator would have found it.
static void choose_nodes(Seating *seating, ReseatRegion region)
{
    const NavMesh *old = seating->old, *fresh = seating->fresh;
    NavGraph graph;
    if (!nav_graph_build(&graph, &(NavSubject){fresh, .follower = seating->experiment->follower,
                                               .agent = seating->experiment->agents.items[0]}))
        mem_exhausted();
    bool *is_trap = mem_zeroed(fresh->area_count, sizeof *is_trap);
    for (uint32_t i = 0; i < fresh->area_count; i++) {
        is_trap[i] = fresh->areas[i].link_count && !(graph.standing[i] & NAV_TO_CORE);
        seating->seated[i] = holds(region, fresh->areas[i].center) && !is_trap[i];
    }
    for (uint32_t i = 0; i < old->area_count; i++)
        seating->nodes[i].stays =
            !holds(region, old->areas[i].center) ||
            is_trap[nav_mesh_nearest_area(fresh, old->areas[i].center, INFINITY).index];
    free(is_trap);
    nav_graph_free(&graph);
}

Edits reseat_edits(const Reach *reach, const Patch *patch, const NavMesh *generated,
                   ReseatRegion region)
{
    const NavMesh *old = patch->edited.level.mesh;
    Seating seating = {reach->experiment,
                       patch,
                       old,
                       generated,
                       patch_unused_id(patch, reach->experiment),
                       mem_zeroed(old->area_count, sizeof *seating.nodes),
                       mem_zeroed(generated->area_count, sizeof *seating.seated),
                       .shortcuts = {0}};
    choose_nodes(&seating, region);
    for (const NavLink *link = old->links; link < old->links + old->link_count; link++)
        if (link->to != NAV_NONE && holds(region, old->areas[link->from].center) !=
                                        holds(region, old->areas[link->to].center)) {
            keep(&seating, link->from);
            keep(&seating, link->to);
        }
    seating.shortcuts = shortcuts_find(
        &(NavLevel){generated, .world = reach->experiment->origin.world}, seating.seated);
    Edits edits = restore_reach(&seating, reach);
    ARRAY_FREE(seating.shortcuts);
    free(seating.nodes);
    free(seating.seated);
    return edits;
}

Edits reseat_whole(const Reach *reach, const Patch *patch)
{
    // Room for the old nodes that stay, and for those that later edits add.
    enum { ROOM_STEP = 20, FEWEST_NODES = NAV_ARGUS_MOST_NODES - 4 * ROOM_STEP };
    Edits edits = {0};
    for (uint32_t most = NAV_ARGUS_MOST_NODES - ROOM_STEP; !edits.count && most >= FEWEST_NODES;
         most -= ROOM_STEP) {
        NavMesh *generated = reseat_generate(reach->experiment, most);
        if (!generated)
            break;
        edits = reseat_edits(reach, patch, generated, (ReseatRegion){.radius = INFINITY});
        nav_mesh_free(generated);
    }
    return edits;
}
