// Ladders that only the world has, or only the mesh.
#include "navref/box_tree.h"
#include "navref/check/survey.h"

#include <stdlib.h>

static const float MATCH_RANGE = 32; // u between a ladder's line and its brush
static const float TOUCHING = 4;     // u between the brushes of one ladder

static bool is_ladder_at(const NavPart *part, NavBox box)
{
    return part->contents & NAV_LADDER && nav_boxes_overlap(part->bounds, box);
}

static NavBox space_of(const NavLadder *ladder)
{
    return nav_box_grown(nav_box_around((NavVec[]){ladder->bottom, ladder->top}, 2), MATCH_RANGE);
}

static bool is_in_mesh(const NavMesh *mesh, NavBox brushes)
{
    for (uint32_t i = 0; i < mesh->ladder_count; i++)
        if (nav_boxes_overlap(brushes, space_of(&mesh->ladders[i])))
            return true;
    return false;
}

// A ladder may be built of several brushes. Takes those that touch, and gives the box around them.
static NavBox take_brushes(const NavWorld *world, uint32_t first, bool *taken)
{
    NavBox box = world->parts[first].bounds;
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = first; i < world->part_count; i++) {
            if (taken[i] || !is_ladder_at(&world->parts[i], nav_box_grown(box, TOUCHING)))
                continue;
            box = nav_box_union(box, world->parts[i].bounds);
            grew = taken[i] = true;
        }
    }
    return box;
}

static void find_missing_ladders(NavSurvey *survey)
{
    const NavWorld *world = survey->world;
    bool *taken = calloc((size_t)world->part_count + 1, sizeof *taken);
    survey->failed |= !taken;
    for (uint32_t i = 0; taken && i < world->part_count; i++) {
        if (taken[i] || !(world->parts[i].contents & NAV_LADDER))
            continue;
        NavBox box = take_brushes(world, i, taken);
        if (box.max.z - box.min.z <= survey->agent->step_height || is_in_mesh(survey->mesh, box))
            continue;
        NavSite site = nav_site_of_point(
            survey, nav_at_height(nav_between(box.min, box.max, 0.5f), box.min.z));
        site.extent = box;
        nav_survey_report(
            survey, NAV_WARNING, site, "the map has a ladder %s high (%.80s) that the mesh lacks.",
            nav_survey_length(survey, box.max.z - box.min.z).text, world->parts[i].name);
    }
    free(taken);
}

static void find_false_ladders(NavSurvey *survey)
{
    for (uint32_t i = 0; i < survey->mesh->ladder_count; i++) {
        const NavLadder *ladder = &survey->mesh->ladders[i];
        bool real = false;
        for (uint32_t part = 0; !real && part < survey->world->part_count; part++)
            real = is_ladder_at(&survey->world->parts[part], space_of(ladder));
        if (!real)
            nav_survey_report(survey, NAV_ERROR, nav_site_of_ladder(survey, i, false),
                              "the map has nothing to climb at ladder %lu.",
                              (unsigned long)ladder->id);
    }
}

const NavCheck NAV_CHECK_MISSING_LADDER = {
    .kind = "missing_ladder",
    .hint = "Add it to the mesh (nav_build_ladder), and connect both ends.",
    .meshes = NAV_FOR_RECTANGLES,
    .needs_world = true,
    .of_ladders = true,
    .run = find_missing_ladders,
};

const NavCheck NAV_CHECK_FALSE_LADDER = {
    .kind = "false_ladder",
    .hint = "Delete it from the mesh, or build it again where the ladder is now.",
    .meshes = NAV_FOR_RECTANGLES,
    .needs_world = true,
    .of_ladders = true,
    .stops_bots = true,
    .run = find_false_ladders,
};
