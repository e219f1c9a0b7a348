// Pairs the findings of two revisions by kind and place.
#include "navref/box_tree.h"
#include "study/mesh/diff.h"

static const float SAME_PLACE = 64; // u

typedef struct {
    const Revision *own, *other;
    const NavFinding *finding;
    bool found;
} Search;

// Holds every point from which finding_distance is 0.
static NavBox space_of(const void *context, uint32_t index)
{
    const Revision *revision = context;
    const NavFinding *finding = &revision->checked->findings.items[index];
    NavBox box = finding->extent;
    for (uint32_t i = 0; finding->check->fills_areas && i < finding->area_count; i++)
        box = nav_box_union(box, revision->mesh->areas[finding->areas[i]].bounds);
    return box;
}

// Whether each is about one area or link, and on areas that both revisions have, but not the same.
static bool are_neighbours(const Search *search, const NavFinding *candidate)
{
    const NavFinding *finding = search->finding;
    if (!finding->area_count || !candidate->area_count || finding->area_count > 2 ||
        candidate->area_count > 2)
        return false;
    uint32_t twin = search->own->twins.areas[finding->areas[0]];
    bool shares_area =
        twin == candidate->areas[0] || twin == candidate->areas[candidate->area_count - 1];
    return twin != NAV_NONE && search->other->twins.areas[candidate->areas[0]] != NAV_NONE &&
           !shares_area;
}

static void consider(void *context, uint32_t index)
{
    Search *search = context;
    const NavFinding *finding = search->finding;
    const NavFinding *candidate = &search->other->checked->findings.items[index];
    search->found |=
        candidate->check == finding->check && candidate->severity <= finding->severity &&
        !are_neighbours(search, candidate) &&
        finding_distance(candidate, search->other->mesh, finding->position) <= SAME_PLACE;
}

void revision_find_own_findings(Revision *own, const Revision *other)
{
    NavBoxTree theirs = {0};
    if (!nav_box_tree_build(&theirs, other->checked->findings.count, space_of, other))
        mem_exhausted();
    const NavFindings *ours = &own->checked->findings;
    for (uint32_t i = 0; i < ours->count && ours->items[i].severity != NAV_NOTE; i++) {
        Search search = {own, other, &ours->items[i], false};
        NavBox around = nav_box_grown(nav_box_around(&search.finding->position, 1), SAME_PLACE);
        nav_box_tree_visit(&theirs, around, consider, &search);
        if (!search.found)
            ARRAY_PUSH(own->findings, search.finding);
    }
    nav_box_tree_free(&theirs);
}
