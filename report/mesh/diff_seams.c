// Links that went from between the parts of split areas. The floors as wholes are still joined, so
// their neighbours do not show it, yet it is the usual mend for a wall with a door in it.
#include "report/mesh/diff_changes.h"

static const float SAME_EDGE = 1; // u

// An area's extent along one of its sides, and where that side lies.
typedef struct {
    float least, most, line;
} Edge;

static Edge edge_of(const NavMesh *mesh, uint32_t area, NavSide side)
{
    NavBox box = mesh->areas[area].bounds;
    if (side == NAV_NORTH || side == NAV_SOUTH)
        return (Edge){box.min.x, box.max.x, side == NAV_NORTH ? box.min.y : box.max.y};
    return (Edge){box.min.y, box.max.y, side == NAV_WEST ? box.min.x : box.max.x};
}

// Whether the new areas face each other on some of the stretch that the old link crossed.
static bool lie_on_link(const MeshDiff *diff, const NavLink *old, uint32_t from, uint32_t to)
{
    const NavMesh *before = diff->revisions[ARM_BASE].mesh,
                  *after = diff->revisions[ARM_CHANGE].mesh;
    NavSide back = (old->side + 2) % NAV_NO_SIDE;
    const Edge was[] = {edge_of(before, old->from, old->side), edge_of(before, old->to, back)};
    const Edge is[] = {edge_of(after, from, old->side), edge_of(after, to, back)};
    float least = -INFINITY, most = INFINITY;
    for (size_t i = 0; i < COUNT_OF(was); i++) {
        if (fabsf(was[i].line - is[i].line) > SAME_EDGE)
            return false;
        least = fmaxf(least, fmaxf(was[i].least, is[i].least));
        most = fminf(most, fminf(was[i].most, is[i].most));
    }
    return most - least > SAME_EDGE;
}

static bool leads_to(const NavMesh *mesh, uint32_t from, uint32_t to)
{
    const NavArea *area = &mesh->areas[from];
    for (uint32_t i = area->first_link; i < area->first_link + area->link_count; i++)
        if (mesh->links[i].to == to)
            return true;
    return false;
}

// The new areas that stand for an old one. It borrows from the diff.
static Ids heirs_of(const MeshDiff *diff, const uint32_t *places, uint32_t area)
{
    if (places[area] < diff->edits.count)
        return diff->edits.items[places[area]].areas[ARM_CHANGE];
    return (Ids){&diff->revisions[ARM_BASE].twins.areas[area], .count = 1};
}

typedef struct {
    uint32_t from, to; // new areas
} Seam;

typedef ARRAY(Seam) Seams;

static bool seams_hold(const Seams *seams, uint32_t from, uint32_t to)
{
    ARRAY_EACH(const Seam, seam, *seams)
        if (seam->from == from && seam->to == to)
            return true;
    return false;
}

// Adds none when no link at all is left between the heirs, since that is told as a lost neighbour.
static void add_seams(Seams *seams, const MeshDiff *diff, const uint32_t *places,
                      const NavLink *old)
{
    Ids sources = heirs_of(diff, places, old->from), targets = heirs_of(diff, places, old->to);
    size_t known = seams->count;
    bool joined = false;
    ARRAY_EACH(const uint32_t, from, sources) {
        ARRAY_EACH(const uint32_t, to, targets) {
            if (leads_to(diff->revisions[ARM_CHANGE].mesh, *from, *to))
                joined = true;
            else if (lie_on_link(diff, old, *from, *to) && !seams_hold(seams, *from, *to))
                ARRAY_PUSH(*seams, (Seam){*from, *to});
        }
    }
    seams->count = joined ? seams->count : known;
}

void write_cut_seams(Text *out, const MeshDiff *diff, const uint32_t *places, uint32_t edit)
{
    const NavMesh *before = diff->revisions[ARM_BASE].mesh,
                  *after = diff->revisions[ARM_CHANGE].mesh;
    if (!before->kind->has_sides || !after->kind->has_sides)
        return;
    Seams seams = {0};
    for (const NavLink *old = before->links; old < before->links + before->link_count; old++) {
        if (old->to == NAV_NONE)
            continue;
        uint32_t from = places[old->from], to = places[old->to];
        if (from != to && (from < to ? from : to) == edit) // so that only one edit tells it
            add_seams(&seams, diff, places, old);
    }
    Text list = {0};
    size_t count = 0;
    ARRAY_EACH(const Seam, seam, seams) {
        bool both_ways = seams_hold(&seams, seam->to, seam->from);
        if (!both_ways || seam->from < seam->to)
            text_format(&list, "%s%u %s %u", count++ ? ", " : "", after->areas[seam->from].id,
                        both_ways ? "<->" : "->", after->areas[seam->to].id);
    }
    if (count)
        text_format(out, "; the link%s %s %s cut", plural(count), list.bytes,
                    count > 1 ? "are" : "is");
    text_free(&list);
    ARRAY_FREE(seams);
}
