#include "navref/box_tree.h"
#include "report/check/check.h"
#include "report/check/outlines.h"
#include "report/mesh/close_up.h"
#include "report/mesh/diff.h"
#include "study/level/place.h"

enum { MOST_CLOSE_UPS = 60 }; // a PNG may be only so tall

static const float SURROUNDINGS = 128; // u shown around the changes
static const double MARK_WEIGHT = 0.05;

static const char *const COLOURS[] = {
    [CHANGE_LOSS] = COLOUR_BAD, [CHANGE_GAIN] = COLOUR_GOOD, [CHANGE_NEITHER] = COLOUR_PLAIN};

typedef struct {
    Outlines outlines;
    MapMarks marks;
} Drawing;

static void add_revision(Outlines *outlines, const MeshDiff *diff, Arm arm)
{
    const Revision *revision = &diff->revisions[arm];
    const char *colour = arm == ARM_BASE ? COLOUR_BAD : COLOUR_GOOD;
    ARRAY_EACH(const ReachPatch, patch, revision->reach) {
        ARRAY_EACH(const uint32_t, area, patch->areas)
            outlines_add_area(outlines, revision->mesh, *area, colour);
    }
    if (diff->regenerated)
        return;
    ARRAY_EACH(const uint32_t, area, revision->areas)
        outlines_add_area(outlines, revision->mesh, *area, colour);
    ARRAY_EACH(const uint32_t, link, revision->links)
        outlines_add_link(outlines, revision->mesh, *link, colour);
}

// There is at least one mark.
static NavBox focus_of(const Drawing *drawing)
{
    NavBox box = nav_box_around(&drawing->marks.items[0].at, 1);
    ARRAY_EACH(const MapMark, mark, drawing->marks)
        box = nav_box_union(box, nav_box_around(&mark->at, 1));
    ARRAY_EACH(const MapTrail, line, drawing->outlines)
        box = nav_box_union(box, nav_box_around(line->points, (uint32_t)line->count));
    return nav_box_grown(box, SURROUNDINGS);
}

static void add_mark(Drawing *drawing, const Change *change, const MeshFile *mesh)
{
    char *title = mem_string(change->kind), *place = place_text(&mesh->frame, change->position);
    *strchr(title, '_') = ' ';
    size_t number = drawing->marks.count + 1;
    ARRAY_PUSH(drawing->marks, (MapMark){change->position, number, MARK_WEIGHT,
                                         COLOURS[change->effect], title, place});
}

static void add_close_up(Figure *figure, const MeshDiff *diff, const Change *change, size_t number,
                         double top)
{
    const CheckResult *after = diff->revisions[ARM_CHANGE].checked;
    char *caption = mem_format("%zu. %s", number, change->text);
    CloseUp close_up = {caption, after->mesh->frame, .world = after->subject.world};
    bool of_ladder = change->ladders[ARM_BASE] || change->ladders[ARM_CHANGE];
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        const Revision *revision = &diff->revisions[arm];
        CloseUpSide *side = &close_up.sides[arm];
        *side = (CloseUpSide){revision->mesh, &revision->twins, .ladder = change->ladders[arm]};
        for (size_t i = 0; !of_ladder && i < change->ids[arm].count; i++)
            ARRAY_PUSH(side->areas, nav_mesh_find_area(revision->mesh, change->ids[arm].items[i]));
    }
    close_up_add(figure, &close_up, top);
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        ARRAY_FREE(close_up.sides[arm].areas);
    free(caption);
}

Figure diff_figure(const MeshDiff *diff, const Changes *changes, size_t top, Warnings *warnings)
{
    const CheckResult *after = diff->revisions[ARM_CHANGE].checked;
    Drawing drawing = {0};
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        add_revision(&drawing.outlines, diff, arm);
    size_t edits = 0, first_edit = 0; // they come last
    for (size_t i = 0; i < changes->count; i++) {
        if (!change_is_shown(changes, i, top))
            continue;
        add_mark(&drawing, &changes->items[i], after->mesh);
        if (changes->items[i].topic == CHANGE_OF_PARTS && !edits++)
            first_edit = i;
    }
    size_t close_ups = edits < MOST_CLOSE_UPS ? edits : MOST_CLOSE_UPS;
    if (close_ups < edits)
        warn(warnings, "close_ups_left_out",
             "The picture has room for close-ups of %zu of the %zu edits. Compare the meshes in "
             "smaller steps to see the rest.",
             close_ups, edits);
    bool focused = drawing.marks.count && !diff->regenerated;
    NavBox focus = focused ? focus_of(&drawing) : (NavBox){0};
    Text title = {0};
    write_diff_title(&title, diff);
    Figure figure = map_figure(&(MapPicture){
        .title = title.bytes,
        .subtitle = diff->regenerated
                        ? "The new mesh; colour is height. Orange outlines are reach lost, blue "
                          "ones reach gained."
                        : "The new mesh; colour is height. Orange outlines are removed or out of "
                          "reach now, blue ones new or within reach now.",
        .frame = after->mesh->frame,
        .mesh = after->subject.mesh,
        .world = after->subject.world,
        .marks = drawing.marks,
        .trails = drawing.outlines.items,
        .trail_count = drawing.outlines.count,
        .focus = focused ? &focus : NULL,
        .room_below = (int)close_ups * CLOSE_UP_HEIGHT,
    });
    for (size_t i = 0; i < close_ups; i++)
        add_close_up(&figure, diff, &changes->items[first_edit + i],
                     drawing.marks.count - edits + i + 1,
                     figure.height - (double)(close_ups - i) * CLOSE_UP_HEIGHT);
    text_free(&title);
    outlines_free(&drawing.outlines);
    map_marks_free(&drawing.marks);
    return figure;
}
