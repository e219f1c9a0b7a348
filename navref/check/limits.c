#include "navref/check/limits.h"

bool nav_subject_plans(const NavSubject *subject, const NavLink *link)
{
    const NavNextbotAgent *agent = nav_subject_nextbot(subject);
    if (link->to == NAV_NONE)
        return false;
    float rise = link->end.z - link->start.z;
    return !agent || (rise >= -agent->death_drop &&
                      (rise < agent->base.step_height || rise < agent->max_jump));
}

// The body's best: at a sprint, feet tucked, leaving and landing on the last edge of its hull.
float nav_nextbot_widest_gap(const NavNextbotAgent *agent, float rise)
{
    float climb = rise - agent->air_duck_rise;
    float landing_speed =
        sqrtf(nav_max(0, agent->jump_speed * agent->jump_speed - 2 * agent->gravity * climb));
    float seconds = (agent->jump_speed + landing_speed) / agent->gravity;
    return seconds * nav_max(agent->speed, agent->sprint_speed) + agent->base.width;
}
