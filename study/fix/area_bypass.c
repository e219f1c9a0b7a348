// Candidates that delete or bypass areas, and link their neighbours in their place.
#include "navref/box_tree.h"
#include "navref/check/check.h"
#include "navref/mesh/rectangle.h"
#include "study/fix/candidates.h"

static const float WIDEST_GAP = 51;     // u; two of the generator's steps
static const float PROP_RANGE = 1024;   // u from its origin that a prop may reach
static const float LEAST_SLOPE = 0.75f; // of a jump area
static const float FLOOR_TOLERANCE = 8; // u between an area and the floor that it lies on
static const float RANGES[] = {30, 60, 100,
                               200}; // u from the trouble, for jump areas to go together

typedef ARRAY(uint32_t) Areas;

static bool holds(const Areas *areas, uint32_t area)
{
    ARRAY_EACH(const uint32_t, known, *areas)
        if (*known == area)
            return true;
    return false;
}

static void add_once(Areas *areas, uint32_t area)
{
    if (!holds(areas, area))
        ARRAY_PUSH(*areas, area);
}

// Older generators lean an area against each ledge. Counter-Strike's bot jumps there, but a NextBot
// takes it for a ramp, and walks into the wall. Newer ones link the floor to the ledge.
static bool is_jump_area(const Trouble *trouble, uint32_t index)
{
    const NavLevel *level = &trouble->patch->edited.level;
    const NavArea *area = &level->mesh->areas[index];
    NavVec size = nav_sub(area->bounds.max, area->bounds.min);
    if (size.z <= trouble->agent->step_height || size.z < LEAST_SLOPE * nav_min(size.x, size.y))
        return false;
    NavTrace down =
        nav_world_trace(level->world, (NavBox){0}, nav_raised(area->center, FLOOR_TOLERANCE),
                        nav_raised(area->center, -FLOOR_TOLERANCE), NAV_BLOCKS_BODY);
    return down.start_solid || down.fraction == 1;
}

// Trials pass through a prop that has no shape. It may be the fence for which the mesh has no link,
// so near one a link may cross only where an area was.
static bool may_be_fenced(const Trouble *trouble, const NavLink *link, const Areas *gone)
{
    const NavLevel *level = &trouble->patch->edited.level;
    NavVec middle = nav_between(link->start, link->end, 0.5f);
    ARRAY_EACH(const uint32_t, area, *gone)
        if (nav_rectangle_covers(level->mesh, *area, middle))
            return false;
    return nav_world_nearest_part(level->world, middle, PROP_RANGE, NAV_PROP) != NAV_NO_PART;
}

// Whether the areas face each other closely, with nothing between them above the higher one.
static bool can_link(const Trouble *trouble, uint32_t from, uint32_t to, const Areas *gone)
{
    const NavLevel *level = &trouble->patch->edited.level;
    const NavMesh *mesh = level->mesh;
    if (from == to || areas_are_linked(mesh, from, to))
        return false;
    NavSide side = nav_rectangle_side_toward(mesh, from, to);
    NavLink link = nav_rectangle_link(mesh, from, to, side);
    Stretch shared = shared_stretch(mesh, from, to);
    NavSubject subject = {mesh, .follower = trouble->experiment->follower, .agent = trouble->agent};
    if (shared.high <= shared.low || nav_distance_across(link.start, link.end) > WIDEST_GAP ||
        nav_dot(nav_sub(link.end, link.start), nav_side_direction(side)) < 0 ||
        !nav_subject_plans(&subject, &link) || may_be_fenced(trouble, &link, gone))
        return false;
    if (is_jump_area(trouble, from) || is_jump_area(trouble, to))
        return false;
    float height = nav_max(link.start.z, link.end.z) + trouble->agent->step_height;
    NavVec onward = nav_side_direction(side);
    NavVec near = nav_along(link.start, onward, -FLOOR_TOLERANCE);
    NavVec far = nav_along(link.end, onward, FLOOR_TOLERANCE);
    const NavVec way[] = {nav_raised(near, trouble->agent->step_height),
                          nav_at_height(near, height), nav_at_height(far, height),
                          nav_raised(far, trouble->agent->step_height)};
    for (size_t i = 1; i < COUNT_OF(way); i++)
        if (nav_world_trace(level->world, (NavBox){0}, way[i - 1], way[i], NAV_BLOCKS_BODY)
                .fraction < 1)
            return false;
    return true;
}

// Makes one line of a link and its way back.
static void add_link(const Trouble *trouble, uint32_t from, uint32_t to, Edits *edits)
{
    Edit link = link_edit(trouble, EDIT_LINK, from, to);
    ARRAY_EACH(Edit, edit, *edits) {
        if (edit->kind == EDIT_LINK && edit->id == link.other && edit->other == link.id) {
            edit->both_ways = true;
            return;
        }
    }
    ARRAY_PUSH(*edits, link);
}

static void add_links(const Trouble *trouble, const Areas *froms, const Areas *tos,
                      const Areas *gone, Edits *edits)
{
    ARRAY_EACH(const uint32_t, from, *froms)
        ARRAY_EACH(const uint32_t, to, *tos)
            if (can_link(trouble, *from, *to, gone))
                add_link(trouble, *from, *to, edits);
}

// A bot climbs only where it can get past the wall by as much as the ledge's area is deep, up to
// half its width. So a ledge with something just behind it needs a thin area.
static void add_thin_ledges(const Trouble *trouble, const Areas *floors, const Areas *ledges,
                            const Areas *gone, Edits *edits)
{
    const NavMesh *mesh = trouble->patch->edited.level.mesh;
    ARRAY_EACH(const uint32_t, ledge, *ledges) {
        NavVec size = nav_sub(mesh->areas[*ledge].bounds.max, mesh->areas[*ledge].bounds.min);
        ARRAY_EACH(const uint32_t, low, *floors) {
            NavSide far = nav_rectangle_side_toward(mesh, *low, *ledge);
            float depth = fabsf(nav_dot(size, nav_side_direction(far)));
            if (depth < NARROWEST + 1 || depth > trouble->agent->width ||
                nav_rectangle_link(mesh, *low, *ledge, far).kind != NAV_LINK_CLIMB ||
                !can_link(trouble, *low, *ledge, gone))
                continue;
            ARRAY_PUSH(*edits, (Edit){EDIT_SHRINK, patch_id(trouble->patch, *ledge), .side = far,
                                      .length = floorf(depth - NARROWEST)});
            break;
        }
    }
}

static void add_deletions(const Trouble *trouble, const Areas *gone, Candidates *candidates)
{
    const NavMesh *mesh = trouble->patch->edited.level.mesh;
    Areas entries = {0}, exits = {0};
    for (const NavLink *link = mesh->links; link < mesh->links + mesh->link_count; link++) {
        bool leaves = holds(gone, link->from);
        if (link->to != NAV_NONE && leaves != holds(gone, link->to))
            add_once(leaves ? &exits : &entries, leaves ? link->to : link->from);
    }
    Edits bare = {0}, linked = {0};
    ARRAY_EACH(const uint32_t, area, *gone) {
        ARRAY_PUSH(bare, (Edit){EDIT_DELETE, .id = patch_id(trouble->patch, *area)});
        ARRAY_PUSH(linked, ARRAY_LAST(bare));
    }
    add_links(trouble, &entries, &exits, gone, &linked);
    ARRAY_PUSH(*candidates, bare);
    ARRAY_PUSH(*candidates, linked);
    ARRAY_FREE(entries);
    ARRAY_FREE(exits);
}

// The jump areas stay, as goals and ways down, but the way up is by a link beside them.
static void add_climb_round(const Trouble *trouble, const Areas *jumps, Candidates *candidates)
{
    const NavMesh *mesh = trouble->patch->edited.level.mesh;
    Areas floors = {0}, ledges = {0};
    Edits edits = {0};
    for (const NavLink *link = mesh->links; link < mesh->links + mesh->link_count; link++) {
        bool leaves = holds(jumps, link->from);
        if (link->to == NAV_NONE || leaves == holds(jumps, link->to) ||
            mesh->areas[link->to].center.z <= mesh->areas[link->from].center.z)
            continue;
        add_once(leaves ? &ledges : &floors, leaves ? link->to : link->from);
        if (leaves)
            ARRAY_PUSH(edits, link_edit(trouble, EDIT_CUT, link->from, link->to));
    }
    add_links(trouble, &floors, &ledges, jumps, &edits);
    if (edits.count) {
        Edits thinned = {0};
        ARRAY_EACH(const Edit, edit, edits)
            ARRAY_PUSH(thinned, *edit);
        add_thin_ledges(trouble, &floors, &ledges, jumps, &thinned);
        ARRAY_PUSH(*candidates, edits);
        ARRAY_PUSH(*candidates, thinned);
    }
    ARRAY_FREE(floors);
    ARRAY_FREE(ledges);
}

// A planner that loses one jump area takes the next, so those around the trouble go together.
static void add_jump_area_edits(const Trouble *trouble, Candidates *candidates)
{
    const NavMesh *mesh = trouble->patch->edited.level.mesh;
    Areas jumps = {0};
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        size_t before = jumps.count;
        for (uint32_t area = 0; area < mesh->area_count; area++)
            if (nav_distance(nav_box_closest(&mesh->areas[area].bounds, trouble->at),
                             trouble->at) <= RANGES[i] &&
                is_jump_area(trouble, area))
                add_once(&jumps, area);
        if (jumps.count > before) {
            add_deletions(trouble, &jumps, candidates);
            add_climb_round(trouble, &jumps, candidates);
        }
    }
    ARRAY_FREE(jumps);
}

void add_area_bypasses(const Trouble *trouble, Candidates *candidates)
{
    const NavMesh *mesh = trouble->patch->edited.level.mesh;
    ARRAY_EACH(const Suspect, area, trouble->areas) {
        uint32_t own = area->from;
        for (uint32_t other = 0; other < mesh->area_count; other++)
            if (can_link(trouble, own, other, &(Areas){0}))
                candidates_add(candidates, link_edit(trouble, EDIT_LINK, own, other));
        add_deletions(trouble, &(Areas){&own, .count = 1}, candidates);
    }
    add_jump_area_edits(trouble, candidates);
}
