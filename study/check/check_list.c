#include "study/check/check_list.h"

static const CheckFilter EVERYTHING;
static const float ALONG_A_SOLID = 256; // u between the findings that one solid sets off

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

static bool is_along_a_solid(const NavFinding *finding)
{
    return finding->part != NAV_NO_PART && finding->severity != NAV_NOTE &&
           finding->ladder == NAV_NONE;
}

// One solid may cut many areas and links, however long it is.
static bool share_a_solid(const NavFinding *member, const NavFinding *finding)
{
    return member->part == finding->part && is_along_a_solid(member) && is_along_a_solid(finding) &&
           (nav_distance(member->position, finding->position) < ALONG_A_SOLID ||
            nav_boxes_overlap(nav_box_grown(member->extent, 1), finding->extent));
}

static int by_address(const void *first, const void *second)
{
    return COMPARE(*(const NavFinding *const *)first, *(const NavFinding *const *)second);
}

// Takes what belongs with the group's first finding, and what lies along a solid with any.
static void fill_group(FindingGroup *group, const CheckList *list, bool *grouped)
{
    for (size_t i = 0; i < group->count; i++) {
        const NavFinding *member = group->items[i];
        if (i && !is_along_a_solid(member))
            continue;
        for (size_t j = 0; j < list->findings.count; j++) {
            const NavFinding *finding = list->findings.items[j];
            if (!grouped[j] &&
                ((!i && belong_together(member, finding)) || share_a_solid(member, finding))) {
                grouped[j] = true;
                ARRAY_PUSH(*group, finding);
            }
        }
    }
    array_sort(group->items, group->count, sizeof *group->items, by_address); // so worst first
}

static void group_findings(CheckList *list)
{
    bool *grouped = mem_zeroed(list->findings.count, sizeof *grouped);
    for (size_t i = 0; i < list->findings.count; i++) {
        if (grouped[i])
            continue;
        FindingGroup group = {0};
        ARRAY_PUSH(group, list->findings.items[i]);
        grouped[i] = true;
        if (!check_filter_has_kinds(list->filter))
            fill_group(&group, list, grouped);
        ARRAY_PUSH(list->groups, group);
    }
    free(grouped);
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
    }
    group_findings(&list);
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

bool check_list_is_off_mesh(const CheckList *list)
{
    const CheckFilter *filter = list->filter;
    return filter->radius > 0 &&
           nav_mesh_nearest_area(list->checked->subject.mesh, filter->near, filter->radius).index ==
               NAV_NONE;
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
    if (check_list_is_off_mesh(list))
        warn(warnings, "off_mesh",
             "No part of the mesh is that near the place given. Check the coordinates, or see "
             "`snag nav nearest`.");
}
