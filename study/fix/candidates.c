// Who the suspects are, and the candidates that any mesh can take: cuts.
#include "study/fix/candidates.h"

#include "study/fix/effort.h"

static const float FALLEN_HEIGHT_WEIGHT = 0.1f;

static void vote(Suspects *suspects, Suspect suspect)
{
    if (suspect.from == NAV_NONE || suspect.to == NAV_NONE)
        return;
    ARRAY_EACH(Suspect, known, *suspects) {
        if (known->from == suspect.from && known->to == suspect.to) {
            known->votes += suspect.votes;
            return;
        }
    }
    ARRAY_PUSH(*suspects, suspect);
}

static void accuse(Trouble *trouble, Suspect hop)
{
    vote(&trouble->hops, hop);
    vote(&trouble->areas, (Suspect){hop.from, hop.from, NAV_NONE, hop.votes});
    vote(&trouble->areas, (Suspect){hop.to, hop.to, NAV_NONE, hop.votes});
}

// The hop of its route that the bot was nearest, and with fewer votes those before and after.
// `height_weight` scales the distance up and down.
static void accuse_route(Trouble *trouble, const Attempt *attempt, float height_weight)
{
    NavRoute route = trip_route(trouble->experiment, &trouble->patch->edited.level, attempt);
    Suspects hops = {0};
    size_t closest = 0;
    float least = INFINITY;
    for (uint32_t i = 1; i < route.count; i++) {
        const NavRoutePoint *from = &route.points[i - 1], *to = &route.points[i];
        if (from->area != to->area)
            ARRAY_PUSH(hops, (Suspect){from->area, to->area, to->ladder, 1});
        NavVec ends[] = {attempt->trouble_at, from->position, to->position};
        for (size_t end = 0; end < COUNT_OF(ends); end++)
            ends[end].z *= height_weight;
        float distance = nav_distance_to_segment(ends[0], ends[1], ends[2]);
        if (distance < least) {
            least = distance;
            closest = hops.count ? hops.count - 1 : 0;
        }
    }
    size_t back = effort_for(trouble->experiment)->hops_back;
    for (size_t i = closest > back ? closest - back : 0; i < hops.count && i <= closest + 1; i++) {
        hops.items[i].votes += i == closest;
        accuse(trouble, hops.items[i]);
    }
    ARRAY_FREE(hops);
    free(route.points);
}

static int most_votes_first(const void *a, const void *b)
{
    const Suspect *first = a, *second = b;
    return first->votes != second->votes ? COMPARE(second->votes, first->votes)
           : first->from != second->from ? COMPARE(first->from, second->from)
                                         : COMPARE(first->to, second->to);
}

static void keep_first(Suspects *suspects, size_t most)
{
    ARRAY_SORT(*suspects, most_votes_first);
    suspects->count = suspects->count < most ? suspects->count : most;
}

static NavVec middlemost(const TripResults *results)
{
    NavVec best = {0};
    float least = INFINITY;
    ARRAY_EACH(const TripResult, result, *results) {
        float sum = 0;
        ARRAY_EACH(const TripResult, other, *results)
            if (other->attempt.troubled)
                sum += nav_distance(result->attempt.trouble_at, other->attempt.trouble_at);
        if (result->attempt.troubled && sum < least) {
            least = sum;
            best = result->attempt.trouble_at;
        }
    }
    return best;
}

Trouble trouble_describe(const Experiment *experiment, const Patch *patch,
                         const TripResults *results)
{
    const NavMesh *mesh = patch->edited.level.mesh;
    Trouble trouble = {experiment, patch, .at = middlemost(results)};
    ARRAY_EACH(const TripResult, result, *results) {
        const Attempt *attempt = &result->attempt;
        if (!attempt->troubled)
            continue;
        uint32_t under = nav_mesh_nearest_area(mesh, attempt->trouble_at, INFINITY).index;
        vote(&trouble.areas, (Suspect){under, under, NAV_NONE, 2});
        trouble.agent = attempt->agent;
        accuse_route(&trouble, attempt, 1);
        if (has_rectangles(experiment)) // one that falls off its route stays under its waypoint
            accuse_route(&trouble, attempt, FALLEN_HEIGHT_WEIGHT);
        trouble.lacks_path |= attempt->outcome == NAV_NO_PATH;
        if (attempt->link != NAV_NONE)
            accuse(&trouble, (Suspect){mesh->links[attempt->link].from,
                                       mesh->links[attempt->link].to, NAV_NONE, 3});
    }
    keep_first(&trouble.hops, effort_for(experiment)->hops);
    keep_first(&trouble.areas, effort_for(experiment)->areas);
    return trouble;
}

void trouble_free(Trouble *trouble)
{
    ARRAY_FREE(trouble->hops);
    ARRAY_FREE(trouble->areas);
}

void candidates_add(Candidates *candidates, Edit first)
{
    ARRAY_PUSH(*candidates, (Edits){0});
    ARRAY_PUSH(ARRAY_LAST(*candidates), first);
}

Edit link_edit(const Trouble *trouble, EditKind kind, uint32_t from, uint32_t to)
{
    return (Edit){kind, patch_id(trouble->patch, from), .other = patch_id(trouble->patch, to)};
}

bool areas_are_linked(const NavMesh *mesh, uint32_t from, uint32_t to)
{
    const NavArea *area = &mesh->areas[from];
    for (uint32_t i = area->first_link; i < area->first_link + area->link_count; i++)
        if (mesh->links[i].to == to)
            return true;
    return false;
}

// One ledge or wall is often crossed by many links side by side, and a planner takes the next.
static void add_parallel_cuts(const Trouble *trouble, const Suspect *hop, float range,
                              Candidates *candidates)
{
    static const float SAME_RISE = 12, SAME_WAY = 0.7f; // u; a cosine
    const NavMesh *mesh = trouble->patch->edited.level.mesh;
    const NavLink *model = &mesh->links[mesh->areas[hop->from].first_link];
    while (model->to != hop->to)
        model++;
    NavVec way = nav_sub(mesh->areas[model->to].center, mesh->areas[model->from].center);
    Edits cuts = {0};
    for (const NavLink *link = mesh->links; link < mesh->links + mesh->link_count; link++) {
        if (link->to == NAV_NONE || link->kind != model->kind || link->side != model->side ||
            nav_distance_to_segment(trouble->at, link->start, link->end) > range ||
            fabsf(link->end.z - link->start.z - (model->end.z - model->start.z)) > SAME_RISE)
            continue;
        NavVec own = nav_sub(mesh->areas[link->to].center, mesh->areas[link->from].center);
        if (link->side != NAV_NO_SIDE ||
            nav_dot(own, way) >= SAME_WAY * nav_length(own) * nav_length(way))
            ARRAY_PUSH(cuts, link_edit(trouble, EDIT_CUT, link->from, link->to));
    }
    if (cuts.count > 1)
        ARRAY_PUSH(*candidates, cuts);
    else
        ARRAY_FREE(cuts);
}

static void add_cuts(const Trouble *trouble, Candidates *candidates)
{
    static const float NEAR = 96, FAR = 320; // u
    const NavMesh *mesh = trouble->patch->edited.level.mesh;
    ARRAY_EACH(const Suspect, hop, trouble->hops) {
        if (!areas_are_linked(mesh, hop->from, hop->to))
            continue;
        Edit cut = link_edit(trouble, EDIT_CUT, hop->from, hop->to);
        candidates_add(candidates, cut);
        if (cut.id > cut.other)
            cut = link_edit(trouble, EDIT_CUT, hop->to, hop->from);
        cut.both_ways = true;
        if (areas_are_linked(mesh, hop->to, hop->from))
            candidates_add(candidates, cut);
        if (hop < trouble->hops.items + 2) {
            add_parallel_cuts(trouble, hop, NEAR, candidates);
            add_parallel_cuts(trouble, hop, FAR, candidates);
        }
    }
}

Candidates candidates_list(const Trouble *trouble)
{
    Candidates candidates = {0};
    add_cuts(trouble, &candidates);
    const Experiment *experiment = trouble->experiment;
    if (experiment->mesh_file->writer)
        (experiment->origin.mesh->kind->has_surface ? add_area_candidates
                                                    : add_node_candidates)(trouble, &candidates);
    return candidates;
}

void candidates_free(Candidates *candidates)
{
    ARRAY_EACH(Edits, edits, *candidates)
        ARRAY_FREE(*edits);
    ARRAY_FREE(*candidates);
}
