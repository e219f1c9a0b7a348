// Ladders that the mesh alone shows to be faulty.
#include "navref/check/ladders.h"

#include "navref/mesh/rectangle.h"

static const NavLadder *ladder_at(const NavSurvey *survey, uint32_t index)
{
    return &survey->mesh->ladders[index];
}

static void each_ladder(NavSurvey *survey, void (*judge)(NavSurvey *survey, uint32_t index))
{
    for (uint32_t i = 0; i < survey->mesh->ladder_count; i++)
        judge(survey, i);
}

static bool has_hop_by(const NavHops *hops, uint32_t area, uint32_t ladder)
{
    for (uint32_t i = hops->first[area]; i < hops->first[area + 1]; i++)
        if (hops->hops[i].ladder == ladder)
            return true;
    return false;
}

static bool is_exit(const NavLadder *ladder, bool at_top, uint32_t area)
{
    for (int top = NAV_TOP_AHEAD; at_top && top < NAV_TOP_BEHIND; top++)
        if (ladder->top_areas[top] == area)
            return true;
    return !at_top && ladder->bottom_area == area;
}

// An area this large is somewhere to go, such as a roof, and not a landing.
static bool is_a_place(const NavSurvey *survey, uint32_t area)
{
    static const float LEAST_PLACE = 16; // times the floor that a body covers
    float width = survey->agent->width;
    return nav_area_size(survey->mesh, area) >= LEAST_PLACE * width * width;
}

// Whether a climber steps off at this end, and can then get no further than its exits.
static bool ends_dead(const NavSurvey *survey, uint32_t index, bool at_top)
{
    const NavLadder *ladder = ladder_at(survey, index);
    const NavHops *leaving = &survey->graph.leaving;
    const uint32_t *exits = at_top ? ladder->top_areas : &ladder->bottom_area;
    bool arrives = false;
    for (int slot = 0; slot < (at_top ? NAV_TOP_BEHIND : 1); slot++) {
        uint32_t area = exits[slot];
        if (area == NAV_NONE)
            continue;
        if (is_a_place(survey, area))
            return false;
        arrives |= has_hop_by(&survey->graph.entering, area, index);
        for (uint32_t i = leaving->first[area]; i < leaving->first[area + 1]; i++)
            if (leaving->hops[i].ladder != index && !is_exit(ladder, at_top, leaving->hops[i].to))
                return false;
    }
    return arrives;
}

bool nav_ladder_hop_ends_dead(const NavSurvey *survey, const NavHop *hop)
{
    return hop->ladder != NAV_NONE &&
           ends_dead(survey, hop->ladder, hop->to != ladder_at(survey, hop->ladder)->bottom_area);
}

static void judge_dead_end(NavSurvey *survey, uint32_t index)
{
    for (int at_top = 0; at_top < 2; at_top++) {
        NavSite site = nav_site_of_ladder(survey, index, at_top);
        if (ends_dead(survey, index, at_top))
            nav_survey_report(survey, NAV_ERROR, site,
                              "ladder %lu ends at its %s on %s, which leads nowhere else.",
                              (unsigned long)ladder_at(survey, index)->id, at_top ? "top" : "foot",
                              nav_survey_area(survey, site.areas[0]).text);
    }
}

static void judge_missing_end(NavSurvey *survey, uint32_t index)
{
    const NavLadder *ladder = ladder_at(survey, index);
    unsigned long id = ladder->id;
    bool has_exit = false, climbed = false;
    for (int top = NAV_TOP_AHEAD; top < NAV_TOP_BEHIND; top++) {
        uint32_t area = ladder->top_areas[top];
        has_exit |= area != NAV_NONE;
        climbed |= area != NAV_NONE && has_hop_by(&survey->graph.entering, area, index);
    }
    NavWords length = nav_survey_length(survey, fabsf(ladder->length));
    NavSite top = nav_site_of_ladder(survey, index, true);
    NavSite foot = nav_site_of_ladder(survey, index, false);
    // Generators make a ladder of any scrap of ladder brush, and nobody misses one so short.
    NavSeverity lost = fabsf(ladder->length) <= survey->agent->step_height ? NAV_NOTE : NAV_ERROR;
    if (ladder->bottom_area == NAV_NONE)
        nav_survey_report(survey, lost, foot, "ladder %lu, %s long, has no area at its foot.", id,
                          length.text);
    else if (has_exit && !climbed)
        nav_survey_report(survey, NAV_WARNING, foot,
                          "no area lists ladder %lu as a way up, so bots never climb it.", id);
    if (top.areas[0] == NAV_NONE)
        nav_survey_report(survey, lost, top, "ladder %lu, %s long, has no area at its top.", id,
                          length.text);
    else if (!has_exit)
        nav_survey_report(survey, NAV_WARNING, top,
                          "ladder %lu has only %s at its top, behind the climber, so bots never "
                          "plan to climb it.",
                          id, nav_survey_area(survey, top.areas[0]).text);
}

// A crouched body fits under a foot this high, where it can neither stand nor touch the face.
static void judge_hanging_foot(NavSurvey *survey, uint32_t index)
{
    const NavLadder *ladder = ladder_at(survey, index);
    if (ladder->bottom_area == NAV_NONE)
        return;
    NavVec floor = nav_rectangle_closest(survey->mesh, ladder->bottom_area, ladder->bottom);
    float height = ladder->bottom.z - floor.z;
    if (height <= survey->agent->crouch_height)
        return;
    NavSite site = nav_site_of_ladder(survey, index, false);
    site.extent.min.z = floor.z;
    nav_survey_report(survey, NAV_WARNING, site, "the foot of ladder %lu hangs %s above %s.",
                      (unsigned long)ladder->id, nav_survey_length(survey, height).text,
                      nav_survey_area(survey, ladder->bottom_area).text);
}

static void judge_facing_away(NavSurvey *survey, uint32_t index)
{
    const NavLadder *ladder = ladder_at(survey, index);
    if (ladder->bottom_area == NAV_NONE || nav_ladder_top_area(ladder) == NAV_NONE)
        return; // it is reported for its missing end
    const NavVec *corners =
        survey->mesh->corners + survey->mesh->areas[ladder->bottom_area].first_corner;
    for (int i = 0; i < NAV_RECTANGLE_CORNERS; i++)
        if (nav_dot(nav_sub(corners[i], ladder->bottom), ladder->normal) > 0)
            return;
    nav_survey_report(survey, NAV_WARNING, nav_site_of_ladder(survey, index, false),
                      "ladder %lu faces away from %s at its foot, so bots come at its back.",
                      (unsigned long)ladder->id, nav_survey_area(survey, ladder->bottom_area).text);
}

void nav_find_dead_end_ladders(NavSurvey *survey)
{
    each_ladder(survey, judge_dead_end);
}

static void find_missing_ends(NavSurvey *survey)
{
    each_ladder(survey, judge_missing_end);
}

static void find_hanging_feet(NavSurvey *survey)
{
    each_ladder(survey, judge_hanging_foot);
}

static void find_facing_away(NavSurvey *survey)
{
    each_ladder(survey, judge_facing_away);
}

const NavCheck NAV_CHECK_MISSING_END = {
    .kind = "missing_end",
    .hint = "Connect the ladder to an area at that end (nav_mark, nav_connect), or delete it.",
    .meshes = NAV_FOR_RECTANGLES,
    .of_ladders = true,
    .run = find_missing_ends,
};

const NavCheck NAV_CHECK_HANGING_FOOT = {
    .kind = "hanging_foot",
    .hint = "Extend the ladder to the floor, or have bots stand up before they reach it.",
    .meshes = NAV_FOR_RECTANGLES,
    .of_ladders = true,
    .stops_bots = true,
    .run = find_hanging_feet,
};

const NavCheck NAV_CHECK_FACING_AWAY = {
    .kind = "facing_away",
    .hint = "Turn the ladder round (nav_ladder_flip), or connect the area in front of it.",
    .meshes = NAV_FOR_RECTANGLES,
    .of_ladders = true,
    .stops_bots = true,
    .run = find_facing_away,
};
