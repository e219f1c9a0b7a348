// The senses that ask the world alone.
#include "navref/nextbot/senses.h"

static const float STEEPEST_PASSABLE = 0.6f; // upward part of the direction, beyond a jump's height
static const float GAP_PROBE_HALF_WIDTH = 1; // u
static const float GROUND_CLEARANCE = 35.5f; // u of room that a surface needs to count as ground
static const float HIGHEST_GROUND = 100;     // u above the point
static const float DEEPEST_GROUND = 10000;   // u below it
static const float LADDER_FRONT = 5, LADDER_BEHIND = 32; // u from its line, where a ray runs
static const float LIFT = 0.1f; // u; keeps a probe off a surface of just that height

NavBox nav_nextbot_probe_box(const NavNextbotAgent *agent, float width)
{
    float bottom = agent->base.step_height + LIFT;
    return (NavBox){{-width / 2, -width / 2, bottom},
                    {width / 2, width / 2, nav_max(agent->base.crouch_height, bottom)}};
}

bool nav_nextbot_is_passable(Senses *senses, NavVec from, NavVec to)
{
    const NavNextbotAgent *agent = senses->agent;
    float rise = to.z - from.z;
    if (rise > agent->max_jump + LIFT && rise > STEEPEST_PASSABLE * nav_distance(from, to))
        return false;
    NavBox box = nav_nextbot_probe_box(agent, agent->base.width / 2);
    return nav_trace_is_clear(nextbot_sweep(senses, box, from, to));
}

bool nav_nextbot_is_gap(Senses *senses, NavVec point)
{
    const NavNextbotAgent *agent = senses->agent;
    NavBox probe = {{-GAP_PROBE_HALF_WIDTH, -GAP_PROBE_HALF_WIDTH, 0},
                    {GAP_PROBE_HALF_WIDTH, GAP_PROBE_HALF_WIDTH, GAP_PROBE_HALF_WIDTH}};
    return nav_trace_is_clear(nextbot_sweep(senses, probe,
                                            nav_raised(point, agent->base.step_height),
                                            nav_raised(point, -agent->max_jump)));
}

bool nav_nextbot_can_walk_straight(Senses *senses, NavVec from, NavVec to)
{
    if (!nav_nextbot_is_passable(senses, from, to))
        return false;
    NavVec direction = nav_unit(nav_sub(to, from));
    float stride = senses->agent->base.width / 2, length = nav_distance(from, to);
    for (int sample = 0; (float)sample * stride < length + stride; sample++)
        if (nav_nextbot_is_gap(senses, nav_along(from, direction, (float)sample * stride)))
            return false;
    return true;
}

bool nav_nextbot_ground_height(Senses *senses, NavVec point, float *height)
{
    float bottom = point.z - DEEPEST_GROUND;
    for (float base = point.z; base - point.z < HIGHEST_GROUND; bottom = base) {
        NavVec from = nav_at_height(point, base + GROUND_CLEARANCE + LIFT);
        senses->traces++;
        NavTrace trace =
            nav_world_trace(senses->level->world, (NavBox){0}, from,
                            nav_at_height(point, bottom - LIFT), nextbot_sight_mask(senses));
        if (!trace.start_solid && from.z - trace.end.z >= GROUND_CLEARANCE) {
            *height = trace.end.z;
            return trace.fraction < 1 || base > point.z;
        }
        base = trace.start_solid ? from.z : trace.end.z;
    }
    return false;
}

NavLadder nav_nextbot_ladder(Senses *senses, uint32_t index)
{
    NavLadder ladder = senses->level->mesh->ladders[index];
    NavVec middle = nav_between(ladder.bottom, ladder.top, 0.5f);
    NavTrace face = nav_world_trace(
        senses->level->world, (NavBox){0}, nav_along(middle, ladder.normal, LADDER_FRONT),
        nav_along(middle, ladder.normal, -LADDER_BEHIND), NAV_BLOCKS_BODY);
    if (face.contents & NAV_LADDER && nav_length_across(face.normal) > 0)
        ladder.normal = nav_unit(nav_at_height(face.normal, 0));
    return ladder;
}
