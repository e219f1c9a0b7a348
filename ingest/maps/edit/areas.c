// Edits to areas and waypoints.
#include "ingest/maps/edit/draft.h"
#include "ingest/maps/map_input.h"
#include "ingest/maps/source/attributes.h"
#include "navref/box_tree.h"

static const float LEAST_WIDTH = 1; // u; the game splits off nothing thinner
static const float SMALL_MOVE = 25; // u; one step of the game's generator

static void need_analysis(Draft *draft, Analysis analysis)
{
    draft->analysis = analysis > draft->analysis ? analysis : draft->analysis;
}

static NavVec *corners_of(const Draft *draft, uint32_t area)
{
    return draft->shapes.mesh.corners + draft->shapes.mesh.areas[area].first_corner;
}

bool draft_mark(Draft *draft)
{
    const Edit *edit = draft->edit;
    uint32_t area;
    if (!draft_needs_areas(draft, "attributes") || !draft_find_area(draft, edit->id, &area))
        return false;
    uint32_t *bits = &draft->shapes.mesh.areas[area].attributes, before = *bits;
    uint32_t storable = draft->original->writer->attributes;
    if (edit->attributes & ~storable) {
        Text names = {0};
        attributes_write(storable, &names);
        error_set(draft->error, "this kind of mesh has no such attribute" HINT "it has %s",
                  text_string(&names));
        text_free(&names);
        return false;
    }
    *bits = edit->kind == EDIT_SET ? before | edit->attributes : before & ~edit->attributes;
    if (*bits == before)
        draft_warn(draft, "edit_changes_nothing", "the area is so already. Check the id.");
    else if ((before | *bits) & NAV_AREA_STAIRS && draft->original->writer->has_console)
        draft_warn(draft, "edit_on_stairs",
                   "the game finds stairs anew whenever it loads the mesh, and they lose all other "
                   "attributes. Check in the game that this edit holds.");
    draft->outcome->is_plain = draft->origins.items[area].birth == AREA_KEPT;
    return true;
}

bool draft_delete(Draft *draft)
{
    uint32_t area;
    if (!draft_find_area(draft, draft->edit->id, &area))
        return false;
    if (draft->areas_left == 1)
        return FAIL(draft->error,
                    "this is the last %s, and no game loads an empty mesh" HINT "keep it",
                    draft_noun(draft));
    draft->deleted_areas[area] = true;
    draft->areas_left--;
    ARRAY_EACH(DraftLink, link, draft->links)
        if (link->from == area || link->to == area)
            link->to = NAV_NONE;
    for (uint32_t ladder = 0; ladder < draft->shapes.mesh.ladder_count; ladder++)
        draft_pass_ladder(draft, ladder, area, NAV_NONE);
    need_analysis(draft, ANALYSIS_ADVISED);
    draft->outcome->is_plain = draft->origins.items[area].birth == AREA_KEPT;
    return true;
}

// Argus's .qc holds whole numbers, so a waypoint is tried where the game will have it.
static NavVec seat_of(const Draft *draft, NavVec game)
{
    return frame_in(&draft->original->frame,
                    (NavVec){roundf(game.x), roundf(game.y), roundf(game.z)});
}

static bool check_shape(const Draft *draft, const NavVec *corners)
{
    for (int i = 0; i < (draft->waypoints ? 1 : NAV_RECTANGLE_CORNERS); i++)
        if (!position_fits(frame_out(&draft->original->frame, corners[i])))
            return FAIL(draft->error,
                        "that is farther than any map reaches" HINT "keep within %d of 0",
                        FARTHEST_COORDINATE);
    if (draft->waypoints)
        return true;
    NavVec size = nav_sub(corners[NAV_SOUTH_EAST], corners[NAV_NORTH_WEST]);
    return (size.x >= LEAST_WIDTH && size.y >= LEAST_WIDTH) ||
           FAIL(draft->error,
                "that leaves an area of %g by %g u" HINT
                "keep it %g u or more each way, or delete it",
                size.x, size.y, LEAST_WIDTH);
}

static void set_corners(Draft *draft, uint32_t index, const NavVec *corners)
{
    NavArea *area = &draft->shapes.mesh.areas[index];
    memcpy(corners_of(draft, index), corners, area->corner_count * sizeof *corners);
    area->bounds = nav_box_around(corners, area->corner_count);
    area->center = nav_between(area->bounds.min, area->bounds.max, 0.5f);
    draft->origins.items[index].reshaped = true;
}

// Cuts the links whose areas the new shape parts, and says whether there were none.
static bool reshape_linked(Draft *draft, uint32_t area, const NavVec *corners)
{
    ARRAY(DraftLink *) facing = {0};
    ARRAY_EACH(DraftLink, link, draft->links)
        if (!draft->waypoints && link->to != NAV_NONE && (link->from == area || link->to == area) &&
            draft_share_edge(draft, link->from, link->to, link->side))
            ARRAY_PUSH(facing, link);
    set_corners(draft, area, corners);
    Text lost = {0};
    ARRAY_EACH(DraftLink *const, it, facing) {
        DraftLink *link = *it;
        if (draft_share_edge(draft, link->from, link->to, link->side))
            continue;
        text_format(&lost, "%s%u > %u", lost.length ? ", " : "",
                    draft->origins.items[link->from].id, draft->origins.items[link->to].id);
        link->to = NAV_NONE;
    }
    bool all_kept = !lost.length;
    if (!all_kept)
        draft_warn(
            draft, "edit_parts_areas",
            "this also cuts %s, which no longer share an edge. Link what should stay joined.",
            lost.bytes);
    text_free(&lost);
    ARRAY_FREE(facing);
    return all_kept;
}

bool draft_move(Draft *draft)
{
    const Edit *edit = draft->edit;
    uint32_t area;
    if (!draft_find_area(draft, edit->id, &area))
        return false;
    const NavVec *old = corners_of(draft, area);
    NavVec center = draft->waypoints ? frame_out(&draft->original->frame, old[0])
                                     : nav_between(old[NAV_NORTH_WEST], old[NAV_SOUTH_EAST], 0.5f);
    NavVec shift = edit->kind == EDIT_MOVE_BY ? edit->point : nav_sub(edit->point, center);
    NavVec corners[NAV_RECTANGLE_CORNERS] = {seat_of(draft, nav_add(center, shift))};
    for (int i = 0; !draft->waypoints && i < NAV_RECTANGLE_CORNERS; i++)
        corners[i] = nav_add(old[i], shift);
    if (!check_shape(draft, corners))
        return false;
    need_analysis(draft, nav_length(shift) > SMALL_MOVE ? ANALYSIS_DUE : ANALYSIS_FRESH);
    draft->outcome->is_plain =
        reshape_linked(draft, area, corners) && draft->origins.items[area].birth == AREA_KEPT;
    return true;
}

// The area's corners with one side moved to the x or y of `at`, on the same surface. Beyond the
// area, that goes on level.
static void move_side(const Draft *draft, uint32_t area, NavSide side, NavVec at, NavVec *corners)
{
    memcpy(corners, corners_of(draft, area), NAV_RECTANGLE_CORNERS * sizeof *corners);
    for (unsigned i = side; i <= side + 1U; i++) { // side n runs from corner n to the next
        NavVec *corner = &corners[i % NAV_RECTANGLE_CORNERS];
        if (side == NAV_EAST || side == NAV_WEST)
            corner->x = at.x;
        else
            corner->y = at.y;
        corner->z = nav_rectangle_height(&draft->shapes.mesh, area, *corner);
    }
}

bool draft_resize(Draft *draft)
{
    const Edit *edit = draft->edit;
    uint32_t area;
    if (!draft_needs_areas(draft, "sides to move") || !draft_find_area(draft, edit->id, &area))
        return false;
    if (!(edit->length > 0))
        return FAIL(draft->error, "the length is not above 0" HINT
                                  "shrink moves a side in, and grow moves it out");
    NavVec corners[NAV_RECTANGLE_CORNERS];
    move_side(draft, area, edit->side,
              nav_along(corners_of(draft, area)[edit->side], nav_side_direction(edit->side),
                        edit->kind == EDIT_GROW ? edit->length : -edit->length),
              corners);
    if (!check_shape(draft, corners))
        return false;
    need_analysis(draft, edit->length > SMALL_MOVE ? ANALYSIS_DUE : ANALYSIS_FRESH);
    reshape_linked(draft, area, corners);
    return true;
}

// An id is never used twice, since the file's other records would take the new area for the old.
static bool claim_id(Draft *draft, uint32_t id)
{
    uint32_t unused = mesh_unused_id(&draft->shapes.mesh);
    draft->outcome->new_id = id = id == NAV_NONE ? unused : id;
    need_analysis(draft, ANALYSIS_DUE);
    if (id && id < INT32_MAX && nav_mesh_find_area(&draft->shapes.mesh, id) == NAV_NONE)
        return true;
    return FAIL(draft->error, "the id %u is %s" HINT "use a new one, such as %u", id,
                id && id < INT32_MAX ? "taken" : "not one that a new area can have", unused);
}

bool draft_split(Draft *draft)
{
    const Edit *edit = draft->edit;
    uint32_t low;
    if (!draft_needs_areas(draft, "areas to split") || !draft_find_area(draft, edit->id, &low) ||
        !claim_id(draft, edit->other))
        return false;
    const NavMesh *shapes = &draft->shapes.mesh;
    NavBox box = shapes->areas[low].bounds;
    bool at_x = edit->side == NAV_EAST;
    float least = at_x ? box.min.x : box.min.y, most = at_x ? box.max.x : box.max.y;
    if (!(edit->length > least + LEAST_WIDTH && edit->length < most - LEAST_WIDTH))
        return FAIL(draft->error,
                    "the area runs from %c %g to %g" HINT "split it more than %g u inside that",
                    at_x ? 'x' : 'y', least, most, LEAST_WIDTH);
    NavVec at = {edit->length, edit->length, 0}, halves[2][NAV_RECTANGLE_CORNERS];
    move_side(draft, low, edit->side, at, halves[0]);
    move_side(draft, low, at_x ? NAV_WEST : NAV_NORTH, at, halves[1]);
    AreaOrigin whole = draft->origins.items[low];
    AreaOrigin origin = {draft->outcome->new_id, whole.model,
                         whole.birth == AREA_ADDED ? AREA_ADDED : AREA_SPLIT_OFF, true};
    set_corners(draft, low, halves[0]);
    uint32_t high = draft_add_area(draft, origin, halves[1], shapes->areas[low].attributes);
    draft_share_links(draft, low, high, edit->side);
    for (uint32_t i = 0; i < shapes->ladder_count; i++)
        if ((at_x ? shapes->ladders[i].top.x : shapes->ladders[i].top.y) > edit->length)
            draft_pass_ladder(draft, i, low, high);
    return true;
}

bool draft_add(Draft *draft)
{
    const Edit *edit = draft->edit;
    if (draft->waypoints != (edit->kind == EDIT_ADD_NODE))
        return FAIL(draft->error, "this mesh is made of %ss" HINT "write it like add %u %s",
                    draft_noun(draft), edit->id,
                    draft->waypoints ? "at X,Y,Z" : "from X,Y,Z to X,Y,Z, with opposite corners");
    NavVec a = edit->point, b = edit->far_point, center = seat_of(draft, a);
    NavVec corners[NAV_RECTANGLE_CORNERS] = {center};
    NavBox box = nav_box_around((NavVec[]){a, b}, 2);
    // From one height to the other along its longer way, as a ramp or stairs would.
    bool rises_in_x = box.max.x - box.min.x >= box.max.y - box.min.y;
    for (int i = 0; !draft->waypoints && i < NAV_RECTANGLE_CORNERS; i++) {
        NavVec *corner = &corners[i];
        corner->x = i == NAV_NORTH_WEST || i == NAV_SOUTH_WEST ? box.min.x : box.max.x;
        corner->y = i == NAV_NORTH_WEST || i == NAV_NORTH_EAST ? box.min.y : box.max.y;
        corner->z = (rises_in_x ? corner->x == a.x : corner->y == a.y) ? a.z : b.z;
        center = nav_between(a, b, 0.5f);
    }
    if (!check_shape(draft, corners) || !claim_id(draft, edit->id))
        return false;
    uint32_t model = nav_mesh_nearest_area(draft->original->mesh, center, INFINITY).index;
    draft_add_area(draft, (AreaOrigin){edit->id, model, AREA_ADDED, true}, corners, 0);
    return true;
}
