#include "navref/check/survey.h"

#include "navref/box_tree.h"
#include "navref/grow.h"

#include <stdarg.h>
#include <stdio.h>

static float traffic_on(const NavSurvey *survey, uint32_t area)
{
    return area == NAV_NONE ? 0 : survey->traffic.areas[area];
}

NavSite nav_site_of_area(const NavSurvey *survey, uint32_t area)
{
    const NavArea *it = &survey->mesh->areas[area];
    return (NavSite){it->center, it->bounds,       traffic_on(survey, area),
                     NAV_NONE,   {area, NAV_NONE}, .part = NAV_NO_PART};
}

NavSite nav_site_of_link(const NavSurvey *survey, uint32_t link)
{
    const NavLink *it = &survey->mesh->links[link];
    NavBox extent = nav_box_around((NavVec[]){it->start, it->end}, 2);
    return (NavSite){
        it->start, extent,     survey->traffic.links[link], NAV_NONE, {it->from, it->to},
        it,        NAV_NO_PART};
}

NavSite nav_site_of_ladder(const NavSurvey *survey, uint32_t ladder, bool at_top)
{
    const NavLadder *it = &survey->mesh->ladders[ladder];
    float traffic = traffic_on(survey, it->bottom_area);
    for (int slot = 0; slot < NAV_TOP_COUNT; slot++)
        traffic = nav_max(traffic, traffic_on(survey, it->top_areas[slot]));
    NavBox extent = nav_box_around((NavVec[]){it->bottom, it->top}, 2);
    uint32_t area = at_top ? nav_ladder_top_area(it) : it->bottom_area;
    return (NavSite){at_top ? it->top : it->bottom,
                     extent,
                     traffic,
                     ladder,
                     {area, NAV_NONE},
                     .part = NAV_NO_PART};
}

NavSite nav_site_of_point(const NavSurvey *survey, NavVec point)
{
    uint32_t area = nav_mesh_nearest_area(survey->mesh, point, INFINITY).index;
    return (NavSite){point,    {point, point},   traffic_on(survey, area),
                     NAV_NONE, {area, NAV_NONE}, .part = NAV_NO_PART};
}

void nav_survey_report(NavSurvey *survey, NavSeverity severity, NavSite site, const char *format,
                       ...)
{
    NavFinding finding = {
        survey->check,     severity,          site.position,
        site.extent,       site.traffic,      .ladder = site.ladder,
        .link = site.link, .part = site.part, .stops_bots = survey->check->stops_bots};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.text, sizeof finding.text, format, arguments);
    va_end(arguments);
    if (finding.text[0] >= 'a' && finding.text[0] <= 'z')
        finding.text[0] -= 'a' - 'A';
    NAV_APPEND(survey->findings.items, survey->findings.count, survey->failed, finding);
    nav_survey_add_area(survey, site.areas[0]);
    nav_survey_add_area(survey, site.areas[1]);
}

NavFinding *nav_survey_last(NavSurvey *survey)
{
    return survey->failed ? NULL : &survey->findings.items[survey->findings.count - 1];
}

void nav_survey_add_area(NavSurvey *survey, uint32_t area)
{
    NavFinding *last = nav_survey_last(survey);
    if (last && area != NAV_NONE)
        NAV_APPEND(last->areas, last->area_count, survey->failed, area);
}

NavWords nav_survey_length(const NavSurvey *survey, float length)
{
    NavWords words;
    if (survey->subject->metres)
        snprintf(words.text, sizeof words.text, "%.2f m", length / NAV_UNITS_PER_METRE);
    else
        snprintf(words.text, sizeof words.text, "%.0f u", (double)length);
    return words;
}

NavWords nav_survey_area(const NavSurvey *survey, uint32_t area)
{
    NavWords words;
    snprintf(words.text, sizeof words.text, "%s %lu", survey->mesh->kind->noun,
             (unsigned long)survey->mesh->areas[area].id);
    return words;
}

const char *nav_survey_part(const NavSurvey *survey, uint32_t part)
{
    return part == NAV_NO_PART ? NAV_MAP_ITSELF : survey->world->parts[part].name;
}
