// Ladders that only the world has, or only the mesh.
#include "navref/box_tree.h"
#include "navref/check/survey.h"

static const float MATCH_RANGE = 32; // u between a ladder's line and its brush
static const float TOUCHING = 4;     // u between the brushes of one ladder

static bool is_ladder_at(const NavPart *part, NavBox box)
{
    return part->contents & NAV_LADDER && nav_boxes_overlap(part->bounds, box);
}

static bool is_brush_of(const NavPart *part, const NavLadder *ladder)
{
    NavBox line = nav_box_around((NavVec[]){ladder->bottom, ladder->top}, 2);
    return is_ladder_at(part, nav_box_grown(line, MATCH_RANGE));
}

static bool is_in_mesh(const NavMesh *mesh, const NavPart *part)
{
    for (uint32_t i = 0; i < mesh->ladder_count; i++)
        if (is_brush_of(part, &mesh->ladders[i]))
            return true;
    return false;
}

// A ladder may be built of several brushes. The first speaks for those that touch it.
static bool touches_earlier_brush(const NavWorld *world, uint32_t part)
{
    NavBox around = nav_box_grown(world->parts[part].bounds, TOUCHING);
    for (uint32_t i = 0; i < part; i++)
        if (is_ladder_at(&world->parts[i], around))
            return true;
    return false;
}

static void find_missing_ladders(NavSurvey *survey)
{
    for (uint32_t i = 0; i < survey->world->part_count; i++) {
        const NavPart *part = &survey->world->parts[i];
        if (!(part->contents & NAV_LADDER) || is_in_mesh(survey->mesh, part) ||
            touches_earlier_brush(survey->world, i))
            continue;
        NavBox box = part->bounds;
        NavSite site = nav_site_of_point(
            survey, nav_at_height(nav_between(box.min, box.max, 0.5f), box.min.z));
        site.extent = box;
        nav_survey_report(survey, NAV_WARNING, site,
                          "the map has a ladder %s high (%.80s) that the mesh lacks.",
                          nav_survey_length(survey, box.max.z - box.min.z).text, part->name);
    }
}

static void find_false_ladders(NavSurvey *survey)
{
    for (uint32_t i = 0; i < survey->mesh->ladder_count; i++) {
        const NavLadder *ladder = &survey->mesh->ladders[i];
        bool real = false;
        for (uint32_t part = 0; !real && part < survey->world->part_count; part++)
            real = is_brush_of(&survey->world->parts[part], ladder);
        if (!real)
            nav_survey_report(survey, NAV_ERROR, nav_site_of_ladder(survey, i, false),
                              "the map has nothing to climb at ladder %lu.",
                              (unsigned long)ladder->id);
    }
}

const NavCheck NAV_CHECK_MISSING_LADDER = {
    .kind = "missing_ladder",
    .mend = "Add it to the mesh (nav_build_ladder), and connect both ends.",
    .meshes = NAV_FOR_RECTANGLES,
    .needs_world = true,
    .run = find_missing_ladders,
};

const NavCheck NAV_CHECK_FALSE_LADDER = {
    .kind = "false_ladder",
    .mend = "Delete it from the mesh, or build it again where the ladder is now.",
    .meshes = NAV_FOR_RECTANGLES,
    .needs_world = true,
    .run = find_false_ladders,
};
