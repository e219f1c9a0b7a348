// What a check works with. To add one, define a NavCheck and give it a row in checks.c.
#pragma once

#include "navref/check/graph.h"
#include "navref/check/traffic.h"
#include "navref/printf_like.h"

typedef struct NavShut NavShut;

struct NavSurvey {
    const NavMesh *mesh;
    const NavWorld *world;
    const NavAgent *agent;
    const NavSubject *subject;
    float mesh_rise; // u
    NavGraph graph;  // of the hops that the agent plans
    NavTraffic traffic;
    bool *explained; // by area: it has a finding that would also set off later checks
    NavShut *shut;
    uint32_t shut_count;

    const NavCheck *check; // the one that is running
    NavFindings findings;
    bool failed; // set it when memory runs out
};

// Where a finding is. Take one from the functions below, and adjust it if need be.
typedef struct {
    NavVec position;
    NavBox extent;
    float traffic;
    uint32_t ladder, areas[2]; // each may be NAV_NONE
    const NavLink *link;       // may be NULL
    uint32_t part;             // of the world, that is at fault; or NAV_NO_PART
} NavSite;

NavSite nav_site_of_area(const NavSurvey *survey, uint32_t area);
NavSite nav_site_of_link(const NavSurvey *survey, uint32_t link);
NavSite nav_site_of_ladder(const NavSurvey *survey, uint32_t ladder, bool at_top);
NavSite nav_site_of_point(const NavSurvey *survey, NavVec point); // with the nearest area

// Adds a finding of the running check. The text names areas by their ids, and gives no position,
// since only the caller of nav_check knows the game's frame.
NAV_PRINTF_LIKE(4)
void nav_survey_report(NavSurvey *survey, NavSeverity severity, NavSite site, const char *format,
                       ...);

// The finding just added; NULL once memory has run out.
NavFinding *nav_survey_last(NavSurvey *survey);

// Adds an area to the last finding.
void nav_survey_add_area(NavSurvey *survey, uint32_t area);

// Lowers a finding that is in water, at a teleporter, or where no bot can get.
void nav_survey_weigh(const NavSurvey *survey, NavFinding *finding);

typedef struct {
    char text[32];
} NavWords;

// "54 u" or "1.37 m". Pass `.text` straight to nav_survey_report.
NavWords nav_survey_length(const NavSurvey *survey, float length);

// "area 12", or "node 12" for a waypoint.
NavWords nav_survey_area(const NavSurvey *survey, uint32_t area);

// The name of a part of the world.
const char *nav_survey_part(const NavSurvey *survey, uint32_t part);
