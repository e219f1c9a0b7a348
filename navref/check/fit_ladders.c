// Whether the body can climb each ladder, and get off it.
#include "navref/check/passage.h"

#include <stdio.h>

static const float RUNGS_RANGE = 32; // u from a ladder's line within which its brush is sought

enum { MOST_LANES = 33 }; // across a ladder

// Map logic may open such a door.
static bool is_scripted(const NavSurvey *survey, uint32_t part)
{
    return part != NAV_NO_PART && survey->world->parts[part].contents & NAV_SCRIPTED;
}

// Where a crouched body that comes straight at the ladder's line takes hold.
static bool find_grip(const NavSurvey *survey, const NavLadder *ladder, NavVec *feet)
{
    NavVec out = nav_along(*feet, ladder->normal, survey->agent->width + RUNGS_RANGE);
    NavTrace trace = nav_world_trace(survey->world, nav_agent_hull(survey->agent, true), out,
                                     nav_along(*feet, ladder->normal, -RUNGS_RANGE), NAV_LADDER);
    *feet = trace.end;
    return trace.fraction < 1 && !trace.start_solid;
}

static NavVec point_at_height(const NavLadder *ladder, float z)
{
    return nav_between(ladder->bottom, ladder->top,
                       (z - ladder->bottom.z) / (ladder->top.z - ladder->bottom.z));
}

// Straight up between two heights. A lane with nothing to hold is not blocked, but a false ladder.
static NavWay climb(const NavSurvey *survey, const NavSpace *space, const NavLadder *ladder,
                    float aside, const float heights[2])
{
    NavVec across = {-ladder->normal.y, ladder->normal.x, 0}, ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = nav_along(point_at_height(ladder, heights[i]), across, aside);
        if (!find_grip(survey, ladder, &ends[i]))
            return (NavWay){.end = NAV_WAY_NO_START};
    }
    return nav_space_sweep(space, ends[0], ends[1]);
}

// A body can jump onto the ladder and step off it, so only the stretch between must be clear.
static bool judge_climb(NavSurvey *survey, const NavSpace *space, uint32_t index)
{
    const NavMesh *mesh = survey->mesh;
    const NavLadder *ladder = &mesh->ladders[index];
    float foot = ladder->bottom.z, exit = ladder->top.z;
    if (ladder->bottom_area != NAV_NONE)
        foot = nav_max(foot, nav_area_surface(mesh, ladder->bottom_area, ladder->bottom).z);
    for (int slot = 0; slot < NAV_TOP_COUNT; slot++)
        if (ladder->top_areas[slot] != NAV_NONE)
            exit = nav_min(exit, nav_area_surface(mesh, ladder->top_areas[slot], ladder->top).z);
    const float heights[] = {foot + space->jump, exit - space->step};
    if (heights[0] >= heights[1])
        return false;
    NavWay middle = climb(survey, space, ladder, 0, heights);
    if (middle.end != NAV_WAY_NONE || is_scripted(survey, middle.part))
        return false;
    int lanes = (int)nav_min(ladder->width / NAV_SPACE_STRIDE + 2, MOST_LANES);
    for (int lane = 0; lane < lanes; lane++) {
        float aside = ladder->width * ((float)lane / (float)(lanes - 1) - 0.5f);
        if (climb(survey, space, ladder, aside, heights).end == NAV_WAY_STRAIGHT)
            return false;
    }
    survey->check = &NAV_CHECK_BLOCKED_LADDER;
    NavSite site = nav_site_of_ladder(survey, index, false);
    site.position = middle.stop;
    site.part = middle.part;
    nav_survey_report(
        survey, NAV_ERROR, site, "ladder %lu is blocked by %.80s, which %.40s cannot climb past.",
        (unsigned long)ladder->id, nav_survey_part(survey, middle.part), survey->agent->name);
    return true;
}

static void judge_exit(NavSurvey *survey, NavSpace space, uint32_t index, uint32_t area,
                       bool at_top)
{
    const NavLadder *ladder = &survey->mesh->ladders[index];
    NavVec end = at_top ? ladder->top : ladder->bottom;
    NavPlace exit = nav_place_inside(space, area, end);
    NavVec climber = nav_along(end, ladder->normal, survey->agent->width / 2);
    climber.z = nav_clamp(exit.point.z, ladder->bottom.z, ladder->top.z);
    space.jump = nav_max(space.jump + (at_top ? end.z - climber.z : 0),
                         exit.point.z - climber.z + space.step);
    NavWayQuery query =
        nav_query_between(&space, (NavPlace){NAV_NONE, climber}, exit, (NavBox){end, end});
    NavPassage passage = nav_try_passage(survey, space, &query);
    if (passage.fit <= NAV_FIT_SHUT || is_scripted(survey, passage.way.part))
        return;
    NavSite site =
        nav_site_of_stop(survey, nav_site_of_ladder(survey, index, at_top), &passage.way);
    site.areas[0] = area;
    NavWords from, to = nav_survey_area(survey, area);
    snprintf(from.text, sizeof from.text, "the %s of ladder %lu", at_top ? "top" : "foot",
             (unsigned long)ladder->id);
    survey->check = &NAV_CHECK_BLOCKED_EXIT;
    if (passage.fit == NAV_FIT_NARROW)
        nav_report_narrow(survey, site, from.text, to.text);
    else
        nav_survey_report(survey, NAV_ERROR, site, "a wall (%.80s) stands between %s and %s.",
                          nav_survey_part(survey, site.part), from.text, to.text);
}

void nav_fit_ladder(NavSurvey *survey, uint32_t index)
{
    const NavLadder *ladder = &survey->mesh->ladders[index];
    NavSpace space = nav_survey_space(survey);
    space.height = space.jumping_height;
    space.solids |= NAV_LOCKED;
    if (judge_climb(survey, &space, index))
        return;
    for (int slot = 0; slot <= NAV_TOP_BEHIND; slot++) {
        bool at_top = slot < NAV_TOP_BEHIND;
        uint32_t area = at_top ? ladder->top_areas[slot] : ladder->bottom_area;
        if (area != NAV_NONE && !survey->explained[area])
            judge_exit(survey, space, index, area, at_top);
    }
}

const NavCheck NAV_CHECK_BLOCKED_EXIT = {
    NAV_FIT_CHECK("blocked_exit", NAV_FOR_RECTANGLES,
                  "Connect that end of the ladder to an area that a climber can step onto."),
    .of_ladders = true, .group_radius = 96};

const NavCheck NAV_CHECK_BLOCKED_LADDER = {
    NAV_FIT_CHECK("blocked_ladder", NAV_FOR_RECTANGLES,
                  "Delete the ladder from the mesh, or clear the way up it in the map."),
    .of_ladders = true};
