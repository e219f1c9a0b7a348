#include "study/check/check_list.h"

static const CheckFilter EVERYTHING;

static bool belong_together(const NavFinding *first, const NavFinding *finding)
{
    float distance = nav_distance(first->position, finding->position);
    if (first->severity == NAV_NOTE || finding->severity == NAV_NOTE)
        return first->severity == finding->severity && first->check == finding->check;
    // A long wall stops bots all along it.
    bool adjoins = first->stops_bots && first->ladder == NAV_NONE &&
                   nav_boxes_overlap(nav_box_grown(first->extent, 1), finding->extent);
    return distance == 0 ||
           (first->check == finding->check && first->severity == finding->severity &&
            first->check->group_radius > 0 && (adjoins || distance < first->check->group_radius));
}

static void add_to_group(CheckList *list, const NavFinding *finding)
{
    size_t i = check_filter_has_kinds(list->filter) ? list->groups.count : 0;
    while (i < list->groups.count && !belong_together(list->groups.items[i].items[0], finding))
        i++;
    if (i == list->groups.count)
        ARRAY_PUSH(list->groups, (FindingGroup){0});
    ARRAY_PUSH(list->groups.items[i], finding);
}

CheckList check_list(const CheckResult *checked, const CheckFilter *filter)
{
    filter = filter ? filter : &EVERYTHING;
    CheckList list = {checked, .filter = filter};
    for (uint32_t i = 0; i < checked->findings.count; i++) {
        const NavFinding *finding = &checked->findings.items[i];
        if (!check_filter_takes(filter, finding, checked->subject.mesh))
            continue;
        ARRAY_PUSH(list.findings, finding);
        list.by_severity[finding->severity]++;
        add_to_group(&list, finding);
    }
    return list;
}

void check_list_free(CheckList *list)
{
    ARRAY_EACH(FindingGroup, group, list->groups)
        ARRAY_FREE(*group);
    ARRAY_FREE(list->groups);
    ARRAY_FREE(list->findings);
}

size_t check_list_count(const CheckList *list, const NavCheck *check)
{
    size_t count = 0;
    ARRAY_EACH(const NavFinding *const, finding, list->findings)
        count += (*finding)->check == check;
    return count;
}

size_t check_list_count_severity(const CheckList *list, NavSeverity severity)
{
    return list->by_severity[severity];
}

size_t check_list_count_both(const CheckList *list, const char *kind, const char *other_kind)
{
    enum { HAS_KIND = 1, HAS_OTHER = 2 };
    uint32_t area_count = list->checked->subject.mesh->area_count;
    uint8_t *marks = mem_zeroed(area_count, sizeof *marks);
    ARRAY_EACH(const NavFinding *const, it, list->findings) {
        const NavFinding *finding = *it;
        if (finding->area_count && strcmp(finding->check->kind, kind) == 0)
            marks[finding->areas[0]] |= HAS_KIND;
        if (finding->area_count && strcmp(finding->check->kind, other_kind) == 0)
            marks[finding->areas[0]] |= HAS_OTHER;
    }
    size_t count = 0;
    for (uint32_t i = 0; i < area_count; i++)
        count += marks[i] == (HAS_KIND | HAS_OTHER);
    free(marks);
    return count;
}

bool check_list_covers(const CheckList *list, const NavCheck *check)
{
    return nav_check_applies(check, &list->checked->subject) &&
           check_filter_takes_check(list->filter, check);
}

const char *const CHECK_GATE_FUNCTIONS[] = {"errors", "warnings", "count()", NULL};

static bool count_kind(const Gate *gate, const CheckList *list, size_t *count, Error *error)
{
    const NavCheck *check = check_named(gate->argument, gate->origin, error);
    if (!check)
        return false;
    *count = check_list_count(list, check);
    if (check_list_covers(list, check))
        return true;
    const char *hint = "drop the gate: this kind of mesh cannot have that fault";
    if (!check_filter_takes_check(list->filter, check))
        hint = "add it to --kind";
    else if (check->of_ladders && list->checked->subject.omits_ladders)
        hint = "drop the gate: this format stores no ladders";
    else if (check->needs_world && !list->checked->subject.world)
        hint = "give the map with --world FILE or --maps DIR";
    return FAIL(error, "%s: %s was not looked for, so this gate could never fail" HINT "%s",
                gate->origin, check->kind, hint);
}

bool check_gates_judge(Gates *gates, const CheckList *list, Error *error)
{
    ARRAY_EACH(Gate, gate, *gates) {
        size_t count = check_list_count_severity(
            list, strcmp(gate->function, "errors") == 0 ? NAV_ERROR : NAV_WARNING);
        if (gate->argument && !count_kind(gate, list, &count, error))
            return false;
        gate_judge(gate, (double)count, (double)count, (double)count);
    }
    return true;
}

void check_list_warnings(const CheckList *list, Warnings *warnings)
{
    const NavSubject *subject = &list->checked->subject;
    const CheckFilter *filter = list->filter;

    ARRAY_EACH(const NavCheck *const, check, filter->checks) {
        if (!nav_check_applies(*check, subject))
            warn(warnings, "not_checked", "%s was not looked for: %s.", (*check)->kind,
                 (*check)->needs_world && !subject->world ? "it needs --world"
                                                          : "it is for another kind of mesh");
    }
    if (filter->ladders && subject->omits_ladders)
        warn(warnings, "not_checked", "No ladder was looked at: this format stores none.");
    if (filter->radius > 0 &&
        nav_mesh_nearest_area(subject->mesh, filter->near, filter->radius).index == NAV_NONE)
        warn(warnings, "off_mesh",
             "No part of the mesh is that near the place given. Check the coordinates, or see "
             "`snag nav nearest`.");
}
