#include "report/check/check.h"
#include "report/check/outlines.h"
#include "report/render/numbers.h"
#include "study/level/place.h"

#include <float.h>

const char *const SEVERITY_COLOURS[] = {COLOUR_BAD, COLOUR_GOOD, COLOUR_PLAIN};

static MapMark mark_of(const CheckList *list, size_t index, float most_traffic)
{
    const FindingGroup *group = &list->groups.items[index];
    const NavFinding *first = group->items[0];
    char *place = place_text(&list->checked->mesh->frame, first->position);
    char *title = group->count > 1 ? mem_format("%s, 1 of %zu", first->check->kind, group->count)
                                   : mem_string(first->check->kind);
    char *note = mem_format("%s at %s", SEVERITY_NAMES[first->severity], place);
    free(place);
    return (MapMark){first->position,
                     index + 1,
                     first->traffic / most_traffic,
                     SEVERITY_COLOURS[first->severity],
                     title,
                     note};
}

static void outline_group(Outlines *outlines, const FindingGroup *group, const NavMesh *mesh)
{
    ARRAY_EACH(const NavFinding *const, it, *group) {
        const NavFinding *finding = *it;
        for (uint32_t i = 0; finding->check->fills_areas && i < finding->area_count; i++)
            outlines_add_area(outlines, mesh, finding->areas[i],
                              SEVERITY_COLOURS[finding->severity]);
    }
}

Figure check_figure(const CheckList *list, size_t top)
{
    size_t count = count_shown(list->groups.count, top);
    float most_traffic = FLT_MIN;
    for (size_t i = 0; i < count; i++)
        most_traffic = fmaxf(most_traffic, list->groups.items[i].items[0]->traffic);
    MapMarks marks = {0};
    Outlines outlines = {0};
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(marks, mark_of(list, i, most_traffic));
        if (list->groups.items[i].items[0]->severity != NAV_NOTE ||
            check_filter_has_kinds(list->filter))
            outline_group(&outlines, &list->groups.items[i], list->checked->subject.mesh);
    }

    const CheckFilter *filter = list->filter;
    const CheckResult *checked = list->checked;
    NavBox focus = nav_box_grown((NavBox){filter->near, filter->near}, filter->radius);
    Text title = {0};
    write_check_summary(&title, list);
    Figure figure = map_figure(&(MapPicture){
        .title = title.bytes,
        .subtitle = "Colour is height, and a mark's size the routes that pass it. Errors are "
                    "orange, warnings blue and notes grey.",
        .frame = checked->mesh->frame,
        .mesh = checked->subject.mesh,
        .world = checked->subject.world,
        .marks = marks,
        .trails = outlines.items,
        .trail_count = outlines.count,
        .focus = filter->radius > 0 ? &focus : NULL,
    });
    text_free(&title);
    outlines_free(&outlines);
    map_marks_free(&marks);
    return figure;
}
