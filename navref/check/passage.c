#include "navref/check/passage.h"

#include "navref/box_tree.h"
#include "navref/check/shut.h"
#include "navref/mesh/rectangle.h"
#include "navref/mesh/tile_set.h"

#include <stdlib.h>

// Of its agent's height, which a bake rounds to whole cells.
static const float BAKED_HEADROOM = 0.85f;

enum { HALVINGS = 7 }; // of the range in which a headroom is sought
enum { RISE_SAMPLES = 256 };

static int lowest_first(const void *first, const void *second)
{
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

float nav_measure_mesh_rise(const NavSubject *subject)
{
    const NavMesh *mesh = subject->mesh;
    if (!subject->world || subject->eroded.radius == 0)
        return 0;
    float rises[RISE_SAMPLES];
    uint32_t count = 0, stride = mesh->area_count / RISE_SAMPLES + 1;
    for (uint32_t i = 0; i < mesh->area_count; i += stride) {
        NavVec center = mesh->areas[i].center;
        NavTrace down =
            nav_world_trace(subject->world, (NavBox){0}, nav_raised(center, NAV_SPACE_STRIDE),
                            nav_raised(center, -subject->eroded.height), NAV_WALLS);
        if (down.fraction < 1 && !down.start_solid)
            rises[count++] = nav_max(center.z - down.end.z, 0);
    }
    qsort(rises, count, sizeof *rises, lowest_first);
    return count ? rises[count / 2] : 0;
}

NavSpace nav_survey_space(const NavSurvey *survey)
{
    const NavSubject *subject = survey->subject;
    const NavAgent *agent = survey->agent;
    NavSpace space = {survey->world, survey->mesh, .solids = NAV_WALLS};
    if (subject->eroded.radius > 0) {
        space.width = NAV_SPACE_STRIDE;
        space.height = nav_max(subject->eroded.height * BAKED_HEADROOM, NAV_SPACE_STRIDE);
        space.jumping_height = space.height / 2;
        space.step = space.height / 4;
        space.mesh_rise = survey->mesh_rise;
        // Another engine's polygons state no climb, so it is the agent's, with no bake to allow
        // for.
        space.jump = survey->mesh->tiles && survey->mesh->tiles->foreign
                         ? nav_max(agent->step_height, 2 * space.step)
                         : subject->eroded.climb + space.step;
        return space;
    }
    // The search would miss an opening that is less than a stride wider than the body.
    space.width = nav_max(agent->width - NAV_SPACE_STRIDE, NAV_SPACE_STRIDE);
    space.height = agent->height;
    space.jumping_height = agent->crouch_height;
    space.step = nav_clamp(agent->step_height, NAV_SPACE_STRIDE, agent->crouch_height / 2);
    const NavFollower *follower = subject->follower;
    space.jump = follower && follower->highest_jump ? follower->highest_jump(agent) : space.step;
    return space;
}

NavWayQuery nav_query_between(const NavSpace *space, NavPlace from, NavPlace to, NavBox edge)
{
    NavBox ends = nav_box_around((NavVec[]){from.point, to.point}, 2);
    NavBox limits = nav_box_grown(nav_box_union(ends, edge), NAV_LEEWAY);
    limits.max.z += space->jump;
    bool keeps_to_mesh = !space->mesh->kind->has_sides;
    return (NavWayQuery){from, to, limits, {keeps_to_mesh ? from.area : NAV_NONE, to.area}};
}

static bool is_stopped(NavSurvey *survey, const NavSpace *space, const NavWayQuery *query,
                       NavWay *way)
{
    *way = nav_space_find_way(space, query);
    survey->failed |= way->end == NAV_WAY_NO_MEMORY;
    return way->end == NAV_WAY_NONE || way->end == NAV_WAY_NO_START;
}

// Of the best way, which need not be the one on which the standing body was first stopped.
static float most_headroom(NavSurvey *survey, NavSpace space, const NavWayQuery *query)
{
    float fits = space.jumping_height, too_tall = space.height;
    for (int i = 0; i < HALVINGS; i++) {
        NavWay unused;
        space.height = (fits + too_tall) / 2;
        *(is_stopped(survey, &space, query, &unused) ? &too_tall : &fits) = space.height;
    }
    return fits;
}

NavPassage nav_try_passage(NavSurvey *survey, NavSpace whole, const NavWayQuery *query)
{
    NavSpace shut_in = whole, crouched = whole;
    shut_in.solids |= NAV_SHUT;
    crouched.height = whole.jumping_height;
    NavSpace thin = crouched;
    thin.width = NAV_SPACE_STRIDE;
    const struct {
        const NavSpace *body;
        NavPassageFit if_stopped;
    } tries[] = {{&shut_in, NAV_FIT_SHUT},
                 {&whole, NAV_FIT_LOW},
                 {&crouched, NAV_FIT_NARROW},
                 {&thin, NAV_FIT_BLOCKED}};

    NavPassage passage = {.fit = NAV_FIT_PASSES};
    for (size_t i = 0; i < sizeof tries / sizeof *tries; i++) {
        NavWay way;
        if (!is_stopped(survey, tries[i].body, query, &way)) {
            if (!i && way.end == NAV_WAY_ROUND)
                passage = (NavPassage){NAV_FIT_GOES_ROUND, way};
            break;
        }
        passage = (NavPassage){tries[i].if_stopped, way};
    }
    if (passage.fit == NAV_FIT_LOW && passage.way.headroom < whole.jumping_height) {
        passage.way.headroom = most_headroom(survey, whole, query);
        // No ceiling, then: the shorter body only took its steps at other heights.
        if (passage.way.headroom == whole.jumping_height)
            passage.fit = NAV_FIT_PASSES;
    }
    // A body that cannot even start is stopped on its way there, which is another passage.
    return passage.way.end == NAV_WAY_NO_START ? (NavPassage){.fit = NAV_FIT_PASSES} : passage;
}

bool nav_area_is_crouched(const NavMesh *mesh, uint32_t area)
{
    return mesh->kind->has_sides && mesh->areas[area].attributes & NAV_AREA_CROUCH;
}

// A lower opening than this is a gap under a wall.
bool nav_passage_is_low(const NavSpace *space, const NavPassage *passage)
{
    float headroom = passage->way.headroom;
    return passage->fit == NAV_FIT_LOW ||
           (passage->fit == NAV_FIT_BLOCKED && headroom > 2 * space->step &&
            headroom < space->jumping_height);
}

// Bots meet it wherever the part comes near them on that area or link.
NavSite nav_site_of_stop(const NavSurvey *survey, NavSite site, const NavWay *way)
{
    NavBox at = {way->stop, way->stop};
    if (way->part != NAV_NO_PART) {
        const NavBox *part = &survey->world->parts[way->part].bounds;
        at = nav_box_union(
            at, (NavBox){nav_at_height(nav_box_closest(&site.extent, part->min), way->stop.z),
                         nav_at_height(nav_box_closest(&site.extent, part->max), way->stop.z)});
    }
    site.position = way->stop;
    site.extent = at;
    site.part = way->part;
    return site;
}

void nav_report_low(NavSurvey *survey, const NavSpace *space, uint32_t area, const NavWay *way)
{
    bool crouches = survey->mesh->kind->has_sides && way->headroom >= space->jumping_height;
    survey->check = &NAV_CHECK_LOW_CEILING;
    survey->explained[area] = true;
    nav_survey_report(
        survey, crouches ? NAV_WARNING : NAV_ERROR,
        nav_site_of_stop(survey, nav_site_of_area(survey, area), way),
        "%s has %s of headroom under %.80s%s%.40s%s.", nav_survey_area(survey, area).text,
        nav_survey_length(survey, way->headroom).text, nav_survey_part(survey, way->part),
        crouches ? " and no crouch mark, and " : ", too little for ", survey->agent->name,
        crouches ? " cannot stand there" : "");
}

void nav_report_narrow(NavSurvey *survey, NavSite site, const char *from, const char *to)
{
    nav_survey_report(survey, NAV_WARNING, site,
                      "the way %s %s%s%s, beside %.80s, is narrower than %.40s's %s.",
                      to ? "from" : "across", from, to ? " to " : "", to ? to : "",
                      nav_survey_part(survey, site.part), survey->agent->name,
                      nav_survey_length(survey, survey->agent->width).text);
}

bool nav_find_footing(const NavSpace *space, uint32_t area, NavVec *end, NavVec other)
{
    NavVec heading = nav_heading(*end, other);
    float length = nav_distance_across(*end, other);
    float stride = nav_max(NAV_ROW_SPACING, length / NAV_MOST_ROWS);
    for (int i = 0; (float)i * stride < length; i++) {
        NavStand stand = nav_space_stand(space, area, nav_along(*end, heading, (float)i * stride));
        if (stand.fits) {
            *end = stand.feet;
            return true;
        }
    }
    return false;
}

NavPlace nav_place_inside(NavSpace space, uint32_t area, NavVec edge)
{
    const NavMesh *mesh = space.mesh;
    NavVec center = mesh->areas[area].center, end = center;
    edge = nav_space_floor(&space, area, edge);
    space.width = NAV_SPACE_STRIDE;
    space.height = space.jumping_height;
    if (nav_area_clip(mesh, area, nav_area_rim(mesh, area), &edge, &end))
        nav_find_footing(&space, area, &edge, center);
    else
        edge = center;
    return (NavPlace){area, nav_space_floor(&space, area, edge)};
}

const NavCheck NAV_CHECK_LOW_CEILING = {
    NAV_FIT_CHECK("low_ceiling", NAV_FOR_SURFACES,
                  "Mark the area for crouching if a crouched body fits; otherwise delete it."),
    .group_radius = 192};

const NavCheck NAV_CHECK_TOO_NARROW = {
    NAV_FIT_CHECK("too_narrow", NAV_FOR_RECTANGLES,
                  "Take the mesh out of the gap, or widen it in the map."),
    .group_radius = 192};
