// What all kinds of edit ask of a draft.
#include "ingest/maps/edit/draft.h"

bool draft_find_area(const Draft *draft, uint32_t id, uint32_t *area)
{
    *area = nav_mesh_find_area(&draft->shapes.mesh, id);
    if (*area == NAV_NONE || (!id && !draft->waypoints)) // a .nav means "none" by 0
        return FAIL(draft->error,
                    "%s has no %s %u" HINT "`snag nav nearest` gives the id at a place",
                    draft->original->path, draft_noun(draft), id);
    return !draft->deleted_areas[*area] ||
           FAIL(draft->error, "an earlier edit deleted %s %u" HINT "take out one of the two",
                draft_noun(draft), id);
}

bool draft_needs_areas(const Draft *draft, const char *what)
{
    return !draft->waypoints || FAIL(draft->error,
                                     "a waypoint graph has no %s" HINT
                                     "its edits are cut, link, move, delete, and add ID at X,Y,Z",
                                     what);
}

void draft_warn(const Draft *draft, const char *code, const char *format, ...)
{
    if (!draft->warnings)
        return;
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    char *place = edit_describe(draft->edit);
    warn(draft->warnings, code, "%s: %s", place, text_string(&text));
    free(place);
    text_free(&text);
}

bool draft_share_edge(const Draft *draft, uint32_t from, uint32_t to, NavSide side)
{
    const NavArea *areas = draft->shapes.mesh.areas;
    const NavBox *a = &areas[from].bounds, *b = &areas[to].bounds;
    return side == NAV_NORTH || side == NAV_SOUTH ? a->min.x < b->max.x && b->min.x < a->max.x
                                                  : a->min.y < b->max.y && b->min.y < a->max.y;
}

uint32_t draft_add_area(Draft *draft, AreaOrigin origin, const NavVec *corners, uint32_t attributes)
{
    uint32_t area = nav_mesh_add_area(&draft->shapes, origin.id, corners,
                                      draft->waypoints ? 1 : NAV_RECTANGLE_CORNERS, attributes);
    if (draft->shapes.failed)
        mem_exhausted();
    ARRAY_PUSH(draft->origins, origin);
    draft->areas_left++;
    return area;
}

void draft_add_link(Draft *draft, uint32_t from, uint32_t to, NavSide side, NavLinkKind kind)
{
    ARRAY_PUSH(draft->links, (DraftLink){from, to, kind, side, NAV_NONE});
}
