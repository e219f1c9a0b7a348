// Edits to ladders. A ladder names its areas and they list it, so each edit changes both.
#include "ingest/maps/edit/draft.h"

static bool find_ladder(const Draft *draft, uint32_t *index)
{
    const NavMesh *shapes = &draft->shapes.mesh;
    for (*index = 0; *index < shapes->ladder_count; ++*index)
        if (shapes->ladders[*index].id == draft->edit->id && !draft->deleted_ladders[*index])
            return true;
    return FAIL(
        draft->error, "%s has no ladder %u" HINT "%s", draft->original->path, draft->edit->id,
        shapes->ladder_count ? "`snag nav export` to a .json lists the ladders and their ids"
                             : "it stores no ladders, so take out this edit");
}

static uint32_t *slot_of(NavLadder *ladder, unsigned slot)
{
    return slot == LADDER_FOOT ? &ladder->bottom_area : &ladder->top_areas[slot];
}

void draft_pass_ladder(Draft *draft, uint32_t ladder, uint32_t from, uint32_t to)
{
    for (unsigned slot = 0; slot <= LADDER_FOOT; slot++) {
        uint32_t *area = slot_of(&draft->shapes.mesh.ladders[ladder], slot);
        *area = *area == from ? to : *area;
    }
    for (uint32_t i = 0; i < draft->shapes.listing_count; i++) {
        NavLadderListing *listing = &draft->shapes.listings[i];
        if (listing->ladder == ladder && listing->area == from)
            listing->area = to;
    }
}

// As the game chooses: by the main axis from the ladder's top to the area's centre.
static NavTop top_toward(const NavLadder *ladder, NavVec center)
{
    NavVec way = nav_sub(center, ladder->top), out = ladder->normal;
    float behind = nav_dot(way, out), left = nav_dot(way, (NavVec){out.y, -out.x, 0});
    if (fabsf(behind) >= fabsf(left))
        return behind > 0 ? NAV_TOP_BEHIND : NAV_TOP_AHEAD;
    return left > 0 ? NAV_TOP_LEFT : NAV_TOP_RIGHT;
}

// Takes an area off one end of the ladder.
static void detach(Draft *draft, uint32_t ladder, uint32_t area, bool foot)
{
    for (unsigned slot = 0; slot <= LADDER_FOOT; slot++) {
        uint32_t *held = slot_of(&draft->shapes.mesh.ladders[ladder], slot);
        if (*held == area && foot == (slot == LADDER_FOOT))
            *held = NAV_NONE;
    }
    for (uint32_t i = 0; i < draft->shapes.listing_count; i++) {
        NavLadderListing *listing = &draft->shapes.listings[i];
        if (listing->ladder == ladder && listing->area == area && listing->up == foot)
            listing->area = NAV_NONE;
    }
}

bool draft_rewire_ladder(Draft *draft)
{
    const Edit *edit = draft->edit;
    uint32_t index, area = NAV_NONE;
    if (!draft_needs_areas(draft, "ladders") || !find_ladder(draft, &index) ||
        (edit->other != NAV_NONE && !draft_find_area(draft, edit->other, &area)))
        return false;
    NavLadder *ladder = &draft->shapes.mesh.ladders[index];
    unsigned slot = edit->slot;
    bool foot = slot == LADDER_FOOT;
    if (slot == LADDER_TOP && area != NAV_NONE)
        slot = top_toward(ladder, draft->shapes.mesh.areas[area].center);
    for (unsigned i = 0; i <= LADDER_FOOT; i++)
        if (i == slot || (slot == LADDER_TOP && i != LADDER_FOOT))
            detach(draft, index, *slot_of(ladder, i), foot);
    if (area == NAV_NONE)
        return true;
    detach(draft, index, area, foot);
    *slot_of(ladder, slot) = area;
    nav_mesh_list_ladder(&draft->shapes, (NavLadderListing){area, index, foot});
    float middle = (ladder->bottom.z + ladder->top.z) / 2;
    if (foot == (draft->shapes.mesh.areas[area].center.z > middle))
        draft_warn(draft, "edit_ladder_wrong_end",
                   "the area is nearer to the height of the ladder's %s. Check the id and the end.",
                   foot ? "top" : "foot");
    else if (slot == NAV_TOP_BEHIND && edit->slot == LADDER_TOP)
        draft_warn(
            draft, "edit_ladder_behind",
            "the area is behind the climber, so bots will only go down from it. Write ahead, "
            "left or right to let them climb to it.");
    return true;
}

bool draft_delete_ladder(Draft *draft)
{
    uint32_t index;
    if (!draft_needs_areas(draft, "ladders") || !find_ladder(draft, &index))
        return false;
    draft->deleted_ladders[index] = draft->outcome->is_plain = true;
    return true;
}
