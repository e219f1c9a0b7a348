// Detour keeps a link that it cannot connect, and says nothing.
#include "navref/check/survey.h"
#include "navref/mesh/tile_set.h"

static void find_loose_links(NavSurvey *survey)
{
    static const char *const WHY[] = {
        [NAV_OFF_LINK_START_LOOSE] = "starts off the mesh",
        [NAV_OFF_LINK_END_LOOSE] = "ends off the mesh",
        [NAV_OFF_LINK_TOO_LONG] = "ends beyond the next tile, where Detour does not look",
        [NAV_OFF_LINK_DROPPED] = "is not joined by Detour, though both its ends are near the mesh",
    };
    const NavTileSet *set = survey->mesh->tiles;
    for (uint32_t i = 0; set && i < set->link_count; i++) {
        const NavOffLink *link = &set->links[i];
        NavVec at = link->state == NAV_OFF_LINK_END_LOOSE ? link->end : link->start;
        if (link->state != NAV_OFF_LINK_JOINED)
            nav_survey_report(survey, NAV_ERROR, nav_site_of_point(survey, nav_from_tiles(at)),
                              "Link '%s' %s, so no agent takes it.", link->name, WHY[link->state]);
    }
}

const NavCheck NAV_CHECK_LOOSE_LINK = {
    .kind = "loose_link",
    .hint =
        "Move its ends onto the mesh or raise its radius; shorten a long one or use larger tiles.",
    .meshes = NAV_FOR_POLYGONS,
    .of_reach = true,
    .of_file = true,
    .run = find_loose_links,
};
