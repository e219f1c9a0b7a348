#include "study/mesh/diff_match.h"

#include "core/memory.h"
#include "navref/box_tree.h"

#include <stdlib.h>

static const float SAME_CORNER = 0.1f; // u; more than saving a mesh again can move one
static const float SAME_LADDER = 32;   // u

typedef struct {
    const NavMesh *before, *after;
    const uint32_t *taken; // by area of `after`
    uint32_t area, twin;
} Search;

// A polygon may begin at any of its corners.
static bool have_same_shape(const Search *search, uint32_t candidate)
{
    const NavArea *a = &search->before->areas[search->area], *b = &search->after->areas[candidate];
    const NavVec *first = search->before->corners + a->first_corner;
    const NavVec *second = search->after->corners + b->first_corner;
    for (uint32_t turn = 0; a->corner_count == b->corner_count && turn < a->corner_count; turn++) {
        uint32_t i = 0;
        while (i < a->corner_count &&
               nav_distance(first[i], second[(i + turn) % a->corner_count]) <= SAME_CORNER)
            i++;
        if (i == a->corner_count)
            return true;
    }
    return false;
}

// Of several areas with one shape, the one that has the same id is the twin.
static void consider_twin(void *context, uint32_t candidate)
{
    Search *search = context;
    if (search->taken[candidate] == NAV_NONE && have_same_shape(search, candidate) &&
        (search->twin == NAV_NONE ||
         search->after->areas[candidate].id == search->before->areas[search->area].id))
        search->twin = candidate;
}

static uint32_t twin_ladder(const NavLadder *ladder, const NavMesh *after, const uint32_t *taken)
{
    NavBox around = nav_box_around((NavVec[]){ladder->bottom, ladder->top}, 2);
    uint32_t twin = NAV_NONE;
    float least = INFINITY;
    for (uint32_t i = 0; i < after->ladder_count; i++) {
        const NavLadder *other = &after->ladders[i];
        float moved =
            nav_distance(other->bottom, ladder->bottom) + nav_distance(other->top, ladder->top);
        if (taken[i] == NAV_NONE && moved < least &&
            nav_boxes_overlap(nav_box_grown(around, SAME_LADDER),
                              nav_box_around((NavVec[]){other->bottom, other->top}, 2))) {
            twin = i;
            least = moved;
        }
    }
    return twin;
}

static uint32_t *all_none(size_t count)
{
    uint32_t *indices = mem_zeroed(count + 1, sizeof *indices);
    for (size_t i = 0; i < count; i++)
        indices[i] = NAV_NONE;
    return indices;
}

// A ladder is paired only with one that is nearest to it in turn.
static void pair_ladders(const NavMesh *before, const NavMesh *after, uint32_t *of_before,
                         uint32_t *of_after)
{
    for (uint32_t i = 0; i < before->ladder_count; i++) {
        uint32_t twin = twin_ladder(&before->ladders[i], after, of_after);
        if (twin != NAV_NONE && twin_ladder(&after->ladders[twin], before, of_before) == i) {
            of_before[i] = twin;
            of_after[twin] = i;
        }
    }
}

void counterparts_find(const NavMesh *before, const NavMesh *after, Counterparts *of_before,
                       Counterparts *of_after)
{
    *of_before = (Counterparts){all_none(before->area_count), all_none(before->ladder_count)};
    *of_after = (Counterparts){all_none(after->area_count), all_none(after->ladder_count)};
    for (uint32_t i = 0; i < before->area_count; i++) {
        Search search = {before, after, of_after->areas, i, NAV_NONE};
        NavVec center = before->areas[i].center;
        nav_mesh_visit_areas(after, nav_box_grown((NavBox){center, center}, SAME_CORNER),
                             consider_twin, &search);
        of_before->areas[i] = search.twin;
        if (search.twin != NAV_NONE)
            of_after->areas[search.twin] = i;
    }
    pair_ladders(before, after, of_before->ladders, of_after->ladders);
}

void counterparts_free(Counterparts *counterparts)
{
    free(counterparts->areas);
    free(counterparts->ladders);
}

NavLinkKind link_kind_as_stored(NavLinkKind kind)
{
    return kind == NAV_LINK_DROP ? NAV_LINK_WALK : kind;
}

bool mesh_has_link(const NavMesh *mesh, uint32_t from, uint32_t to, NavLinkKind kind)
{
    const NavArea *area = &mesh->areas[from];
    for (uint32_t i = area->first_link; i < area->first_link + area->link_count; i++)
        if (mesh->links[i].to == to &&
            link_kind_as_stored(mesh->links[i].kind) == link_kind_as_stored(kind))
            return true;
    return false;
}
