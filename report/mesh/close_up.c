#include "report/mesh/close_up.h"

#include "navref/box_tree.h"
#include "navref/mesh/rectangle.h"
#include "report/check/outlines.h"
#include "report/figure/inset.h"
#include "report/mesh/diff_changes.h"

// In pixels.
enum { MARGIN = 16, LINE = 17, CAPTION_HEIGHT = 66, AXIS_WIDTH = 52, AXIS_HEIGHT = 28 };
enum { CAPTION_LETTERS = 150, CAPTION_LINES = 2 };

// In u.
static const float SURROUNDINGS = 56, ARROW_REACH = 14, ARROW_GAP = 3, LABEL_RISE = 22;

static const char *const COLOURS[ARM_COUNT] = {COLOUR_BAD, COLOUR_GOOD};

typedef struct {
    const CloseUpSide *own, *other;
    const char *colour;
    Ids areas, labelled;
    Outlines outlines;
    MapInset inset;
} Drawing;

// Whether an area of the other revision is this one, or has some of its floor.
static bool stands_for(const Drawing *drawing, uint32_t area, uint32_t other)
{
    uint32_t twin = drawing->own->twins->areas[area];
    if (twin != NAV_NONE || other == NAV_NONE)
        return twin == other && other != NAV_NONE;
    return drawing->other->twins->areas[other] == NAV_NONE &&
           nav_boxes_overlap(replaced_space(drawing->own->mesh, area),
                             drawing->other->mesh->areas[other].bounds);
}

static bool is_in_both(const Drawing *drawing, const NavLink *link)
{
    const NavMesh *mesh = drawing->other->mesh;
    for (const NavLink *other = mesh->links; other < mesh->links + mesh->link_count; other++)
        if (stands_for(drawing, link->from, other->from) &&
            stands_for(drawing, link->to, other->to) &&
            (mesh->kind->has_surface ||
             link_kind_as_stored(link->kind) == link_kind_as_stored(other->kind)))
            return true;
    return false;
}

static NavVec toward(NavVec from, NavVec to, float most)
{
    return nav_between(from, to, fminf(0.6f, most / fmaxf(nav_distance_across(from, to), 1)));
}

// Across the shared edge, or from node to node. It keeps right, so that the way back shows too.
static void add_arrow(Drawing *drawing, const NavLink *link, const char *colour)
{
    const NavMesh *mesh = drawing->own->mesh;
    NavVec from = link->start, to = link->end;
    if (mesh->kind->has_sides) {
        from = nav_along(from, nav_side_direction(link->side), -ARROW_REACH);
        to = nav_along(to, nav_side_direction(link->side), ARROW_REACH);
    } else if (mesh->kind->has_surface) {
        from = toward(from, mesh->areas[link->from].center, ARROW_REACH);
        to = toward(to, mesh->areas[link->to].center, ARROW_REACH);
    }
    NavVec way = nav_scale(nav_sub(to, from), ARROW_GAP / fmaxf(nav_distance_across(from, to), 1));
    NavVec right = {way.y, -way.x, 0};
    ARRAY_PUSH(drawing->inset.arrows, (MapArrow){nav_add(from, right), nav_add(to, right), colour});
}

static bool way_back_changed(const Drawing *drawing, const NavLink *link)
{
    const NavMesh *mesh = drawing->own->mesh;
    const NavArea *far = &mesh->areas[link->to];
    for (uint32_t i = far->first_link; i < far->first_link + far->link_count; i++)
        if (mesh->links[i].to == link->from)
            return !is_in_both(drawing, &mesh->links[i]);
    return is_in_both(drawing, &(NavLink){.from = link->to, .to = link->from, .kind = link->kind});
}

// The links that changed, and those that stay between the two ends of a link that changed.
static void add_links(Drawing *drawing)
{
    const NavMesh *mesh = drawing->own->mesh;
    const uint32_t *twins = drawing->own->twins->areas;
    for (const NavLink *link = mesh->links; link < mesh->links + mesh->link_count; link++) {
        bool leaves = indices_hold(&drawing->areas, link->from);
        bool enters = indices_hold(&drawing->areas, link->to);
        if (link->to == NAV_NONE || (!leaves && !enters))
            continue;
        bool of_changed_area =
            (leaves && twins[link->from] == NAV_NONE) || (enters && twins[link->to] == NAV_NONE);
        bool kept = is_in_both(drawing, link);
        if (of_changed_area ? kept : !leaves || !enters)
            continue;
        if (kept && drawing->areas.count > 2 && !way_back_changed(drawing, link))
            continue;
        add_arrow(drawing, link, kept ? COLOUR_PLAIN : drawing->colour);
        if (!kept) {
            indices_add_once(&drawing->labelled, link->from);
            indices_add_once(&drawing->labelled, link->to);
        }
    }
}

// Arrows lead from its foot's area up it and on to its top's.
static void add_ladder(Drawing *drawing, const NavLadder *ladder)
{
    const NavMesh *mesh = drawing->own->mesh;
    const NavLadder *other = drawing->other->ladder;
    bool stays =
        other &&
        nav_distance(other->bottom, ladder->bottom) + nav_distance(other->top, ladder->top) < 1;
    ARRAY_PUSH(drawing->inset.arrows,
               (MapArrow){ladder->bottom, ladder->top, stays ? COLOUR_PLAIN : drawing->colour});
    for (unsigned slot = 0; slot <= LADDER_FOOT; slot++) {
        bool foot = slot == LADDER_FOOT;
        uint32_t area = foot ? ladder->bottom_area : ladder->top_areas[slot];
        if (area == NAV_NONE)
            continue;
        NavVec end = foot ? ladder->bottom : ladder->top;
        NavVec floor = toward(nav_mesh_closest_on_area(mesh, area, end), mesh->areas[area].center,
                              2 * ARROW_REACH);
        ARRAY_PUSH(drawing->inset.arrows,
                   (MapArrow){foot ? floor : end, foot ? end : floor, drawing->colour});
        indices_add_once(&drawing->labelled, area);
    }
}

static void draw_side(Drawing *drawing)
{
    const CloseUpSide *own = drawing->own, *other = drawing->other;
    ARRAY_EACH(const uint32_t, area, own->areas)
        indices_add_once(&drawing->areas, *area);
    ARRAY_EACH(const uint32_t, area, other->areas)
        indices_add_once(&drawing->areas, other->twins->areas[*area]);
    ARRAY_EACH(const uint32_t, area, drawing->areas) {
        uint32_t twin = own->twins->areas[*area];
        if (twin == NAV_NONE ||
            other->mesh->areas[twin].attributes != own->mesh->areas[*area].attributes)
            outlines_add_area(&drawing->outlines, own->mesh, *area, drawing->colour);
        indices_add_once(&drawing->labelled, *area);
    }
    add_links(drawing);
    if (own->ladder)
        add_ladder(drawing, own->ladder);
}

static NavBox focus_of(const Drawing *drawings)
{
    ARRAY(NavVec) points = {0};
    for (const Drawing *drawing = drawings; drawing < drawings + ARM_COUNT; drawing++) {
        ARRAY_EACH(const MapTrail, line, drawing->outlines)
            for (size_t i = 0; i < line->count; i++)
                ARRAY_PUSH(points, line->points[i]);
        ARRAY_EACH(const MapArrow, arrow, drawing->inset.arrows) {
            ARRAY_PUSH(points, arrow->from);
            ARRAY_PUSH(points, arrow->to);
        }
        if (drawing->inset.cross)
            ARRAY_PUSH(points, *drawing->inset.cross);
    }
    NavBox box = points.count ? nav_box_around(points.items, (uint32_t)points.count)
                              : drawings[ARM_BASE].own->mesh->bounds;
    ARRAY_FREE(points);
    return nav_box_grown(box, SURROUNDINGS);
}

// A label stays in view when its area's centre is not.
static void add_labels(Drawing *drawing, NavBox focus)
{
    const CloseUpSide *own = drawing->own;
    ARRAY_EACH(const uint32_t, index, drawing->labelled) {
        const NavArea *area = &own->mesh->areas[*index];
        NavVec at = nav_between(nav_box_closest(&focus, area->bounds.min),
                                nav_box_closest(&focus, area->bounds.max), 0.5f);
        at.y += own->mesh->kind->has_surface ? 0 : LABEL_RISE;
        ARRAY_PUSH(drawing->inset.labels,
                   (MapLabel){at, own->origins ? own->origins[*index].id : area->id});
    }
}

static void add_caption(Figure *figure, const char *caption, double top)
{
    Slice rest = slice_of(caption);
    for (int line = 1; line <= CAPTION_LINES && rest.length; line++) {
        size_t length = rest.length < CAPTION_LETTERS ? rest.length : CAPTION_LETTERS;
        while (length < rest.length && length > 1 && rest.start[length] != ' ')
            length--;
        bool cut_short = line == CAPTION_LINES && length < rest.length;
        char *words = mem_format("%.*s%s", (int)length, rest.start, cut_short ? " ..." : "");
        figure_write(figure, MARGIN, top + line * LINE, TEXT_LEFT, ",10", words);
        free(words);
        rest = slice_trim((Slice){rest.start + length, rest.length - length});
    }
}

// Along the axis on which the edit is longer.
static void add_side_view(Figure *figure, Drawing *drawings, Panel panel)
{
    MapInset both = {drawings[ARM_CHANGE].inset.picture, .cross = drawings[ARM_BASE].inset.cross};
    Outlines outlines = {0};
    for (const Drawing *drawing = drawings; drawing < drawings + ARM_COUNT; drawing++) {
        ARRAY_EACH(const MapTrail, line, drawing->outlines)
            ARRAY_PUSH(outlines, *line);
        ARRAY_EACH(const MapArrow, arrow, drawing->inset.arrows)
            if (strcmp(arrow->colour, drawing->colour) == 0)
                ARRAY_PUSH(both.arrows, *arrow);
    }
    both.picture.trails = outlines.items;
    both.picture.trail_count = outlines.count;
    NavVec size = nav_sub(both.picture.focus->max, both.picture.focus->min);
    bool along_y = size.y > size.x;
    map_inset_add(figure, &both, along_y ? ALONG_Y : ALONG_X, panel);
    char *caption =
        mem_format("both from the side, along %s", frame_axis_name(&both.picture.frame, along_y));
    figure_write(figure, panel.left, panel.top - LINE / 2.0, TEXT_LEFT, ",8", caption);
    free(caption);
    ARRAY_FREE(outlines);
    ARRAY_FREE(both.arrows);
}

void close_up_add(Figure *figure, const CloseUp *close_up, double top)
{
    static const char *const titles[ARM_COUNT] = {
        "before, from above: orange is removed or changed", "after: blue is added or changed"};
    Drawing drawings[ARM_COUNT];
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        drawings[arm] =
            (Drawing){&close_up->sides[arm], &close_up->sides[!arm], .colour = COLOURS[arm]};
        draw_side(&drawings[arm]);
    }
    drawings[ARM_BASE].inset.cross = close_up->trouble;
    NavBox focus = focus_of(drawings);
    double column = (figure->width - MARGIN) / 3.0;
    Panel panel = {AXIS_WIDTH, top + CAPTION_HEIGHT, column - AXIS_WIDTH,
                   CLOSE_UP_HEIGHT - CAPTION_HEIGHT - AXIS_HEIGHT};
    for (Arm arm = 0; arm < ARM_COUNT; arm++, panel.left += column) {
        Drawing *drawing = &drawings[arm];
        add_labels(drawing, focus);
        drawing->inset.picture = (MapPicture){.frame = close_up->frame,
                                              .mesh = drawing->own->mesh,
                                              .world = close_up->world,
                                              .trails = drawing->outlines.items,
                                              .trail_count = drawing->outlines.count,
                                              .focus = &focus,
                                              .faint_mesh = true};
        map_inset_add(figure, &drawing->inset, FROM_ABOVE, panel);
        figure_write(figure, panel.left, panel.top - LINE / 2.0, TEXT_LEFT, ",8", titles[arm]);
        // Edits name sides by Source's compass, but pictures have +y up, as map editors do.
        if (arm == ARM_CHANGE && drawing->own->mesh->kind->has_sides)
            figure_write(figure, panel.left + panel.width, panel.top - LINE / 2.0, TEXT_RIGHT, ",8",
                         "north (-y) is down");
    }
    add_side_view(figure, drawings, panel);
    add_caption(figure, close_up->caption, top);
    for (Drawing *drawing = drawings; drawing < drawings + ARM_COUNT; drawing++) {
        ARRAY_FREE(drawing->areas);
        ARRAY_FREE(drawing->labelled);
        ARRAY_FREE(drawing->inset.arrows);
        ARRAY_FREE(drawing->inset.labels);
        outlines_free(&drawing->outlines);
    }
}

static void name_area(const EditedMesh *edited, uint32_t id, CloseUpSide *sides)
{
    indices_add_once(&sides[ARM_BASE].areas, nav_mesh_find_area(sides[ARM_BASE].mesh, id));
    for (uint32_t i = 0; i < edited->file.mesh->area_count; i++)
        if (edited->areas[i].id == id)
            indices_add_once(&sides[ARM_CHANGE].areas, i);
}

static void name_ladder(const EditedMesh *edited, uint32_t id, CloseUpSide *sides)
{
    const NavMesh *before = sides[ARM_BASE].mesh, *after = sides[ARM_CHANGE].mesh;
    for (uint32_t i = before->ladder_count; i--;)
        if (before->ladders[i].id == id)
            sides[ARM_BASE].ladder = &before->ladders[i];
    for (uint32_t i = 0; i < after->ladder_count; i++)
        if (&before->ladders[edited->ladders[i]] == sides[ARM_BASE].ladder)
            sides[ARM_CHANGE].ladder = &after->ladders[i];
}

static void name_parts(const EditedMesh *edited, const Edit *edits, size_t index,
                       CloseUpSide *sides)
{
    const Edit *edit = &edits[index];
    if (edit->kind == EDIT_LADDER || edit->kind == EDIT_DELETE_LADDER)
        name_ladder(edited, edit->id, sides);
    else
        name_area(edited, edit->id, sides);
    if (edit->kind == EDIT_CUT || edit->kind == EDIT_LINK)
        name_area(edited, edit->other, sides);
    name_area(edited, edited->outcomes[index].new_id, sides);
}

Figure edits_close_up(const EditedMesh *edited, const Edit *edits, EditsShown shown)
{
    Counterparts twins[ARM_COUNT];
    counterparts_find(edited->original->mesh, edited->file.mesh, &twins[ARM_BASE],
                      &twins[ARM_CHANGE]);
    CloseUp close_up = {.frame = edited->file.frame,
                        shown.world,
                        {{edited->original->mesh, .twins = &twins[ARM_BASE]},
                         {edited->file.mesh, &twins[ARM_CHANGE], .origins = edited->areas}},
                        shown.trouble};
    Text caption = {0};
    text_add(&caption, shown.title);
    for (size_t i = shown.first; i < shown.first + shown.count; i++) {
        text_add(&caption, i == shown.first ? ": " : "; ");
        edit_write(&edits[i], &caption);
        name_parts(edited, edits, i, close_up.sides);
    }
    close_up.caption = caption.bytes;
    Figure figure = {CLOSE_UP_WIDTH, .height = CLOSE_UP_HEIGHT};
    close_up_add(&figure, &close_up, 0);
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_FREE(close_up.sides[arm].areas);
        counterparts_free(&twins[arm]);
    }
    text_free(&caption);
    return figure;
}
