// Tries a way with the whole body, and then with less and less of it: what has to go names the
// fault. Private to this folder.
#pragma once

#include "navref/check/fit.h"
#include "navref/check/way.h"

#define NAV_LEEWAY 48.0f      // u beside a link or an area within which a way round counts
#define NAV_ROW_SPACING 16.0f // u between the lines along which an area is crossed

enum { NAV_MOST_ROWS = 128 };

typedef enum {
    NAV_FIT_PASSES,
    NAV_FIT_GOES_ROUND,
    NAV_FIT_SHUT,
    NAV_FIT_LOW,
    NAV_FIT_NARROW,
    NAV_FIT_BLOCKED
} NavPassageFit;

typedef struct {
    NavPassageFit fit;
    NavWay way; // of the least body that is stopped
} NavPassage;

// From place to place, by a way that keeps near them and the `edge` between them.
NavWayQuery nav_query_between(const NavSpace *space, NavPlace from, NavPlace to, NavBox edge);

NavPassage nav_try_passage(NavSurvey *survey, NavSpace whole, const NavWayQuery *query);

// Whether a ceiling is what stops it.
bool nav_passage_is_low(const NavSpace *space, const NavPassage *passage);
void nav_report_low(NavSurvey *survey, const NavSpace *space, uint32_t area, const NavWay *way);

// Of the way from one named place to another, or across `from` when `to` is NULL.
void nav_report_narrow(NavSurvey *survey, NavSite site, const char *from, const char *to);

// Narrows an area's or a link's site to where the way ends.
NavSite nav_site_of_stop(const NavSurvey *survey, NavSite site, const NavWay *way);

bool nav_area_is_crouched(const NavMesh *mesh, uint32_t area);

// Moves `end` toward `other`, to where the body first stands.
bool nav_find_footing(const NavSpace *space, uint32_t area, NavVec *end, NavVec other);

// The first point that is inside the rim and not in a solid, on the way from `edge` to the centre.
NavPlace nav_place_inside(NavSpace space, uint32_t area, NavVec edge);
