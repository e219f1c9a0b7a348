// Edits to links.
#include "ingest/maps/edit/draft.h"

static bool is_linked(const Draft *draft, uint32_t from, uint32_t to)
{
    ARRAY_EACH(const DraftLink, link, draft->links)
        if (link->from == from && link->to == to)
            return true;
    return false;
}

static bool find_ends(const Draft *draft, uint32_t *from, uint32_t *to)
{
    return draft_find_area(draft, draft->edit->id, from) &&
           draft_find_area(draft, draft->edit->other, to);
}

static bool are_untouched(const Draft *draft, uint32_t from, uint32_t to)
{
    return from != to && !draft->origins.items[from].reshaped && !draft->origins.items[to].reshaped;
}

static bool refuse_cut(const Draft *draft, uint32_t from)
{
    Text targets = {0};
    ARRAY_EACH(const DraftLink, link, draft->links)
        if (link->from == from && link->to != NAV_NONE)
            text_format(&targets, "%s%u", targets.length ? ", " : "",
                        draft->origins.items[link->to].id);
    error_set(draft->error, "there is no such link" HINT "%s %u leads to %s", draft_noun(draft),
              draft->edit->id, targets.length ? targets.bytes : "nothing");
    text_free(&targets);
    return false;
}

bool draft_cut(Draft *draft)
{
    uint32_t from, to, cut = 0;
    if (!find_ends(draft, &from, &to))
        return false;
    ARRAY_EACH(DraftLink, link, draft->links) {
        if ((link->from == from && link->to == to) ||
            (draft->edit->both_ways && link->from == to && link->to == from)) {
            link->to = NAV_NONE;
            cut++;
        }
    }
    draft->outcome->is_plain = are_untouched(draft, from, to) && !is_linked(draft, to, from);
    return cut || refuse_cut(draft, from);
}

static NavSide opposite(NavSide side)
{
    return side == NAV_NO_SIDE ? side : (side + 2) % NAV_NO_SIDE;
}

bool draft_link(Draft *draft)
{
    const Edit *edit = draft->edit;
    uint32_t from, to;
    if (!find_ends(draft, &from, &to))
        return false;
    if (from == to)
        return FAIL(draft->error, "this joins %s %u to itself" HINT "give two different ids",
                    draft_noun(draft), edit->id);
    if (!draft->waypoints && edit->link_kind != NAV_LINK_WALK)
        return FAIL(draft->error, "links between areas have no kind: the game tells it from their "
                                  "shape" HINT "leave out the last word");
    bool has_there = is_linked(draft, from, to), has_back = is_linked(draft, to, from);
    if (has_there && (has_back || !edit->both_ways))
        return FAIL(draft->error, "that link is there already" HINT "take out this edit%s",
                    draft->waypoints ? ", or cut the link first to give it another kind" : "");
    NavSide side =
        draft->waypoints ? NAV_NO_SIDE : nav_rectangle_side_toward(&draft->shapes.mesh, from, to);
    if (!has_there)
        draft_add_link(draft, from, to, side, edit->link_kind);
    if (!has_back && edit->both_ways)
        draft_add_link(draft, to, from, opposite(side), edit->link_kind);
    bool face = draft->waypoints || draft_share_edge(draft, from, to, side);
    if (!face)
        draft_warn(draft, "edit_no_shared_edge",
                   "the areas share no stretch of edge, so bots will cross at a corner. Check the "
                   "ids.");
    draft->outcome->is_plain =
        are_untouched(draft, from, to) && face && (has_back || edit->both_ways);
    return true;
}

// Which halves of a split area the link's other end faces. At least one does.
static void choose_halves(const Draft *draft, const uint32_t halves[2], NavSide across,
                          uint32_t other, NavSide side, bool faces[2])
{
    const NavArea *areas = draft->shapes.mesh.areas;
    bool along_cut = side == across || side == opposite(across);
    for (int i = 0; i < 2; i++)
        faces[i] =
            along_cut ? (side == across) == i : draft_share_edge(draft, halves[i], other, side);
    if (!faces[0] && !faces[1])
        faces[nav_distance_across(areas[halves[1]].center, areas[other].center) <
              nav_distance_across(areas[halves[0]].center, areas[other].center)] = true;
}

void draft_share_links(Draft *draft, uint32_t low, uint32_t high, NavSide across)
{
    for (size_t i = 0, count = draft->links.count; i < count; i++) {
        DraftLink link = draft->links.items[i];
        bool leaves = link.from == low, faces[2];
        if (link.to == NAV_NONE || leaves == (link.to == low))
            continue;
        choose_halves(draft, (uint32_t[]){low, high}, across, leaves ? link.to : link.from,
                      leaves ? link.side : opposite(link.side), faces);
        if (!faces[0])
            draft->links.items[i].to = NAV_NONE;
        if (faces[1])
            draft_add_link(draft, leaves ? high : link.from, leaves ? link.to : high, link.side,
                           link.kind);
    }
    draft_add_link(draft, low, high, across, NAV_LINK_WALK);
    draft_add_link(draft, high, low, opposite(across), NAV_LINK_WALK);
}
