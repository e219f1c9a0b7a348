// Whether the body can cross each area. The links and ladders follow, in the same search.
#include "navref/box_tree.h"
#include "navref/check/passage.h"
#include "navref/check/shut.h"
#include "navref/mesh/rectangle.h"

#include <stdlib.h>

static const float DEEP_INSIDE = 24; // u beyond the rim of an area

enum { MOST_LINKS_PAIRED = 32 };

static NavPassage try_row(NavSurvey *survey, const NavSpace *space, uint32_t area, NavVec from,
                          NavVec to)
{
    const NavMesh *mesh = survey->mesh;
    if (!nav_area_clip(mesh, area, nav_area_rim(mesh, area) - NAV_TRACE_GAP, &from, &to))
        return (NavPassage){.fit = NAV_FIT_PASSES};
    const NavVec ends[] = {from, to};
    if (!nav_find_footing(space, area, &from, to) || !nav_find_footing(space, area, &to, from))
        return (NavPassage){.fit = NAV_FIT_PASSES};
    NavBox limits =
        nav_box_union(mesh->areas[area].bounds, nav_box_around((NavVec[]){from, to}, 2));
    limits = nav_box_grown(limits, NAV_LEEWAY);
    limits.max.z += mesh->kind->on_height;
    uint32_t over = mesh->kind->has_sides ? NAV_NONE : area;
    NavPassage passage = nav_try_passage(
        survey, *space, &(NavWayQuery){{NAV_NONE, from}, {NAV_NONE, to}, limits, {over, over}});
    // A solid that covers the end of the row is an obstacle too.
    for (int i = 0; i < 2 && passage.fit == NAV_FIT_PASSES; i++) {
        NavVec feet = i ? to : from;
        if (nav_distance_across(feet, ends[i]) <= DEEP_INSIDE)
            continue;
        NavWay way = nav_space_walk(space, feet, nav_space_floor(space, area, ends[i]));
        if (way.end == NAV_WAY_NONE && way.headroom == 0)
            passage = (NavPassage){NAV_FIT_GOES_ROUND, {NAV_WAY_ROUND, way.stop, way.part, 0}};
    }
    return passage;
}

// Crosses it along x and along y, since a thin wall can lie between two rows.
static NavPassage try_area(NavSurvey *survey, const NavSpace *space, uint32_t area)
{
    const NavBox *bounds = &survey->mesh->areas[area].bounds;
    NavVec size = nav_sub(bounds->max, bounds->min);
    NavPassage worst = {.fit = NAV_FIT_PASSES};
    for (int along_x = 0; along_x < 2; along_x++) {
        int rows = (int)nav_min((along_x ? size.y : size.x) / NAV_ROW_SPACING, NAV_MOST_ROWS) | 1;
        // From the middle outward, so that a fault is shown where most bots would meet it.
        for (int i = 0; i < rows && worst.fit <= NAV_FIT_GOES_ROUND; i++) {
            float share = 0.5f + (float)(i % 2 ? -(i + 1) : i) / 2 / (float)rows;
            NavVec from = nav_between(bounds->min, bounds->max, share), to = from;
            *(along_x ? &from.x : &from.y) = along_x ? bounds->min.x : bounds->min.y;
            *(along_x ? &to.x : &to.y) = along_x ? bounds->max.x : bounds->max.y;
            NavPassage passage = try_row(survey, space, area, from, to);
            bool by_wall = passage.fit != NAV_FIT_GOES_ROUND ||
                           (passage.way.part != NAV_NO_PART &&
                            survey->world->parts[passage.way.part].contents & NAV_WALLS);
            if (passage.fit > worst.fit && by_wall)
                worst = passage;
        }
    }
    return worst;
}

// The rows have a thin body, for which a slit between two solids is a way round.
static NavPassage try_whole_width(NavSurvey *survey, NavSpace space, uint32_t area, NavPassage thin)
{
    const NavBox *bounds = &survey->mesh->areas[area].bounds;
    NavVec size = nav_sub(bounds->max, bounds->min);
    // A large area is searched in longer strides, and the body gives up as much of its width.
    float side = sqrtf((size.x + 2 * NAV_LEEWAY) * (size.y + 2 * NAV_LEEWAY));
    float extra_stride = NAV_SPACE_STRIDE * nav_max(side / NAV_FINEST_SEARCH - 1, 0);
    space.width = nav_survey_space(survey).width - extra_stride;
    if (thin.fit != NAV_FIT_GOES_ROUND || space.width <= NAV_SPACE_STRIDE)
        return thin;
    NavPassage wide = try_area(survey, &space, area);
    return wide.fit == NAV_FIT_NARROW ? wide : thin;
}

static void fit_area(NavSurvey *survey, uint32_t area, NavWay *obstacle)
{
    NavSpace space = nav_survey_space(survey);
    space.width = NAV_SPACE_STRIDE;
    if (nav_area_is_crouched(survey->mesh, area))
        space.height = space.jumping_height;
    // It is a climb, which the link onto it is judged for.
    if (survey->mesh->kind->has_sides && survey->mesh->areas[area].attributes & NAV_AREA_JUMP)
        return;
    NavStand middle = nav_space_stand(&space, area, survey->mesh->areas[area].center);
    NavPassage passage = try_whole_width(survey, space, area, try_area(survey, &space, area));
    if (passage.fit == NAV_FIT_PASSES && !middle.fits && middle.headroom > space.step)
        passage =
            (NavPassage){NAV_FIT_LOW, {NAV_WAY_NONE, middle.feet, middle.part, middle.headroom}};

    NavSite site = nav_site_of_stop(survey, nav_site_of_area(survey, area), &passage.way);
    NavWords name = nav_survey_area(survey, area);
    const char *part = nav_survey_part(survey, passage.way.part);
    if (passage.fit == NAV_FIT_SHUT) {
        nav_survey_add_shut(survey, (NavShut){passage.way.stop, passage.way.part, area, area});
    } else if (nav_passage_is_low(&space, &passage)) {
        nav_report_low(survey, &space, area, &passage.way);
    } else if (passage.fit == NAV_FIT_GOES_ROUND) {
        *obstacle = passage.way;
    } else if (passage.fit == NAV_FIT_NARROW) {
        survey->check = &NAV_CHECK_TOO_NARROW;
        survey->explained[area] = true;
        nav_report_narrow(survey, site, name.text, NULL);
    } else if (passage.fit != NAV_FIT_PASSES) {
        survey->check = &NAV_CHECK_AREA_CUT;
        survey->explained[area] = true;
        nav_survey_report(survey, NAV_ERROR, site, "%s is cut in two by a wall (%.80s).", name.text,
                          part);
    }
}

// Bots walk straight from one link to the next.
static bool stands_between_links(const NavSurvey *survey, uint32_t area)
{
    NavSpace space = nav_survey_space(survey);
    space.width = NAV_SPACE_STRIDE;
    space.height = space.jumping_height;
    const NavLink *links = &survey->mesh->links[survey->mesh->areas[area].first_link];
    uint32_t count = survey->mesh->areas[area].link_count;
    for (uint32_t i = 0; i < count && i < MOST_LINKS_PAIRED; i++) {
        NavStand from =
            nav_space_stand(&space, area, nav_place_inside(space, area, links[i].start).point);
        for (uint32_t j = 0; from.fits && j < i; j++)
            if (nav_space_walk(&space, from.feet,
                               nav_place_inside(space, area, links[j].start).point)
                    .end == NAV_WAY_NONE)
                return true;
    }
    return false;
}

static void report_obstacle(NavSurvey *survey, uint32_t area, const NavWay *way)
{
    survey->check = &NAV_CHECK_OBSTACLE;
    survey->explained[area] = true;
    bool in_the_way = !survey->mesh->kind->has_sides || stands_between_links(survey, area);
    nav_survey_report(survey, in_the_way ? NAV_WARNING : NAV_NOTE,
                      nav_site_of_stop(survey, nav_site_of_area(survey, area), way),
                      "%s runs through a solid (%.80s), and no path bends round it.",
                      nav_survey_area(survey, area).text, nav_survey_part(survey, way->part));
}

static void find_misfits(NavSurvey *survey)
{
    const NavMesh *mesh = survey->mesh;
    NavWay *obstacles = calloc((size_t)mesh->area_count + 1, sizeof *obstacles);
    survey->failed |= !obstacles;
    if (!obstacles)
        return;
    for (uint32_t i = 0; i < mesh->area_count && !survey->failed; i++)
        if (!survey->explained[i])
            fit_area(survey, i, &obstacles[i]);
    nav_fit_links(survey, obstacles);
    for (uint32_t i = 0; i < mesh->ladder_count; i++)
        nav_fit_ladder(survey, i);
    for (uint32_t i = 0; i < mesh->area_count; i++)
        if (obstacles[i].end == NAV_WAY_ROUND && !survey->explained[i])
            report_obstacle(survey, i, &obstacles[i]);
    free(obstacles);
}

const NavCheck NAV_CHECK_AREA_CUT = {
    NAV_FIT_CHECK(
        "area_cut", NAV_FOR_SURFACES,
        "Split the area at the wall, or generate or bake the mesh again with that wall included."),
    .group_radius = 192, .run = find_misfits};

const NavCheck NAV_CHECK_OBSTACLE = {NAV_FIT_CHECK("obstacle", NAV_FOR_SURFACES,
                                                   "Cut a hole in the mesh for it, or generate or "
                                                   "bake the mesh again with that solid included."),
                                     .group_radius = 192};
