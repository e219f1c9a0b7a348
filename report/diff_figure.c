#include "report/check.h"
#include "report/diff.h"

static const float SURROUNDINGS = 256; // u shown around the changes
static const float NODE_RADIUS = 12;   // u of the diamond that stands for a waypoint
static const double MARK_WEIGHT = 0.05;

static const char *const COLOURS[] = {
    [CHANGE_LOSS] = COLOUR_BAD, [CHANGE_GAIN] = COLOUR_GOOD, [CHANGE_NEITHER] = COLOUR_PLAIN};

typedef struct {
    ARRAY(MapTrail) trails; // which own their points
    ARRAY(MapMark) marks;
    Strings words;
    NavBox focus;
} Drawing;

static void include(Drawing *drawing, NavVec point)
{
    drawing->focus =
        nav_box_union(drawing->focus, nav_box_grown((NavBox){point, point}, SURROUNDINGS));
}

// The line returns to its first point.
static void add_outline(Drawing *drawing, Arm arm, const NavVec *corners, size_t count)
{
    NavVec *points = mem_zeroed(count + 1, sizeof *points);
    for (size_t i = 0; i <= count; i++)
        include(drawing, points[i] = corners[i < count ? i : 0]);
    ARRAY_PUSH(drawing->trails, (MapTrail){points, count + (count > 2),
                                           arm == ARM_BASE ? COLOUR_BAD : COLOUR_GOOD, false});
}

static void add_areas(Drawing *drawing, const MeshDiff *diff, Arm arm, const Indices *areas)
{
    const NavMesh *mesh = diff->revisions[arm].mesh;
    ARRAY_EACH(const uint32_t, index, *areas) {
        const NavArea *area = &mesh->areas[*index];
        NavVec diamond[] = {
            {NODE_RADIUS, 0, 0}, {0, NODE_RADIUS, 0}, {-NODE_RADIUS, 0, 0}, {0, -NODE_RADIUS, 0}};
        for (size_t i = 0; i < COUNT_OF(diamond); i++)
            diamond[i] = nav_add(diamond[i], area->center);
        if (mesh->waypoints)
            add_outline(drawing, arm, diamond, COUNT_OF(diamond));
        else
            add_outline(drawing, arm, mesh->corners + area->first_corner, area->corner_count);
    }
}

static void add_revision(Drawing *drawing, const MeshDiff *diff, Arm arm)
{
    const Revision *revision = &diff->revisions[arm];
    ARRAY_EACH(const ReachPatch, patch, revision->reach)
        add_areas(drawing, diff, arm, &patch->areas);
    if (diff->regenerated)
        return;
    add_areas(drawing, diff, arm, &revision->areas);
    ARRAY_EACH(const uint32_t, index, revision->links) {
        const NavArea *areas = revision->mesh->areas;
        const NavLink *link = &revision->mesh->links[*index];
        add_outline(drawing, arm, (NavVec[]){areas[link->from].center, areas[link->to].center}, 2);
    }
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
    include(drawing, change->position);
}

Figure diff_figure(const MeshDiff *diff, const Changes *changes, size_t top)
{
    const Checkup *after = diff->revisions[ARM_CHANGE].checkup;
    Drawing drawing = {
        .focus = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        add_revision(&drawing, diff, arm);
    for (size_t i = 0; i < changes->count; i++)
        if (change_is_shown(changes, i, top))
            add_mark(&drawing, &changes->items[i], after->mesh);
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
        .trails = drawing.trails.items,
        .trail_count = drawing.trails.count,
        .focus = changes->count && !diff->regenerated ? &drawing.focus : NULL,
    });
    text_free(&title);
    ARRAY_EACH(MapTrail, trail, drawing.trails)
        free((void *)trail->points);
    ARRAY_FREE(drawing.trails);
    ARRAY_FREE(drawing.marks);
    strings_free(&drawing.words);
    return figure;
}
