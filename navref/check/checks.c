// The table of checks, and the running of it.
#include "navref/check/fit.h"
#include "navref/check/shut.h"

#include <stdlib.h>
#include <string.h>

extern const NavCheck NAV_CHECK_CROWDED_EDGE, NAV_CHECK_TRAP, NAV_CHECK_ISLAND, NAV_CHECK_NO_WAY_IN,
    NAV_CHECK_DEAD_END, NAV_CHECK_MISSING_END, NAV_CHECK_HANGING_FOOT, NAV_CHECK_FACING_AWAY,
    NAV_CHECK_MISSING_AREA, NAV_CHECK_WIDE_GAP, NAV_CHECK_UNPLANNED_LINK, NAV_CHECK_BURIED_GOAL,
    NAV_CHECK_DROP_LEDGE, NAV_CHECK_AREA_IN_SOLID, NAV_CHECK_NO_FLOOR, NAV_CHECK_IN_HURT,
    NAV_CHECK_FLOOR_HOLE, NAV_CHECK_TOO_STEEP, NAV_CHECK_SMALL_MARGIN, NAV_CHECK_MISSING_LADDER,
    NAV_CHECK_FALSE_LADDER, NAV_CHECK_LOOSE_LINK, NAV_CHECK_LINK_OVERFLOW, NAV_CHECK_LONG_WAY_ROUND,
    NAV_CHECK_SPAWN_OFF_MESH, NAV_CHECK_SPAWN_CUT_OFF, NAV_CHECK_IN_SOLID, NAV_CHECK_NO_BOTTOM,
    NAV_CHECK_OVER_VOID, NAV_CHECK_OVER_LAVA, NAV_CHECK_UNWALKABLE;

// They run in this order, and a later one passes over the areas that an earlier one has explained.
// clang-format off
const NavCheck *const NAV_CHECKS[] = {
    &NAV_CHECK_CROWDED_EDGE,
    &NAV_CHECK_TRAP,
    &NAV_CHECK_DEAD_END,
    &NAV_CHECK_ISLAND,
    &NAV_CHECK_NO_WAY_IN,
    &NAV_CHECK_MISSING_END,
    &NAV_CHECK_HANGING_FOOT,
    &NAV_CHECK_FACING_AWAY,
    &NAV_CHECK_MISSING_AREA,
    &NAV_CHECK_LOOSE_LINK,
    &NAV_CHECK_LINK_OVERFLOW,
    &NAV_CHECK_WIDE_GAP,
    &NAV_CHECK_UNPLANNED_LINK,
    &NAV_CHECK_LONG_WAY_ROUND,
    &NAV_CHECK_BURIED_GOAL,
    &NAV_CHECK_DROP_LEDGE,
    &NAV_CHECK_AREA_IN_SOLID,
    &NAV_CHECK_NO_FLOOR,
    &NAV_CHECK_IN_HURT,
    &NAV_CHECK_FLOOR_HOLE,
    &NAV_CHECK_TOO_STEEP,
    &NAV_CHECK_AREA_CUT,
    &NAV_CHECK_THROUGH_WALL,
    &NAV_CHECK_OBSTACLE,
    &NAV_CHECK_LOW_CEILING,
    &NAV_CHECK_TOO_NARROW,
    &NAV_CHECK_TOO_HIGH,
    &NAV_CHECK_BLOCKED_EXIT,
    &NAV_CHECK_BLOCKED_LADDER,
    &NAV_CHECK_SMALL_MARGIN,
    &NAV_CHECK_SHUT_OFF,
    &NAV_CHECK_LOCKED_DOOR,
    &NAV_CHECK_MISSING_LADDER,
    &NAV_CHECK_FALSE_LADDER,
    &NAV_CHECK_IN_SOLID,
    &NAV_CHECK_NO_BOTTOM,
    &NAV_CHECK_OVER_VOID,
    &NAV_CHECK_OVER_LAVA,
    &NAV_CHECK_UNWALKABLE,
    &NAV_CHECK_SPAWN_OFF_MESH,
    &NAV_CHECK_SPAWN_CUT_OFF,
    NULL,
};
// clang-format on

bool nav_check_applies(const NavCheck *check, const NavSubject *subject)
{
    bool has_world = subject->world && !subject->world->approximated;
    return (check->meshes & subject->mesh->kind->bit) && (has_world || !check->needs_world) &&
           !(check->of_ladders && subject->omits_ladders) &&
           (!check->suits || check->suits(subject));
}

// Every tie is broken, since C libraries differ in how they sort equal items.
static int worst_first(const void *first, const void *second)
{
    const NavFinding *a = first, *b = second;
    const float differences[] = {
        (float)a->severity - (float)b->severity,
        (float)a->excused - (float)b->excused,
        b->traffic - a->traffic,
        (float)b->area_count - (float)a->area_count,
        a->position.x - b->position.x,
        a->position.y - b->position.y,
        a->position.z - b->position.z,
    };
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
        if (differences[i] != 0)
            return differences[i] < 0 ? -1 : 1;
    return strcmp(a->text, b->text);
}

void nav_findings_sort(NavFindings *findings)
{
    if (findings->count)
        qsort(findings->items, findings->count, sizeof *findings->items, worst_first);
}

bool nav_check(const NavSubject *subject, NavFindings *findings)
{
    NavSurvey survey = {subject->mesh, subject->world, subject->agent, .subject = subject};
    survey.mesh_rise = nav_measure_mesh_rise(subject);
    survey.explained = calloc((size_t)subject->mesh->area_count + 1, sizeof *survey.explained);
    survey.failed = !survey.explained || !nav_graph_build(&survey.graph, subject) ||
                    !nav_traffic_estimate(&survey.traffic, &survey.graph);
    for (const NavCheck *const *check = NAV_CHECKS; *check && !survey.failed; check++) {
        survey.check = *check;
        if (survey.check->run && nav_check_applies(*check, subject))
            survey.check->run(&survey);
    }
    for (uint32_t i = 0; i < survey.findings.count && !survey.failed; i++)
        nav_survey_weigh(&survey, &survey.findings.items[i]);
    nav_traffic_free(&survey.traffic);
    nav_graph_free(&survey.graph);
    free(survey.explained);
    free(survey.shut);
    *findings = survey.findings;
    if (survey.failed)
        nav_findings_free(findings);
    nav_findings_sort(findings);
    return !survey.failed;
}

void nav_findings_free(NavFindings *findings)
{
    for (uint32_t i = 0; i < findings->count; i++)
        free(findings->items[i].areas);
    free(findings->items);
    *findings = (NavFindings){0};
}
