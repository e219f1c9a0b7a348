// Holds every area, link and ladder exit against the space in which the body fits. Each is tried
// with the whole body, and then with less and less of it: what has to go names the fault.
#include "navref/check/fit.h"

#include "navref/box_tree.h"
#include "navref/check/limits.h"
#include "navref/check/shut.h"
#include "navref/mesh/rectangle.h"

#include <stdlib.h>

static const float ROW_SPACING = 16; // u between the lines along which an area is crossed
static const float LEEWAY = 48;      // u beside a link or an area within which a way round counts
static const float LONGEST_PORTAL = 768; // u of a link's edge that are searched
static const float DEEP_INSIDE = 24;     // u beyond the rim of an area

enum { MOST_ROWS = 128 };

typedef enum { PASSES, GOES_ROUND, SHUT, LOW, NARROW, BLOCKED } Fit;

typedef struct {
    Fit fit;
    NavWay way; // of the least body that is stopped
} Passage;

NavSpace nav_survey_space(const NavSurvey *survey)
{
    const NavSubject *subject = survey->subject;
    const NavAgent *agent = survey->agent;
    NavSpace space = {survey->world, survey->mesh, .solids = NAV_WALLS};
    if (subject->eroded.radius > 0) {
        space.width = NAV_SPACE_STRIDE;
        space.height = subject->eroded.height * NAV_BAKED_HEADROOM;
        space.jumping_height = space.height / 2;
        space.step = space.height / 4;
        space.jump = subject->eroded.climb + space.step;
        return space;
    }
    // The search would miss an opening that is less than a stride wider than the body.
    space.width = nav_max(agent->width - NAV_SPACE_STRIDE, NAV_SPACE_STRIDE);
    space.height = agent->height;
    space.jumping_height = agent->crouch_height;
    space.step = nav_clamp(agent->step_height, NAV_SPACE_STRIDE, agent->crouch_height / 2);
    space.jump = nav_subject_nextbot(subject) ? nav_subject_nextbot(subject)->max_jump : space.step;
    return space;
}

static bool is_stopped(NavSurvey *survey, const NavSpace *space, const NavWayQuery *query,
                       NavWay *way)
{
    *way = nav_space_find_way(space, query);
    survey->failed |= way->end == NAV_WAY_NO_MEMORY;
    return way->end == NAV_WAY_NONE || way->end == NAV_WAY_NO_START;
}

static Passage try_passage(NavSurvey *survey, NavSpace space, const NavWayQuery *query)
{
    Passage passage = {.fit = PASSES};
    space.solids |= NAV_SHUT;
    for (Fit next = SHUT; next <= BLOCKED; next++) {
        NavWay way;
        if (!is_stopped(survey, &space, query, &way)) {
            if (!passage.fit && way.end == NAV_WAY_ROUND)
                passage = (Passage){GOES_ROUND, way};
            break;
        }
        passage = (Passage){next, way};
        space.solids &= ~(uint32_t)NAV_SHUT;
        if (next == LOW)
            space.height = space.jumping_height;
        if (next == NARROW)
            space.width = NAV_SPACE_STRIDE;
    }
    // A body that cannot even start is stopped on its way there, which is another passage.
    return passage.way.end == NAV_WAY_NO_START ? (Passage){.fit = PASSES} : passage;
}

static bool is_crouched(const NavMesh *mesh, uint32_t area)
{
    return mesh->kind->has_sides && mesh->areas[area].attributes & NAV_AREA_CROUCH;
}

// A lower opening than this is a gap under a wall.
static bool is_low(const NavSpace *space, const Passage *passage)
{
    float headroom = passage->way.headroom;
    return passage->fit == LOW || (passage->fit == BLOCKED && headroom > 2 * space->step &&
                                   headroom < space->jumping_height);
}

// Bots meet it wherever the part comes near them on that area or link.
static NavSite site_at(const NavSurvey *survey, NavSite site, const NavWay *way)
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
    return site;
}

static void report_low(NavSurvey *survey, const NavSpace *space, uint32_t area, const NavWay *way)
{
    bool crouches = survey->mesh->kind->has_sides && way->headroom >= space->jumping_height;
    survey->check = &NAV_CHECK_LOW_CEILING;
    survey->explained[area] = true;
    nav_survey_report(
        survey, crouches ? NAV_WARNING : NAV_ERROR,
        site_at(survey, nav_site_of_area(survey, area), way),
        "%s has %s of headroom under %.80s%s%.40s%s.", nav_survey_area(survey, area).text,
        nav_survey_length(survey, way->headroom).text, nav_survey_part(survey, way->part),
        crouches ? " and no crouch mark, and " : ", too little for ", survey->agent->name,
        crouches ? " cannot stand there" : "");
}

// Moves an end of a row along it, to where the body first stands.
static bool find_footing(const NavSpace *space, uint32_t area, NavVec *end, NavVec other)
{
    NavVec heading = nav_heading(*end, other);
    float length = nav_distance_across(*end, other);
    float stride = nav_max(ROW_SPACING, length / MOST_ROWS);
    for (int i = 0; (float)i * stride < length; i++) {
        NavStand stand = nav_space_stand(space, area, nav_along(*end, heading, (float)i * stride));
        if (stand.fits) {
            *end = stand.feet;
            return true;
        }
    }
    return false;
}

static Passage try_row(NavSurvey *survey, const NavSpace *space, uint32_t area, NavVec from,
                       NavVec to)
{
    const NavMesh *mesh = survey->mesh;
    if (!nav_area_clip(mesh, area, nav_area_rim(mesh, area) - NAV_TRACE_GAP, &from, &to))
        return (Passage){.fit = PASSES};
    const NavVec ends[] = {from, to};
    if (!find_footing(space, area, &from, to) || !find_footing(space, area, &to, from))
        return (Passage){.fit = PASSES};
    NavBox limits =
        nav_box_union(mesh->areas[area].bounds, nav_box_around((NavVec[]){from, to}, 2));
    limits = nav_box_grown(limits, LEEWAY);
    limits.max.z += mesh->kind->on_height;
    uint32_t over = mesh->kind->has_sides ? NAV_NONE : area;
    Passage passage = try_passage(
        survey, *space, &(NavWayQuery){{NAV_NONE, from}, {NAV_NONE, to}, limits, {over, over}});
    // A solid that covers the end of the row is an obstacle too.
    for (int i = 0; i < 2 && passage.fit == PASSES; i++) {
        NavVec feet = i ? to : from;
        if (nav_distance_across(feet, ends[i]) <= DEEP_INSIDE)
            continue;
        NavWay way = nav_space_walk(space, feet, nav_area_surface(mesh, area, ends[i]));
        if (way.end == NAV_WAY_NONE && way.headroom == 0)
            passage = (Passage){GOES_ROUND, {NAV_WAY_ROUND, way.stop, way.part, 0}};
    }
    return passage;
}

// Crosses it along x and along y, since a thin wall can lie between two rows.
static Passage try_area(NavSurvey *survey, const NavSpace *space, uint32_t area)
{
    const NavBox *bounds = &survey->mesh->areas[area].bounds;
    NavVec size = nav_sub(bounds->max, bounds->min);
    Passage worst = {.fit = PASSES};
    for (int along_x = 0; along_x < 2; along_x++) {
        int rows = (int)nav_min((along_x ? size.y : size.x) / ROW_SPACING, MOST_ROWS) | 1;
        // From the middle outward, so that a fault is shown where most bots would meet it.
        for (int i = 0; i < rows && worst.fit <= GOES_ROUND; i++) {
            float share = 0.5f + (float)(i % 2 ? -(i + 1) : i) / 2 / (float)rows;
            NavVec from = nav_between(bounds->min, bounds->max, share), to = from;
            *(along_x ? &from.x : &from.y) = along_x ? bounds->min.x : bounds->min.y;
            *(along_x ? &to.x : &to.y) = along_x ? bounds->max.x : bounds->max.y;
            Passage passage = try_row(survey, space, area, from, to);
            bool by_wall = passage.fit != GOES_ROUND ||
                           (passage.way.part != NAV_NO_PART &&
                            survey->world->parts[passage.way.part].contents & NAV_WALLS);
            if (passage.fit > worst.fit && by_wall)
                worst = passage;
        }
    }
    return worst;
}

// An obstacle is left to the caller, since it may turn out to block a link.
static void judge_area(NavSurvey *survey, uint32_t area, NavWay *obstacle)
{
    NavSpace space = nav_survey_space(survey);
    space.width = NAV_SPACE_STRIDE;
    if (is_crouched(survey->mesh, area))
        space.height = space.jumping_height;
    NavStand middle = nav_space_stand(&space, area, survey->mesh->areas[area].center);
    Passage passage = try_area(survey, &space, area);
    if (passage.fit == PASSES && !middle.fits && middle.headroom > space.step)
        passage = (Passage){LOW, {NAV_WAY_NONE, middle.feet, middle.part, middle.headroom}};

    NavSite site = site_at(survey, nav_site_of_area(survey, area), &passage.way);
    NavWords name = nav_survey_area(survey, area);
    const char *part = nav_survey_part(survey, passage.way.part);
    if (passage.fit == SHUT) {
        nav_survey_add_shut(survey, (NavShut){passage.way.stop, passage.way.part, area, area});
    } else if (is_low(&space, &passage)) {
        report_low(survey, &space, area, &passage.way);
    } else if (passage.fit == GOES_ROUND) {
        *obstacle = passage.way;
    } else if (passage.fit != PASSES) {
        survey->check = &NAV_CHECK_AREA_CUT;
        survey->explained[area] = true;
        nav_survey_report(survey, NAV_ERROR, site, "%s is cut in two by a wall (%.80s).", name.text,
                          part);
    }
}

static void report_obstacle(NavSurvey *survey, uint32_t area, const NavWay *way)
{
    survey->check = &NAV_CHECK_OBSTACLE;
    survey->explained[area] = true;
    // NextBot feels its way round, and generated areas often cover a corner.
    nav_survey_report(survey, survey->mesh->kind->has_sides ? NAV_NOTE : NAV_WARNING,
                      site_at(survey, nav_site_of_area(survey, area), way),
                      "%s runs through a solid (%.80s), and no path bends round it.",
                      nav_survey_area(survey, area).text, nav_survey_part(survey, way->part));
}

// The first point that is inside the rim and not in a solid, on the way from `edge` to the centre.
static NavPlace place_inside(NavSpace space, uint32_t area, NavVec edge)
{
    const NavMesh *mesh = space.mesh;
    NavVec center = mesh->areas[area].center, end = center;
    edge = nav_area_surface(mesh, area, edge);
    space.width = NAV_SPACE_STRIDE;
    space.height = space.jumping_height;
    if (nav_area_clip(mesh, area, nav_area_rim(mesh, area), &edge, &end))
        find_footing(&space, area, &edge, center);
    else
        edge = center;
    return (NavPlace){area, nav_area_surface(mesh, area, edge)};
}

static NavWayQuery query_between(const NavSpace *space, NavPlace from, NavPlace to, NavBox edge)
{
    NavBox ends = nav_box_around((NavVec[]){from.point, to.point}, 2);
    NavBox limits = nav_box_grown(nav_box_union(ends, edge), LEEWAY);
    limits.max.z += space->jump;
    bool keeps_to_mesh = !space->mesh->kind->has_sides;
    return (NavWayQuery){from, to, limits, {keeps_to_mesh ? from.area : NAV_NONE, to.area}};
}

// Holds the stretch of edge that a link crosses.
static NavBox portal_of(const NavMesh *mesh, const NavLink *link)
{
    const NavBox *near = &mesh->areas[link->from].bounds, *far = &mesh->areas[link->to].bounds;
    NavBox most = nav_box_grown((NavBox){link->start, link->start}, LONGEST_PORTAL / 2);
    return (NavBox){nav_box_closest(&most, nav_box_closest(near, far->min)),
                    nav_box_closest(&most, nav_box_closest(near, far->max))};
}

static bool was_judged_reversed(const NavSurvey *survey, const NavLink *link, const bool *faulty)
{
    const NavArea *to = &survey->mesh->areas[link->to];
    for (uint32_t i = to->first_link; i < to->first_link + to->link_count; i++)
        if (faulty[i] && survey->mesh->links[i].to == link->from)
            return true;
    return false;
}

// Whether it reported a fault.
static bool judge_link(NavSurvey *survey, uint32_t index)
{
    const NavMesh *mesh = survey->mesh;
    const NavLink *link = &mesh->links[index];
    NavSpace space = nav_survey_space(survey);
    // Bots duck whenever they are in the air.
    if (link->kind != NAV_LINK_WALK || is_crouched(mesh, link->from) || is_crouched(mesh, link->to))
        space.height = space.jumping_height;
    NavPlace from = place_inside(space, link->from, link->start);
    NavPlace to = place_inside(space, link->to, link->end);
    space.jump = nav_max(space.jump, link->end.z - link->start.z + space.step);
    NavWayQuery query = query_between(&space, from, to, portal_of(mesh, link));
    Passage passage = try_passage(survey, space, &query);
    if (passage.fit == SHUT)
        nav_survey_add_shut(survey,
                            (NavShut){passage.way.stop, passage.way.part, link->from, link->to});
    if (passage.fit <= SHUT)
        return false;
    if (is_low(&space, &passage)) {
        NavVec under = nav_along(passage.way.stop, nav_heading(from.point, to.point), space.width);
        bool in_first = nav_area_gap(mesh, link->from, under, 0) < 0;
        report_low(survey, &space, in_first ? link->from : link->to, &passage.way);
        return true;
    }
    survey->check = passage.fit == BLOCKED ? &NAV_CHECK_THROUGH_WALL : &NAV_CHECK_TOO_NARROW;
    NavSite site = site_at(survey, nav_site_of_link(survey, index), &passage.way);
    NavWords first = nav_survey_area(survey, link->from),
             second = nav_survey_area(survey, link->to);
    const char *part = nav_survey_part(survey, passage.way.part);
    if (passage.fit == BLOCKED)
        nav_survey_report(survey, NAV_ERROR, site, "the link from %s to %s passes through %.80s.",
                          first.text, second.text, part);
    else
        nav_survey_report(survey, NAV_WARNING, site,
                          "the way from %s to %s, beside %.80s, is narrower than %.40s's %s.",
                          first.text, second.text, part, survey->agent->name,
                          nav_survey_length(survey, survey->agent->width).text);
    return true;
}

static void judge_exit(NavSurvey *survey, uint32_t index, uint32_t area, bool at_top)
{
    const NavLadder *ladder = &survey->mesh->ladders[index];
    NavSpace space = nav_survey_space(survey);
    space.width = NAV_SPACE_STRIDE;
    space.height = space.jumping_height;
    NavVec end = at_top ? ladder->top : ladder->bottom;
    NavPlace exit = place_inside(space, area, end);
    NavVec climber = nav_along(end, ladder->normal, survey->agent->width / 2);
    climber.z = nav_clamp(exit.point.z, ladder->bottom.z, ladder->top.z);
    space.jump = nav_max(space.jump + (at_top ? end.z - climber.z : 0),
                         exit.point.z - climber.z + space.step);
    NavWayQuery query =
        query_between(&space, (NavPlace){NAV_NONE, climber}, exit, (NavBox){end, end});
    Passage passage = try_passage(survey, space, &query);
    if (passage.fit <= SHUT)
        return;
    NavSite site = site_at(survey, nav_site_of_ladder(survey, index, at_top), &passage.way);
    site.areas[0] = area;
    survey->check = &NAV_CHECK_BLOCKED_EXIT;
    nav_survey_report(survey, NAV_ERROR, site,
                      "a wall (%.80s) stands between the %s of ladder %lu and %s.",
                      nav_survey_part(survey, passage.way.part), at_top ? "top" : "foot",
                      (unsigned long)ladder->id, nav_survey_area(survey, area).text);
}

static void judge_links(NavSurvey *survey, NavWay *obstacles)
{
    const NavMesh *mesh = survey->mesh;
    bool *faulty = calloc((size_t)mesh->link_count + 1, sizeof *faulty);
    survey->failed |= !faulty;
    for (uint32_t i = 0; faulty && i < mesh->link_count && !survey->failed; i++) {
        const NavLink *link = &mesh->links[i];
        // In other meshes, any link but a walk is one that the game has its own way to cross.
        bool on_foot = mesh->kind->has_sides || link->kind == NAV_LINK_WALK;
        faulty[i] = on_foot && nav_subject_plans(survey->subject, link) &&
                    !survey->explained[link->from] && !survey->explained[link->to] &&
                    !was_judged_reversed(survey, link, faulty) && judge_link(survey, i);
        if (faulty[i])
            obstacles[link->from].end = obstacles[link->to].end = NAV_WAY_NONE;
    }
    free(faulty);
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
            judge_area(survey, i, &obstacles[i]);
    judge_links(survey, obstacles);
    for (uint32_t i = 0; i < mesh->ladder_count; i++) {
        for (int slot = 0; slot <= NAV_TOP_BEHIND; slot++) {
            bool at_top = slot < NAV_TOP_BEHIND;
            const NavLadder *ladder = &mesh->ladders[i];
            uint32_t area = at_top ? ladder->top_areas[slot] : ladder->bottom_area;
            if (area != NAV_NONE && !survey->explained[area])
                judge_exit(survey, i, area, at_top);
        }
    }
    for (uint32_t i = 0; i < mesh->area_count; i++)
        if (obstacles[i].end == NAV_WAY_ROUND && !survey->explained[i])
            report_obstacle(survey, i, &obstacles[i]);
    free(obstacles);
}

#define FIT_CHECK(name, shapes, advice) \
    .kind = (name), .hint = (advice), .meshes = (shapes), .needs_world = true, .stops_bots = true

const NavCheck NAV_CHECK_AREA_CUT = {
    FIT_CHECK("area_cut", NAV_FOR_SURFACES,
              "Split the area at the wall. If the wall is new, generate the mesh again."),
    .group_radius = 192, .run = find_misfits};

const NavCheck NAV_CHECK_THROUGH_WALL = {
    FIT_CHECK("through_wall", NAV_FOR_SURFACES,
              "Delete the link, or split the areas so that they meet only at the opening."),
    .group_radius = 192};

const NavCheck NAV_CHECK_OBSTACLE = {
    FIT_CHECK("obstacle", NAV_FOR_SURFACES,
              "Cut a hole in the mesh for it. If it is new, generate the mesh again."),
    .group_radius = 192};

const NavCheck NAV_CHECK_LOW_CEILING = {
    FIT_CHECK("low_ceiling", NAV_FOR_SURFACES,
              "Mark the area for crouching if a crouched body fits; otherwise delete it."),
    .group_radius = 192};

const NavCheck NAV_CHECK_TOO_NARROW = {
    FIT_CHECK("too_narrow", NAV_FOR_RECTANGLES, "Delete the link, or widen the gap in the map."),
    .group_radius = 192};

const NavCheck NAV_CHECK_BLOCKED_EXIT = {
    FIT_CHECK("blocked_exit", NAV_FOR_RECTANGLES,
              "Connect that end of the ladder to an area that a climber can step onto."),
    .of_ladders = true, .group_radius = 96};
