// A goal that sees no area is given to the first area that "contains" it, however far below.
#include "navref/check/survey.h"
#include "navref/nextbot/senses.h"

typedef struct {
    const NavSurvey *survey;
    const Senses *senses;
    NavVec goal;
    uint32_t floor; // the busiest that contains it
} Column;

static void consider_floor(void *context, uint32_t area)
{
    Column *column = context;
    const NavSurvey *survey = column->survey;
    float depth = column->goal.z - nav_rectangle_height(survey->mesh, area, column->goal);
    if (depth > column->senses->agent->max_jump && survey->graph.standing[area] & NAV_FROM_CORE &&
        nav_nextbot_area_contains(column->senses, area, column->goal) &&
        (column->floor == NAV_NONE ||
         survey->traffic.areas[area] > survey->traffic.areas[column->floor]))
        column->floor = area;
}

// Bots pick the centres of areas as goals, for cover above all.
static void find_buried_goals(NavSurvey *survey)
{
    const NavMesh *mesh = survey->mesh;
    Senses senses = {&(NavLevel){.mesh = mesh, .world = survey->world},
                     .agent = nav_nextbot_agent(survey->subject->follower, survey->agent)};
    for (uint32_t i = 0; senses.agent && i < mesh->area_count; i++) {
        NavVec goal = mesh->areas[i].center;
        Column column = {survey, &senses, goal, NAV_NONE};
        nav_mesh_visit_areas(mesh, (NavBox){nav_at_height(goal, mesh->bounds.min.z), goal},
                             consider_floor, &column);
        if (column.floor == NAV_NONE ||
            nav_nextbot_nearest_area_in_sight(&senses, goal, NEXTBOT_GOAL_AREA_RANGE) != NAV_NONE)
            continue;
        NavSite site = nav_site_of_area(survey, column.floor);
        site.position = nav_rectangle_closest(mesh, column.floor, goal);
        site.extent = (NavBox){site.position, goal};
        site.areas[1] = i;
        nav_survey_report(survey, NAV_WARNING, site,
                          "the centre of %s is buried, so a bot sent there stands on %s, %s below.",
                          nav_survey_area(survey, i).text,
                          nav_survey_area(survey, column.floor).text,
                          nav_survey_length(survey, goal.z - site.position.z).text);
    }
}

const NavCheck NAV_CHECK_BURIED_GOAL = {
    .kind = "buried_goal",
    .hint = "Split the upper area around what buries its centre, or refuse such paths as the "
            "usable-path fix does.",
    .meshes = NAV_FOR_RECTANGLES,
    .needs_world = true,
    .group_radius = 192,
    .stops_bots = true,
    .run = find_buried_goals,
};
