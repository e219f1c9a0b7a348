#include "report/check/check.h"
#include "report/check/outlines.h"

#include <float.h>

static const char *const COLOURS[NAV_SEVERITY_COUNT] = {COLOUR_BAD, COLOUR_GOOD, COLOUR_PLAIN};

static MapMark mark_of(const CheckList *list, size_t index, float most_traffic, Strings *words)
{
    const FindingGroup *group = &list->groups.items[index];
    const NavFinding *first = group->items[0];
    char *place = finding_place(first->position, list->checked->mesh);
    char *title = group->count > 1 ? mem_format("%s, 1 of %zu", first->check->kind, group->count)
                                   : mem_string(first->check->kind);
    char *note = mem_format("%s at %s", SEVERITY_NAMES[first->severity], place);
    free(place);
    ARRAY_PUSH(*words, title);
    ARRAY_PUSH(*words, note);
    return (MapMark){first->position,          index + 1, first->traffic / most_traffic,
                     COLOURS[first->severity], title,     note};
}

static void outline_group(Outlines *outlines, const FindingGroup *group, const NavMesh *mesh)
{
    ARRAY_EACH(const NavFinding *const, it, *group) {
        const NavFinding *finding = *it;
        for (uint32_t i = 0; finding->check->fills_areas && i < finding->area_count; i++)
            outlines_add_area(outlines, mesh, finding->areas[i], COLOURS[finding->severity]);
    }
}

Figure check_figure(const CheckList *list, size_t top)
{
    size_t count = top && top < list->groups.count ? top : list->groups.count;
    float most_traffic = FLT_MIN;
    for (size_t i = 0; i < count; i++)
        most_traffic = fmaxf(most_traffic, list->groups.items[i].items[0]->traffic);
    Strings words = {0};
    ARRAY(MapMark) marks = {0};
    Outlines outlines = {0};
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(marks, mark_of(list, i, most_traffic, &words));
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
        .marks = marks.items,
        .mark_count = marks.count,
        .trails = outlines.items,
        .trail_count = outlines.count,
        .focus = filter->radius > 0 ? &focus : NULL,
    });
    text_free(&title);
    outlines_free(&outlines);
    ARRAY_FREE(marks);
    strings_free(&words);
    return figure;
}
