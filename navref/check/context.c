// Lowers the rank of a finding for where it lies, and says why.
#include "navref/box_tree.h"
#include "navref/check/survey.h"

#include <stdio.h>
#include <string.h>

static const float AT_VOLUME = 32; // u from a teleporter or a push

static bool is_out_of_reach(const NavSurvey *survey, const NavFinding *finding)
{
    // A link is met only by a bot on its first area.
    for (uint32_t i = 0; i < (finding->link ? 1 : finding->area_count); i++)
        if (survey->graph.reached[finding->areas[i]])
            return false;
    return finding->area_count > 0 && !survey->subject->omits_ladders;
}

// A trap has a way out if there is one anywhere on it.
static bool touches_push(const NavSurvey *survey, const NavFinding *finding)
{
    const NavWorld *world = survey->world;
    for (const NavPart *part = world->parts; part < world->parts + world->part_count; part++) {
        if (!(part->contents & NAV_PUSH))
            continue;
        NavBox near = nav_box_grown(part->bounds, AT_VOLUME);
        near.min.z -= survey->agent->height;
        bool touches = nav_boxes_overlap(near, (NavBox){finding->position, finding->position});
        for (uint32_t i = 0; finding->check->of_reach && i < finding->area_count; i++)
            touches |= nav_boxes_overlap(near, survey->mesh->areas[finding->areas[i]].bounds);
        if (touches)
            return true;
    }
    return false;
}

static void lower(NavFinding *finding, NavSeverity severity, const char *why)
{
    size_t used = strlen(finding->text);
    snprintf(finding->text + used, sizeof finding->text - used, " %s", why);
    finding->severity = severity;
    finding->excused = true;
}

void nav_survey_weigh(const NavSurvey *survey, NavFinding *finding)
{
    // Bots that are in a trap have no path, whatever may carry them out of it.
    NavSeverity lowered =
        finding->check->of_reach && finding->severity == NAV_ERROR ? NAV_WARNING : NAV_NOTE;
    if (!finding->check->of_reach && !finding->check->of_ladders &&
        is_out_of_reach(survey, finding))
        lower(finding, NAV_NOTE, "No bot can get there.");
    else if (!survey->world || finding->check->of_file)
        return;
    else if (touches_push(survey, finding))
        lower(finding, lowered, "It is at a teleporter or a push, which may carry bots on.");
    else if (nav_world_contents(survey->world,
                                nav_raised(finding->position, survey->agent->height / 2)) &
             NAV_WATER)
        lower(finding, lowered, "It is in water, where bots swim.");
}
