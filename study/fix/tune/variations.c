#include "study/fix/tune/variations.h"

#include "navref/argus/router.h"
#include "study/fix/candidates.h"
#include "study/fix/walks.h"

static const float SHORTEST_MOVE = 16, LONGEST_MOVE = 112; // u
static const float FARTHEST_BEND = 160;                    // u from an end of its hop
static const float HIGHEST_BANK = 80;                      // u above the feet of a bot afloat
static const float SECOND_EDIT_CHANCE = 0.3f;
static const float FROM_NODE_CHANCE = 0.75f,
                   SKIP_CHANCE = 0.7f; // for a graft, and each of its nodes

enum { LINK_DRAWS = 12, LONGEST_GRAFT = 12 }; // nodes

// A node of the patch, or a new one.
typedef struct {
    uint32_t id, area; // the second is NAV_NONE for a new one
    NavVec at;
} Node;

typedef struct {
    VariationSetup setup;
    const NavLevel *level;
    NavRandom *random;
    Edits edits;
    uint32_t unused_id;
    Node node;          // a suspect,
    const NavLink *hop; // and a link from it, or NULL
} Varying;

static bool toss(const Varying *varying)
{
    return nav_random_below(varying->random, 2);
}

static Node node_at(const Varying *varying, uint32_t area)
{
    return (Node){patch_id(varying->setup.patch, area), area,
                  varying->level->mesh->areas[area].center};
}

static NavVec in_game(const Varying *varying, NavVec place)
{
    return whole_units(&varying->setup.reach->experiment->mesh_file->frame, place);
}

static Node add_node(Varying *varying, NavVec at)
{
    Node node = {varying->unused_id++, NAV_NONE, at};
    ARRAY_PUSH(varying->edits, (Edit){EDIT_ADD_NODE, node.id, .point = in_game(varying, at)});
    return node;
}

static void add_link(Varying *varying, Node from, Node to, NavLinkKind kind)
{
    ARRAY_PUSH(varying->edits, (Edit){EDIT_LINK, from.id, to.id,
                                      .link_kind = kind == NAV_LINK_DROP ? NAV_LINK_WALK : kind});
}

static bool cut(Varying *varying, const NavLink *link)
{
    if (link)
        ARRAY_PUSH(varying->edits, (Edit){EDIT_CUT, node_at(varying, link->from).id,
                                          .other = node_at(varying, link->to).id});
    return link != NULL;
}

static const NavLink *any_link_from(const Varying *varying, uint32_t area)
{
    const NavMesh *mesh = varying->level->mesh;
    const NavArea *node = &mesh->areas[area];
    return node->link_count ? &mesh->links[node->first_link +
                                           nav_random_below(varying->random, node->link_count)]
                            : NULL;
}

// On a jump link a bot jumps at any edge that it strays to, and laps stray otherwise than real bots
// do. So near lava a jump may only stand in for a train, which is no safer.
static bool may_jump_from(const Varying *varying, NavVec place)
{
    return (varying->hop && varying->hop->kind == NAV_LINK_TRAIN) ||
           !is_a_jump_from_lava(varying->level->world, place);
}

// A full node gives up one of its links.
static bool join(Varying *varying, Node from, Node to)
{
    const NavMesh *mesh = varying->level->mesh;
    bool is_old = from.area != NAV_NONE;
    if (from.id == to.id ||
        (is_old && to.area != NAV_NONE && areas_are_linked(mesh, from.area, to.area)))
        return false;
    bool walks = can_walk(varying->level->world, from.at, to.at);
    if (!walks &&
        !(can_jump(varying->level->world, from.at, to.at) && may_jump_from(varying, from.at)))
        return false;
    if (is_old && mesh->areas[from.area].link_count >= NAV_ARGUS_MOST_LINKS)
        cut(varying, any_link_from(varying, from.area));
    add_link(varying, from, to, walks ? NAV_LINK_WALK : NAV_LINK_JUMP);
    return true;
}

static bool join_any(Varying *varying, Node node, bool inward)
{
    const NavMesh *mesh = varying->level->mesh;
    ARRAY(uint32_t) near = {0};
    for (uint32_t i = 0; i < mesh->area_count; i++)
        if (nav_distance(mesh->areas[i].center, node.at) <= LONGEST_WALK)
            ARRAY_PUSH(near, i);
    bool joined = false;
    for (int draw = 0; near.count && !joined && draw < LINK_DRAWS; draw++) {
        Node other =
            node_at(varying, near.items[nav_random_below(varying->random, (uint32_t)near.count)]);
        joined = join(varying, inward ? other : node, inward ? node : other);
    }
    ARRAY_FREE(near);
    return joined;
}

// Firm floor at a short walk from `from`.
static bool draw_place(const Varying *varying, NavVec from, float least, float most, NavVec *place)
{
    float angle = nav_random_between(varying->random, -180, 180) * NAV_RADIANS_PER_DEGREE;
    *place = nav_along(from, (NavVec){nav_cos(angle), nav_sin(angle), 0},
                       nav_random_between(varying->random, least, most));
    return walk_ends_at(varying->level->world, from, place);
}

static bool crosses(const Varying *varying, const NavLink *link, NavVec from, NavVec to)
{
    return can_walk(varying->level->world, from, to) ||
           (link->kind == NAV_LINK_JUMP && can_jump(varying->level->world, from, to));
}

// The links that a body can then no longer cross go.
static bool move_node(Varying *varying)
{
    const NavMesh *mesh = varying->level->mesh;
    Node node = varying->node;
    NavVec place;
    if (!draw_place(varying, node.at, SHORTEST_MOVE, LONGEST_MOVE, &place))
        return false;
    ARRAY_PUSH(varying->edits, (Edit){EDIT_MOVE_TO, node.id, .point = in_game(varying, place)});
    for (const NavLink *link = mesh->links; link < mesh->links + mesh->link_count; link++) {
        bool leaves = link->from == node.area;
        if ((leaves || link->to == node.area) && is_on_foot(link) &&
            !crosses(varying, link, leaves ? place : link->start, leaves ? link->end : place) &&
            crosses(varying, link, link->start, link->end))
            cut(varying, link);
    }
    return true;
}

static bool delete_node(Varying *varying)
{
    ARRAY_PUSH(varying->edits, (Edit){EDIT_DELETE, .id = varying->node.id});
    return true;
}

static bool cut_hop(Varying *varying)
{
    return cut(varying, varying->hop);
}

// What blocks one way often blocks the other.
static bool cut_both_ways(Varying *varying)
{
    const NavLink *hop = varying->hop;
    if (!hop || !areas_are_linked(varying->level->mesh, hop->to, hop->from))
        return false;
    cut(varying, hop);
    ARRAY_LAST(varying->edits).both_ways = true;
    return true;
}

// When reach needs the bad link itself, it may still be spared the bots that come from afar.
static bool cut_on_the_way(Varying *varying)
{
    const RoamingTrip *trip = varying->setup.trip;
    NavRoute route =
        route_planned(&NAV_ARGUS, varying->level, trip->agent, trip->start, trip->goal);
    uint32_t end = 1;
    while (end + 1 < route.count && route.points[end].area != varying->node.area)
        end++;
    const NavRoutePoint *from =
        end > 1 ? &route.points[1 + nav_random_below(varying->random, end - 1)] : NULL;
    bool cuts = from && from[0].area != from[1].area;
    if (cuts)
        ARRAY_PUSH(varying->edits, (Edit){EDIT_CUT, node_at(varying, from[0].area).id,
                                          .other = node_at(varying, from[1].area).id});
    free(route.points);
    return cuts;
}

static bool is_in_water(const Varying *varying)
{
    NavVec ankles = nav_raised(varying->setup.lap->trouble_at, 1);
    return nav_quake_world_contents(varying->level->world, ankles) & NAV_WATER;
}

// A bot cuts no corner at either end of a jump link, and jumps only where the floor ends. One that
// falls off a swim link can climb out of the water.
static bool change_kind(Varying *varying)
{
    const NavLink *hop = varying->hop;
    if (!is_on_foot(hop) && !(hop && hop->kind == NAV_LINK_TRAIN))
        return false;
    NavLinkKind kind = is_in_water(varying)         ? NAV_LINK_SWIM
                       : hop->kind == NAV_LINK_JUMP ? NAV_LINK_WALK
                                                    : NAV_LINK_JUMP;
    if (kind == NAV_LINK_JUMP && !may_jump_from(varying, hop->start))
        return false;
    cut(varying, hop);
    add_link(varying, varying->node, node_at(varying, hop->to), kind);
    return true;
}

static bool link_node(Varying *varying)
{
    return join_any(varying, varying->node, toss(varying));
}

static bool relink_hop(Varying *varying)
{
    bool inward = toss(varying);
    return cut_hop(varying) &&
           join_any(varying, inward ? node_at(varying, varying->hop->to) : varying->node, inward);
}

static bool bend_hop(Varying *varying)
{
    const NavLink *hop = varying->hop;
    NavVec place;
    if (!cut_hop(varying) || !draw_place(varying, toss(varying) ? hop->start : hop->end,
                                         SHORTEST_MOVE, FARTHEST_BEND, &place))
        return false;
    Node bend = add_node(varying, place);
    return join(varying, varying->node, bend) && join(varying, bend, node_at(varying, hop->to));
}

static bool add_way_ashore(Varying *varying)
{
    const NavMesh *mesh = varying->level->mesh;
    NavVec afloat = varying->setup.lap->trouble_at;
    uint32_t first = nav_random_below(varying->random, mesh->area_count);
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        Node bank = node_at(varying, (first + i) % mesh->area_count);
        if (bank.at.z > afloat.z && bank.at.z < afloat.z + HIGHEST_BANK &&
            nav_distance(bank.at, afloat) <= LONGEST_WALK) {
            add_link(varying, add_node(varying, afloat), bank, NAV_LINK_SWIM);
            return true;
        }
    }
    return false;
}

// A bot sets out for the nearest node, which may lie beyond a wall or a ledge.
static bool add_exit(Varying *varying)
{
    NavVec place;
    if (is_in_water(varying))
        return add_way_ashore(varying);
    if (!draw_place(varying, varying->setup.lap->trouble_at, 0, LONGEST_MOVE, &place))
        return false;
    Node node = add_node(varying, place);
    bool joined = join_any(varying, node, false);
    join_any(varying, node, true);
    return joined;
}

static bool join_nearest(Varying *varying, Node node, bool inward)
{
    Walks walks = walks_find(varying->level, node.at, inward, NULL);
    if (!walks.count)
        return false;
    Node other =
        node_at(varying, walks.nodes[nav_random_below(varying->random, (uint32_t)walks.count)]);
    return join(varying, inward ? other : node, inward ? node : other);
}

static bool is_plain(const NavRoutePoint *point)
{
    return strcmp(point->kind, nav_link_kind_name(NAV_LINK_WALK)) == 0;
}

// Copies the nodes of a generated route from `first` to `last`, and returns the last. Routes are by
// fewest hops, so it leaves out most of those that a body can do without.
static Node copy_route(Varying *varying, Node from, const NavRoutePoint *first,
                       const NavRoutePoint *last)
{
    const NavWorld *world = varying->level->world;
    const NavMesh *generated = varying->setup.generated;
    for (const NavRoutePoint *point = first + 1; point <= last; point++) {
        if (point < last && is_plain(point) && is_plain(point + 1) &&
            nav_random_between(varying->random, 0, 1) < SKIP_CHANCE &&
            can_walk(world, from.at, point[1].position))
            continue;
        const NavLink *link = &generated->links[generated->areas[point[-1].area].first_link];
        while (link->to != point->area)
            link++;
        Node node = add_node(varying, point->position);
        add_link(varying, from, node, link->kind);
        ARRAY_LAST(varying->edits).both_ways = is_plain(point) && can_walk(world, node.at, from.at);
        from = node;
    }
    return from;
}

// Lays a stretch of the generated graph's way to the goal: from the suspect, or out of the place of
// the trouble, or into a goal that has no way to it.
static bool graft(Varying *varying)
{
    const VariationSetup *setup = &varying->setup;
    if (!setup->generated)
        return false;
    bool to_goal = nav_distance(setup->lap->trouble_at, setup->trip->goal) == 0;
    bool from_node = !to_goal && setup->lap->had_route &&
                     nav_random_between(varying->random, 0, 1) < FROM_NODE_CHANCE;
    NavVec from = to_goal     ? setup->trip->start
                  : from_node ? varying->node.at
                              : setup->lap->trouble_at;
    NavRoute route =
        route_planned(&NAV_ARGUS, &(NavLevel){setup->generated, .world = varying->level->world},
                      setup->trip->agent, from, setup->trip->goal);
    bool laid = route.count > 0;
    if (laid) {
        // Its ends are the start and the goal themselves.
        const NavRoutePoint *first = route.points + 1, *last = route.points + route.count - 2;
        uint32_t hops = nav_random_below(varying->random, LONGEST_GRAFT);
        if (last - first > hops)
            *(to_goal ? &first : &last) = to_goal ? last - hops : first + hops;
        Node head = add_node(varying, first->position),
             tail = copy_route(varying, head, first, last);
        bool entered =
            from_node ? join(varying, varying->node, head) : join_nearest(varying, head, true);
        bool left = join_nearest(varying, to_goal ? head : tail, false);
        laid = to_goal ? entered : left && (entered || !from_node);
        if (from_node)
            cut_hop(varying);
    }
    free(route.points);
    return laid;
}

static uint32_t area_with_id(const Varying *varying, uint32_t id)
{
    for (uint32_t area = 0; area < varying->level->mesh->area_count; area++)
        if (patch_id(varying->setup.patch, area) == id)
            return area;
    return NAV_NONE;
}

static void pick_suspect(Varying *varying)
{
    const NavMesh *mesh = varying->level->mesh;
    const Lap *lap = varying->setup.lap;
    uint32_t pick = nav_random_below(varying->random, 2 * LAP_SUSPECTS + 1) / 2;
    uint32_t area = pick < LAP_SUSPECTS ? area_with_id(varying, lap->suspects[pick]) : NAV_NONE;
    uint32_t next =
        pick + 1 < LAP_SUSPECTS ? area_with_id(varying, lap->suspects[pick + 1]) : NAV_NONE;
    NavQuakeSpace space = nav_quake_space(varying->level->world);
    if (area == NAV_NONE)
        area = nav_argus_nearest_node(mesh, &space, lap->trouble_at);
    varying->node = node_at(varying, area);
    varying->hop = any_link_from(varying, area);
    for (uint32_t i = 0; i < mesh->areas[area].link_count; i++)
        if (mesh->links[mesh->areas[area].first_link + i].to == next)
            varying->hop = &mesh->links[mesh->areas[area].first_link + i];
}

static bool vary(Varying *varying)
{
    // Each is here as often as it should be drawn.
    static bool (*const KINDS[])(Varying *) = {
        move_node,      move_node,      move_node,      move_node,  delete_node, cut_both_ways,
        cut_on_the_way, cut_on_the_way, cut_on_the_way, cut_hop,    cut_hop,     change_kind,
        change_kind,    link_node,      relink_hop,     relink_hop, bend_hop,    bend_hop,
        add_exit,       graft,          graft,          graft,      graft};
    pick_suspect(varying);
    return KINDS[nav_random_below(varying->random, COUNT_OF(KINDS))](varying);
}

Edits variation_draw(VariationSetup setup, NavRandom *random)
{
    Varying varying = {setup, &setup.patch->edited.level, random,
                       .unused_id = patch_unused_id(setup.patch, setup.reach->experiment)};
    if (!vary(&varying) ||
        (nav_random_between(random, 0, 1) < SECOND_EDIT_CHANCE && !vary(&varying)))
        ARRAY_FREE(varying.edits);
    return varying.edits;
}
