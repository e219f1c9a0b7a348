// Candidates for a mesh of rectangles.
#include "navref/mesh/rectangle.h"
#include "study/fix/candidates.h"

static const float NEAR_SIDE = 64;           // u from the trouble, for a side to be moved
static const float SHRINKS[] = {12, 28, 48}; // u
static const float SPLIT_CLEARANCE = 36;     // u from the trouble
static const float DOORWAY_STEP = 4;         // u between the places tried along an edge

// Whether a bot has to duck to get from the trouble onto the area.
static bool is_low(const Trouble *trouble, uint32_t area)
{
    const NavLevel *level = &trouble->patch->edited.level;
    NavVec ends[] = {trouble->at, level->mesh->areas[area].center};
    float got[2];
    for (int crouched = 0; crouched < 2; crouched++) {
        NavBox hull = nav_agent_hull(trouble->agent, crouched);
        hull.min.z = trouble->agent->step_height;
        got[crouched] =
            nav_world_trace(level->world, hull, ends[0], ends[1], NAV_BLOCKS_BODY).fraction;
    }
    return got[true] > got[false];
}

// Those that change how a bot moves. The game finds stairs anew at each load, and takes all other
// attributes from them.
static void add_attributes(const Trouble *trouble, uint32_t area, Candidates *candidates)
{
    uint32_t has = trouble->patch->edited.level.mesh->areas[area].attributes;
    uint32_t id = patch_id(trouble->patch, area);
    if (has & NAV_AREA_STAIRS)
        return;
    candidates_add(candidates, (Edit){has & NAV_AREA_PRECISE ? EDIT_CLEAR : EDIT_SET, id,
                                      .attributes = NAV_AREA_PRECISE});
    if (has & NAV_AREA_CROUCH || is_low(trouble, area))
        candidates_add(candidates, (Edit){has & NAV_AREA_CROUCH ? EDIT_CLEAR : EDIT_SET, id,
                                          .attributes = NAV_AREA_CROUCH});
}

// A bot walks along an area's very edge, so an edge by a wall snags it.
static void add_shrinks(const Trouble *trouble, uint32_t area, Candidates *candidates)
{
    const NavBox *box = &trouble->patch->edited.level.mesh->areas[area].bounds;
    NavVec at = trouble->at, size = nav_sub(box->max, box->min);
    const float gaps[] = {at.y - box->min.y, box->max.x - at.x, box->max.y - at.y,
                          at.x - box->min.x};
    for (NavSide side = 0; side < NAV_NO_SIDE; side++) {
        float room = (side == NAV_EAST || side == NAV_WEST ? size.x : size.y) - NARROWEST;
        for (size_t i = 0; gaps[side] <= NEAR_SIDE && i < COUNT_OF(SHRINKS); i++) {
            float length = nav_min(SHRINKS[i], floorf(room));
            if (length > (i ? SHRINKS[i - 1] : 0))
                candidates_add(candidates, (Edit){EDIT_SHRINK, patch_id(trouble->patch, area),
                                                  .side = side, .length = length});
        }
    }
}

Stretch shared_stretch(const NavMesh *mesh, uint32_t from, uint32_t to)
{
    const NavBox *a = &mesh->areas[from].bounds, *b = &mesh->areas[to].bounds;
    NavSide side = nav_rectangle_side_toward(mesh, from, to);
    return side == NAV_NORTH || side == NAV_SOUTH
               ? (Stretch){true, nav_max(a->min.x, b->min.x), nav_min(a->max.x, b->max.x)}
               : (Stretch){false, nav_max(a->min.y, b->min.y), nav_min(a->max.y, b->max.y)};
}

// A link is crossed anywhere along the edge that two areas share. To close one end of that edge,
// split an area beside the trouble and cut the half that has it.
static void add_splits(const Trouble *trouble, const Suspect *hop, uint32_t area,
                       Candidates *candidates)
{
    Stretch shared = shared_stretch(trouble->patch->edited.level.mesh, hop->from, hop->to);
    bool along_x = shared.along_x;
    for (int upper = 0; upper < 2; upper++) {
        float at = roundf((along_x ? trouble->at.x : trouble->at.y) +
                          (upper ? -SPLIT_CLEARANCE : SPLIT_CLEARANCE));
        if (at < shared.low + NARROWEST || at > shared.high - NARROWEST)
            continue;
        uint32_t half = patch_unused_id(trouble->patch, trouble->experiment);
        candidates_add(candidates, (Edit){EDIT_SPLIT, patch_id(trouble->patch, area), half,
                                          .side = along_x ? NAV_EAST : NAV_SOUTH, .length = at});
        Edit cut = link_edit(trouble, EDIT_CUT, hop->from, hop->to);
        if (upper)
            *(area == hop->from ? &cut.id : &cut.other) = half;
        ARRAY_PUSH(ARRAY_LAST(*candidates), cut);
    }
}

static bool body_crosses_at(const Trouble *trouble, const Suspect *hop, bool along_x, float place)
{
    const NavLevel *level = &trouble->patch->edited.level;
    NavSide side = nav_rectangle_side_toward(level->mesh, hop->from, hop->to);
    NavLink link = nav_rectangle_link(level->mesh, hop->from, hop->to, side);
    NavVec border = nav_at_height(link.start, nav_max(link.start.z, link.end.z));
    *(along_x ? &border.x : &border.y) = place;
    NavBox hull = nav_agent_hull(trouble->agent, false);
    hull.min.z = trouble->agent->step_height;
    NavVec reach = nav_scale(nav_side_direction(side), trouble->agent->width);
    NavTrace trace = nav_world_trace(level->world, hull, nav_sub(border, reach),
                                     nav_add(border, reach), NAV_BLOCKS_BODY);
    return !trace.start_solid && trace.fraction == 1;
}

// The longest part of the shared edge that a body can cross. Its `high` is not above `low` if none.
static Stretch find_doorway(const Trouble *trouble, const Suspect *hop, Stretch shared)
{
    Stretch best = {shared.along_x, 0, 0}, run = {shared.along_x, ceilf(shared.low), 0};
    for (int i = 0; ceilf(shared.low) + DOORWAY_STEP * (float)i < shared.high; i++) {
        run.high = ceilf(shared.low) + DOORWAY_STEP * (float)i;
        if (!body_crosses_at(trouble, hop, shared.along_x, run.high))
            run.low = run.high + DOORWAY_STEP;
        else if (run.high - run.low > best.high - best.low)
            best = run;
    }
    return best;
}

// Where a wall closes much of the edge, split both areas beside the doorway and cut the rest.
static void add_doorway(const Trouble *trouble, const Suspect *hop, Candidates *candidates)
{
    const NavMesh *mesh = trouble->patch->edited.level.mesh;
    Stretch shared = shared_stretch(mesh, hop->from, hop->to);
    Stretch door = find_doorway(trouble, hop, shared);
    if (door.high - door.low < NARROWEST)
        return;
    Edits edits = {0};
    Edit cut = link_edit(trouble, EDIT_CUT, hop->from, hop->to);
    cut.both_ways = areas_are_linked(mesh, hop->to, hop->from);
    uint32_t unused = patch_unused_id(trouble->patch, trouble->experiment);
    for (int upper = 0; upper < 2; upper++) {
        float at = upper ? door.high : door.low;
        if ((upper ? shared.high - at : at - shared.low) < NARROWEST + trouble->agent->width / 2)
            continue;
        Edit halves = cut;
        halves.id = unused++;
        halves.other = unused++;
        NavSide side = shared.along_x ? NAV_EAST : NAV_SOUTH;
        ARRAY_PUSH(edits, (Edit){EDIT_SPLIT, cut.id, halves.id, .side = side, .length = at});
        ARRAY_PUSH(edits, (Edit){EDIT_SPLIT, cut.other, halves.other, .side = side, .length = at});
        ARRAY_PUSH(edits, upper ? halves : cut);
        cut = halves;
    }
    if (edits.count)
        ARRAY_PUSH(*candidates, edits);
}

static void add_ladder_edits(const Trouble *trouble, const Suspect *hop, Candidates *candidates)
{
    const NavMesh *mesh = trouble->patch->edited.level.mesh;
    const NavLadder *ladder = &mesh->ladders[hop->ladder];
    uint32_t foot = nav_mesh_nearest_area(mesh, ladder->bottom, INFINITY).index;
    if (foot != ladder->bottom_area)
        candidates_add(candidates, (Edit){EDIT_LADDER, ladder->id, patch_id(trouble->patch, foot),
                                          .slot = LADDER_FOOT});
    for (unsigned top = 0; top < NAV_TOP_COUNT; top++)
        if (ladder->top_areas[top] == hop->to)
            candidates_add(candidates, (Edit){EDIT_LADDER, ladder->id, NAV_NONE, .slot = top});
    candidates_add(candidates, (Edit){EDIT_DELETE_LADDER, .id = ladder->id});
}

// Bots that cannot pass through an area may get round it.
static void add_exit_cuts(const Trouble *trouble, uint32_t area, Candidates *candidates)
{
    const NavMesh *mesh = trouble->patch->edited.level.mesh;
    const NavArea *own = &mesh->areas[area];
    for (uint32_t i = own->first_link; i < own->first_link + own->link_count; i++) {
        uint32_t next = mesh->links[i].to;
        if (next != NAV_NONE && nav_distance(mesh->links[i].start, trouble->at) <= NEAR_SIDE)
            candidates_add(candidates, link_edit(trouble, EDIT_CUT, area, next));
    }
}

void add_area_candidates(const Trouble *trouble, Candidates *candidates)
{
    // Without the map, the floor is the mesh's own, and no wall is there to keep away from.
    bool has_walls = !trouble->experiment->mesh_worlds.count;
    if (trouble->areas.count)
        add_exit_cuts(trouble, trouble->areas.items[0].from, candidates);
    ARRAY_EACH(const Suspect, area, trouble->areas)
        add_attributes(trouble, area->from, candidates);
    ARRAY_EACH(const Suspect, area, trouble->areas)
        if (has_walls)
            add_shrinks(trouble, area->from, candidates);
    ARRAY_EACH(const Suspect, hop, trouble->hops) {
        if (hop->ladder != NAV_NONE) {
            add_ladder_edits(trouble, hop, candidates);
        } else if (has_walls) {
            add_splits(trouble, hop, hop->from, candidates);
            add_doorway(trouble, hop, candidates);
        }
    }
    if (has_walls)
        add_area_bypasses(trouble, candidates);
}
