#include "navref/box_tree.h"
#include "report/check/check.h"
#include "report/check/outlines.h"
#include "report/mesh/diff.h"

static const float SURROUNDINGS = 128; // u shown around the changes
static const double MARK_WEIGHT = 0.05;

static const char *const COLOURS[] = {
    [CHANGE_LOSS] = COLOUR_BAD, [CHANGE_GAIN] = COLOUR_GOOD, [CHANGE_NEITHER] = COLOUR_PLAIN};

typedef struct {
    Outlines outlines;
    ARRAY(MapMark) marks;
    Strings words;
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
    char *title = mem_string(change->kind), *place = finding_place(change->position, mesh);
    *strchr(title, '_') = ' ';
    ARRAY_PUSH(drawing->words, title);
    ARRAY_PUSH(drawing->words, place);
    size_t number = drawing->marks.count + 1;
    ARRAY_PUSH(drawing->marks, (MapMark){change->position, number, MARK_WEIGHT,
                                         COLOURS[change->effect], title, place});
}

Figure diff_figure(const MeshDiff *diff, const Changes *changes, size_t top)
{
    const CheckResult *after = diff->revisions[ARM_CHANGE].checked;
    Drawing drawing = {0};
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        add_revision(&drawing.outlines, diff, arm);
    for (size_t i = 0; i < changes->count; i++)
        if (change_is_shown(changes, i, top))
            add_mark(&drawing, &changes->items[i], after->mesh);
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
        .marks = drawing.marks.items,
        .mark_count = drawing.marks.count,
        .trails = drawing.outlines.items,
        .trail_count = drawing.outlines.count,
        .focus = focused ? &focus : NULL,
    });
    text_free(&title);
    outlines_free(&drawing.outlines);
    ARRAY_FREE(drawing.marks);
    strings_free(&drawing.words);
    return figure;
}
