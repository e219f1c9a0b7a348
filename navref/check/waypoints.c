// Waypoints held against the world, by the tests of Quake's engine. Generators sample the player's
// hull, whose floor reaches 16 u past every ledge, and know nothing of doors and movers; so those
// are left out here too, and only soften a finding.
#include "navref/argus/argus.h"
#include "navref/argus/crossing.h"
#include "navref/check/survey.h"

static const float VOID_DEPTH = 96;       // u
static const float FARTHEST_FLOOR = 8192; // u below
static const float ABOVE_FLOOR = 2;       // u at which liquid is looked for

static NavVec seat_of(const NavSurvey *survey, uint32_t node)
{
    return nav_raised(survey->mesh->areas[node].center, NAV_TRACE_GAP);
}

static NavVec waist_of(const NavSurvey *survey, uint32_t node)
{
    return nav_raised(survey->mesh->areas[node].center, NAV_QUAKE_ORIGIN_HEIGHT);
}

static NavTrace floor_under(const NavSurvey *survey, const NavQuakeSpace *space, uint32_t node)
{
    NavVec waist = waist_of(survey, node);
    return nav_quake_ray(space, waist, nav_raised(waist, -FARTHEST_FLOOR));
}

static float gap_to(const NavSurvey *survey, uint32_t node, NavTrace floor)
{
    return survey->mesh->areas[node].center.z - floor.end.z + NAV_TRACE_GAP;
}

// Adds to a finding the door or mover that holds the node up as the map starts, if any does.
static void report_node(NavSurvey *survey, NavSeverity severity, uint32_t node, const char *fault,
                        const char *measure)
{
    NavQuakeSpace all = nav_quake_space(survey->world);
    NavTrace floor = floor_under(survey, &all, node);
    bool held = floor.contents & (NAV_DOOR | NAV_MOVER | NAV_FIXTURE) &&
                nav_quake_has_bottom(&all, seat_of(survey, node));
    nav_survey_report(survey, held ? NAV_NOTE : severity, nav_site_of_area(survey, node),
                      "%s %s%s%s%.80s.", nav_survey_area(survey, node).text, fault, measure,
                      held ? ", but for " : "", held ? nav_survey_part(survey, floor.part) : "");
}

static void find_buried(NavSurvey *survey)
{
    NavQuakeSpace bare = nav_quake_bare_space(survey->world);
    for (uint32_t node = 0; node < survey->mesh->area_count; node++) {
        NavVec seat = seat_of(survey, node);
        const char *fault =
            !nav_quake_fit(&bare, &seat) ? "has no room for a body"
            : nav_quake_world_contents(survey->world, waist_of(survey, node)) & NAV_SOLID
                ? "is inside a wall, where the map's collision leaves a hole"
                : NULL;
        if (fault)
            nav_survey_report(survey, NAV_ERROR, nav_site_of_area(survey, node), "%s %s.",
                              nav_survey_area(survey, node).text, fault);
    }
}

static void find_bottomless(NavSurvey *survey)
{
    NavQuakeSpace bare = nav_quake_bare_space(survey->world);
    for (uint32_t node = 0; node < survey->mesh->area_count; node++)
        if (!nav_quake_has_bottom(&bare, seat_of(survey, node)))
            report_node(survey, NAV_WARNING, node,
                        "fails the engine's bottom check, so a bot cannot step onto it", "");
}

static void find_over_void(NavSurvey *survey)
{
    NavQuakeSpace bare = nav_quake_bare_space(survey->world);
    for (uint32_t node = 0; node < survey->mesh->area_count; node++) {
        NavTrace floor = floor_under(survey, &bare, node);
        float gap = gap_to(survey, node, floor);
        if (!floor.start_solid && gap > VOID_DEPTH + NAV_TRACE_GAP)
            report_node(survey, NAV_ERROR, node, "hangs over a drop of ",
                        nav_survey_length(survey, gap).text);
    }
}

static void find_over_lava(NavSurvey *survey)
{
    NavQuakeSpace bare = nav_quake_bare_space(survey->world);
    for (uint32_t node = 0; node < survey->mesh->area_count; node++) {
        NavTrace floor = floor_under(survey, &bare, node);
        uint32_t liquid =
            nav_quake_world_contents(survey->world, nav_raised(floor.end, ABOVE_FLOOR));
        if (!floor.start_solid && liquid & (NAV_LAVA | NAV_SLIME))
            report_node(survey, NAV_WARNING, node, "has no dry floor under its middle, only ",
                        liquid & NAV_LAVA ? "lava" : "slime");
    }
}

// A door may be a wall or a bridge, so either way will do.
static NavCrossing try_link(const NavSurvey *survey, const NavLink *link, NavGait gait,
                            bool eases_off)
{
    const NavQuakeSpace spaces[] = {nav_quake_space(survey->world),
                                    nav_quake_bare_space(survey->world)};
    NavCrossing crossing = {NAV_CROSSING_BLOCKED, link->start};
    for (size_t i = 0; i < sizeof spaces / sizeof *spaces && crossing.end != NAV_CROSSED; i++) {
        NavVec from = seat_of(survey, link->from);
        if (nav_quake_fit(&spaces[i], &from))
            crossing =
                nav_quake_cross(&spaces[i], from, link->end,
                                (NavCrossingRules){gait, true, NAV_ARGUS_ARRIVAL, eases_off});
    }
    return crossing;
}

static void find_unwalkable(NavSurvey *survey)
{
    static const char *const ENDS[] = {
        [NAV_CROSSING_BLOCKED] = "is stopped by a wall or a ledge",
        [NAV_CROSSING_MISSED] = "ends up on another level",
        [NAV_CROSSING_FELL] = "falls into a pit",
        [NAV_CROSSING_HURT] = "ends up in lava or another hazard",
        [NAV_CROSSING_TAKEN] = "is carried off by a teleporter or a push",
    };
    for (uint32_t i = 0; i < survey->mesh->link_count; i++) {
        const NavLink *link = &survey->mesh->links[i];
        bool jumps = link->kind == NAV_LINK_JUMP || link->kind == NAV_LINK_DOOR_JUMP;
        bool walks = link->kind == NAV_LINK_WALK || link->kind == NAV_LINK_DROP ||
                     link->kind == NAV_LINK_DOOR;
        if (link->to == NAV_NONE || !(jumps || walks))
            continue;
        NavCrossing crossing = try_link(survey, link, NAV_GAIT_DROP, false);
        bool may_jump = jumps || link->end.z - link->start.z > NAV_QUAKE_STEP;
        if (crossing.end == NAV_CROSSED ||
            try_link(survey, link, NAV_GAIT_DROP, true).end == NAV_CROSSED ||
            (may_jump && try_link(survey, link, NAV_GAIT_JUMP, false).end == NAV_CROSSED))
            continue;
        NavSite site = nav_site_of_link(survey, i);
        bool stops = crossing.end == NAV_CROSSING_BLOCKED;
        if (stops) {
            site.position = crossing.position;
            site.extent = (NavBox){site.position, site.position};
        }
        nav_survey_report(survey, NAV_WARNING, site, "a body that heads straight from %s at %s %s.",
                          nav_survey_area(survey, link->from).text,
                          nav_survey_area(survey, link->to).text, ENDS[crossing.end]);
        if (nav_survey_last(survey))
            nav_survey_last(survey)->stops_bots = stops;
    }
}

#define WAYPOINT_CHECK(name, advice, function)                                              \
    {                                                                                       \
        .kind = (name), .hint = (advice), .meshes = NAV_FOR_WAYPOINTS, .needs_world = true, \
        .run = (function)                                                                   \
    }

const NavCheck NAV_CHECK_IN_SOLID = WAYPOINT_CHECK(
    "in_solid", "Delete the node, or check that the graph is for this build of the map.",
    find_buried);
const NavCheck NAV_CHECK_NO_BOTTOM = WAYPOINT_CHECK(
    "no_bottom", "Seat the node at least 16 u in from the ledge, as `snag nav waypoints` does.",
    find_bottomless);
const NavCheck NAV_CHECK_OVER_VOID =
    WAYPOINT_CHECK("over_void", "Move the node back onto the ledge, or delete it.", find_over_void);
const NavCheck NAV_CHECK_OVER_LAVA = WAYPOINT_CHECK(
    "over_lava", "Move the node onto dry floor, unless it stands on a grating.", find_over_lava);

const NavCheck NAV_CHECK_UNWALKABLE = {
    .kind = "unwalkable_link",
    .hint = "Add a node where the way bends, or delete the link.",
    .meshes = NAV_FOR_WAYPOINTS,
    .needs_world = true,
    .group_radius = 64,
    .run = find_unwalkable,
};
