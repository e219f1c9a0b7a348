#include "study/mesh/diff.h"

#include "navref/box_tree.h"

// In u: how far a revision may move a thing that is still the same thing.
static const float SAME_FLOOR = 18, SAME_NODE = 128;

static const float OVERLAP = 1; // u by which areas that replace each other overlap, at least

static Revision *other_than(MeshDiff *diff, const Revision *revision)
{
    return &diff->revisions[revision == &diff->revisions[ARM_BASE]];
}

static void find_own_parts(Revision *own, const Revision *other)
{
    const uint32_t *twins = own->twins.areas;
    for (uint32_t i = 0; i < own->mesh->area_count; i++)
        if (twins[i] == NAV_NONE)
            ARRAY_PUSH(own->areas, i);
    for (uint32_t i = 0; i < own->mesh->link_count; i++) {
        const NavLink *link = &own->mesh->links[i];
        if (link->to != NAV_NONE && twins[link->from] != NAV_NONE && twins[link->to] != NAV_NONE &&
            !mesh_has_link(other->mesh, twins[link->from], twins[link->to], link->kind))
            ARRAY_PUSH(own->links, i);
    }
}

static void count_components(Revision *revision)
{
    NavGraph stored;
    if (!nav_graph_build(&stored, &(NavSubject){.mesh = revision->mesh}))
        mem_exhausted();
    revision->component_count = stored.component_count;
    nav_graph_free(&stored);
}

static bool reaches(const Revision *revision, uint32_t area)
{
    return revision->checked->graph.standing[area] & NAV_FROM_CORE;
}

uint32_t area_standing_for(const NavMesh *mesh, NavVec center)
{
    return nav_mesh_nearest_area(mesh, center, mesh->kind->has_surface ? SAME_FLOOR : SAME_NODE)
        .index;
}

typedef enum { FLOOR_ABSENT, FLOOR_UNREACHED, FLOOR_REACHED } Floor;

// What the other revision has at the centre of this area.
static Floor floor_in_other(const Revision *own, const Revision *other, uint32_t area)
{
    uint32_t there = own->twins.areas[area];
    if (there == NAV_NONE)
        there = area_standing_for(other->mesh, own->mesh->areas[area].center);
    if (there == NAV_NONE)
        return FLOOR_ABSENT;
    return reaches(other, there) ? FLOOR_REACHED : FLOOR_UNREACHED;
}

// Takes the areas that hops join to `start` and that are alike in `floors`, marking them reached.
static ReachPatch take_patch(const NavGraph *graph, Floor *floors, uint32_t start)
{
    Floor floor = floors[start];
    ReachPatch patch = {.meshed = floor == FLOOR_UNREACHED};
    ARRAY_PUSH(patch.areas, start);
    floors[start] = FLOOR_REACHED;
    for (size_t done = 0; done < patch.areas.count; done++) {
        uint32_t area = patch.areas.items[done];
        patch.share += graph->shares[area];
        if (graph->shares[area] > graph->shares[patch.areas.items[0]]) {
            patch.areas.items[done] = patch.areas.items[0];
            patch.areas.items[0] = area;
        }
        for (int inward = 0; inward < 2; inward++) {
            const NavHops *hops = inward ? &graph->entering : &graph->leaving;
            for (uint32_t i = hops->first[area]; i < hops->first[area + 1]; i++) {
                uint32_t next = inward ? hops->hops[i].from : hops->hops[i].to;
                if (floors[next] != floor)
                    continue;
                floors[next] = FLOOR_REACHED;
                ARRAY_PUSH(patch.areas, next);
            }
        }
    }
    return patch;
}

static int largest_first(const void *first, const void *second)
{
    const ReachPatch *a = first, *b = second;
    return a->share != b->share ? COMPARE(b->share, a->share)
                                : COMPARE(a->areas.items[0], b->areas.items[0]);
}

static void find_own_reach(Revision *own, const Revision *other)
{
    uint32_t count = own->mesh->area_count;
    Floor *floors = mem_zeroed(count, sizeof *floors);
    for (uint32_t i = 0; i < count; i++) {
        own->reachable_areas += reaches(own, i);
        floors[i] = reaches(own, i) ? floor_in_other(own, other, i) : FLOOR_REACHED;
    }
    for (uint32_t i = 0; i < count; i++)
        if (floors[i] != FLOOR_REACHED)
            ARRAY_PUSH(own->reach, take_patch(&own->checked->graph, floors, i));
    ARRAY_SORT(own->reach, largest_first);
    free(floors);
}

typedef struct {
    const Revision *revision;
    bool *taken;
    Ids *areas;
} Gathering;

static void gather(void *context, uint32_t area)
{
    Gathering *gathering = context;
    if (gathering->taken[area] || gathering->revision->twins.areas[area] != NAV_NONE)
        return;
    gathering->taken[area] = true;
    ARRAY_PUSH(*gathering->areas, area);
}

NavBox replaced_space(const NavMesh *mesh, uint32_t area)
{
    NavBox box = mesh->areas[area].bounds;
    if (!mesh->kind->has_surface)
        return nav_box_grown(box, SAME_NODE / 2);
    NavVec inset = {fminf(OVERLAP, (box.max.x - box.min.x) / 2),
                    fminf(OVERLAP, (box.max.y - box.min.y) / 2), -SAME_FLOOR};
    return (NavBox){nav_add(box.min, inset), nav_sub(box.max, inset)};
}

// Follows overlaps back and forth between the revisions, from one area.
static AreaEdit take_edit(const MeshDiff *diff, bool *const *taken, Arm arm, uint32_t start)
{
    AreaEdit edit = {0};
    Gathering gatherings[ARM_COUNT];
    for (Arm i = 0; i < ARM_COUNT; i++)
        gatherings[i] = (Gathering){&diff->revisions[i], taken[i], &edit.areas[i]};
    gather(&gatherings[arm], start);
    for (size_t done[ARM_COUNT] = {0}; done[arm] < edit.areas[arm].count; arm = !arm) {
        for (; done[arm] < edit.areas[arm].count; done[arm]++)
            nav_mesh_visit_areas(
                diff->revisions[!arm].mesh,
                replaced_space(diff->revisions[arm].mesh, edit.areas[arm].items[done[arm]]), gather,
                &gatherings[!arm]);
    }
    for (Arm i = 0; i < ARM_COUNT; i++)
        ids_sort(&edit.areas[i]);
    return edit;
}

static uint32_t id_of(const MeshDiff *diff, const AreaEdit *edit, Arm arm, size_t index)
{
    return diff->revisions[arm].mesh->areas[edit->areas[arm].items[index]].id;
}

// Areas that overlap but all keep their ids were reshaped one by one. Taken together, they would
// hide what happens to the links of each.
static void add_edit(MeshDiff *diff, AreaEdit edit)
{
    size_t count = edit.areas[ARM_BASE].count;
    bool keep_ids = count > 1 && count == edit.areas[ARM_CHANGE].count;
    for (size_t i = 0; keep_ids && i < count; i++)
        keep_ids = id_of(diff, &edit, ARM_BASE, i) == id_of(diff, &edit, ARM_CHANGE, i);
    if (!keep_ids) {
        ARRAY_PUSH(diff->edits, edit);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        AreaEdit single = {0};
        for (Arm arm = 0; arm < ARM_COUNT; arm++)
            ARRAY_PUSH(single.areas[arm], edit.areas[arm].items[i]);
        ARRAY_PUSH(diff->edits, single);
    }
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        ARRAY_FREE(edit.areas[arm]);
}

static void find_edits(MeshDiff *diff)
{
    bool *taken[ARM_COUNT];
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        taken[arm] = mem_zeroed(diff->revisions[arm].mesh->area_count, sizeof(bool));
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const uint32_t, area, diff->revisions[arm].areas) {
            if (!taken[arm][*area])
                add_edit(diff, take_edit(diff, taken, arm, *area));
        }
    }
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        free(taken[arm]);
}

// The nodes of both revisions that a node is linked with, by their old indices.
static Ids kept_neighbours(const MeshDiff *diff, Arm arm, uint32_t node)
{
    const Revision *revision = &diff->revisions[arm];
    Ids neighbours = {0};
    for (uint32_t i = 0; i < revision->mesh->link_count; i++) {
        const NavLink *link = &revision->mesh->links[i];
        uint32_t other = link->from == node ? link->to : link->to == node ? link->from : NAV_NONE;
        if (other != NAV_NONE && revision->twins.areas[other] != NAV_NONE)
            ARRAY_PUSH(neighbours, arm == ARM_BASE ? other : revision->twins.areas[other]);
    }
    ids_sort(&neighbours);
    return neighbours;
}

// What a move leaves as it was: a node's neighbours, or a rectangle's id and size. Deleting a node
// shifts the ids, and a move may cut a rectangle's links. Empty for a baked polygon.
static Ids marks_of(const MeshDiff *diff, Arm arm, uint32_t index)
{
    const NavMesh *mesh = diff->revisions[arm].mesh;
    if (!mesh->kind->has_surface)
        return kept_neighbours(diff, arm, index);
    const NavArea *area = &mesh->areas[index];
    NavVec size = nav_sub(area->bounds.max, area->bounds.min);
    Ids marks = {0};
    if (mesh->kind->has_sides) {
        ARRAY_PUSH(marks, area->id);
        ARRAY_PUSH(marks, (uint32_t)lroundf(size.x));
        ARRAY_PUSH(marks, (uint32_t)lroundf(size.y));
    }
    return marks;
}

// One that went and one that came are one that moved, however far, if they have the same marks.
static void join_moves(MeshDiff *diff)
{
    size_t count = diff->edits.count, kept = 0;
    AreaEdit *edits = diff->edits.items;
    Ids *marks = mem_zeroed(count + 1, sizeof *marks);
    for (size_t i = 0; i < count; i++) {
        Arm arm = edits[i].areas[ARM_BASE].count ? ARM_BASE : ARM_CHANGE;
        if (edits[i].areas[arm].count == 1 && !edits[i].areas[!arm].count)
            marks[i] = marks_of(diff, arm, edits[i].areas[arm].items[0]);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; marks[i].count && !edits[i].areas[ARM_CHANGE].count && j < count;
             j++) {
            if (edits[j].areas[ARM_BASE].count || marks[j].count != marks[i].count ||
                memcmp(marks[i].items, marks[j].items, marks[i].count * sizeof(uint32_t)) != 0)
                continue;
            edits[i].areas[ARM_CHANGE] = edits[j].areas[ARM_CHANGE];
            edits[j] = (AreaEdit){0};
            ARRAY_FREE(marks[j]);
        }
        if (edits[i].areas[ARM_BASE].count || edits[i].areas[ARM_CHANGE].count)
            edits[kept++] = edits[i];
        ARRAY_FREE(marks[i]);
    }
    diff->edits.count = kept;
    free(marks);
}

static void compare_ids(MeshDiff *diff)
{
    const Revision *before = &diff->revisions[ARM_BASE], *after = &diff->revisions[ARM_CHANGE];
    Ids ids = {0};
    for (uint32_t i = 0; i < after->mesh->area_count; i++)
        ARRAY_PUSH(ids, after->mesh->areas[i].id);
    ids_sort(&ids);
    for (uint32_t i = 0; i < before->mesh->area_count; i++) {
        uint32_t id = before->mesh->areas[i].id, twin = before->twins.areas[i];
        bool unchanged = twin != NAV_NONE && after->mesh->areas[twin].id == id;
        diff->kept_areas += twin != NAV_NONE;
        diff->renumbered_areas += twin != NAV_NONE && !unchanged;
        diff->reused_ids += !unchanged && ids_hold(&ids, id);
    }
    ARRAY_FREE(ids);
}

MeshDiff mesh_diff(const CheckResult *before, const CheckResult *after)
{
    static const uint32_t FEW_AREAS = 20; // a mesh so small is listed whatever happened to it
    MeshDiff diff = {.revisions = {{before, .mesh = before->subject.mesh},
                                   {after, .mesh = after->subject.mesh}}};
    counterparts_find(before->subject.mesh, after->subject.mesh, &diff.revisions[ARM_BASE].twins,
                      &diff.revisions[ARM_CHANGE].twins);
    for (Revision *own = diff.revisions; own < diff.revisions + ARM_COUNT; own++) {
        find_own_parts(own, other_than(&diff, own));
        find_own_reach(own, other_than(&diff, own));
        revision_find_own_findings(own, other_than(&diff, own));
        count_components(own);
    }
    compare_ids(&diff);
    find_edits(&diff);
    uint32_t old_areas = before->subject.mesh->area_count;
    diff.regenerated = old_areas > FEW_AREAS && diff.kept_areas < old_areas / 2;
    if (!diff.regenerated)
        join_moves(&diff);
    return diff;
}

void mesh_diff_free(MeshDiff *diff)
{
    for (Revision *own = diff->revisions; own < diff->revisions + ARM_COUNT; own++) {
        counterparts_free(&own->twins);
        ARRAY_FREE(own->areas);
        ARRAY_FREE(own->links);
        ARRAY_EACH(ReachPatch, patch, own->reach)
            ARRAY_FREE(patch->areas);
        ARRAY_FREE(own->reach);
        ARRAY_FREE(own->findings);
    }
    ARRAY_EACH(AreaEdit, edit, diff->edits) {
        ARRAY_FREE(edit->areas[ARM_BASE]);
        ARRAY_FREE(edit->areas[ARM_CHANGE]);
    }
    ARRAY_FREE(diff->edits);
}

const char *const DIFF_GATE_FUNCTIONS[] = {"new_errors", "new_warnings", "reach_lost", NULL};

static size_t measure(const MeshDiff *diff, const Gate *gate)
{
    size_t count = 0;
    if (gate_is(gate, "reach_lost")) {
        ARRAY_EACH(const ReachPatch, patch, diff->revisions[ARM_BASE].reach)
            count += patch->areas.count;
        return count;
    }
    NavSeverity severity = gate_is(gate, "new_errors") ? NAV_ERROR : NAV_WARNING;
    ARRAY_EACH(const NavFinding *const, finding, diff->revisions[ARM_CHANGE].findings)
        count += (*finding)->severity == severity;
    return count;
}

void diff_gates_judge(Gates *gates, const MeshDiff *diff)
{
    ARRAY_EACH(Gate, gate, *gates) {
        double count = (double)measure(diff, gate);
        gate_judge(gate, count, count, count);
    }
}
