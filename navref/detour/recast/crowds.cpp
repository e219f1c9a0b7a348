// Detour's crowd.
#include "navref/detour/recast/parts.h"

#include <algorithm>

namespace
{

// The velocities that an agent tries, by quality, as RecastDemo sets them.
const struct {
    uint8_t directions, rings, refinements;
} AVOIDANCE[NAV_BEST_AVOIDANCE] = {{5, 2, 1}, {5, 2, 2}, {7, 2, 3}, {7, 3, 3}};
const float VELOCITY_BIAS = 0.5F;

dtCrowd *crowd_new(dtNavMesh *mesh, uint32_t capacity, float largest_radius)
{
    dtCrowd *crowd = dtAllocCrowd();
    if (!crowd || !crowd->init(static_cast<int>(capacity) + 1, largest_radius, mesh)) {
        dtFreeCrowd(crowd);
        return nullptr;
    }
    for (int i = 0; i < NAV_BEST_AVOIDANCE; i++) {
        dtObstacleAvoidanceParams params = *crowd->getObstacleAvoidanceParams(i);
        params.velBias = VELOCITY_BIAS;
        params.adaptiveDivs = AVOIDANCE[i].directions;
        params.adaptiveRings = AVOIDANCE[i].rings;
        params.adaptiveDepth = AVOIDANCE[i].refinements;
        crowd->setObstacleAvoidanceParams(i, &params);
    }
    return crowd;
}

void crowd_set_pass(dtCrowd *crowd, uint32_t index, const NavPass *pass)
{
    *crowd->getEditableFilter(static_cast<int>(index)) = filter_for(*pass);
}

dtCrowdAgentParams params_for(const NavCrowdParams &given, uint32_t pass)
{
    dtCrowdAgentParams params{};
    params.radius = given.radius;
    params.height = given.height;
    params.maxSpeed = given.speed;
    params.maxAcceleration = given.acceleration;
    params.collisionQueryRange = given.neighbour_range;
    params.pathOptimizationRange = given.shortcut_range;
    params.separationWeight = given.separation;
    params.queryFilterType = static_cast<uint8_t>(pass);
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    if (given.separation > 0)
        params.updateFlags |= DT_CROWD_SEPARATION;
    if (given.avoidance) {
        params.updateFlags |= DT_CROWD_OBSTACLE_AVOIDANCE;
        params.obstacleAvoidanceType =
            static_cast<uint8_t>(std::min<unsigned>(given.avoidance, NAV_BEST_AVOIDANCE) - 1);
    }
    return params;
}

// The crowd's own search for a foothold is too short for a small agent, so it is overruled. An
// invalid agent is still a neighbour but is never moved, which makes it a post.
int crowd_add(dtCrowd *crowd, const NavCrowdParams *given, uint32_t pass, NavFoothold at,
              NavVec velocity)
{
    const dtCrowdAgentParams params = params_for(*given, pass);
    const int index = crowd->addAgent(floats(at.point), &params);
    dtCrowdAgent &agent = *crowd->getEditableAgent(index);
    agent.state = static_cast<uint8_t>(at.polygon ? DT_CROWDAGENT_STATE_WALKING
                                                  : DT_CROWDAGENT_STATE_INVALID);
    agent.corridor.reset(at.polygon, floats(at.point));
    agent.ncorners = 0;
    agent.targetReplan = false;
    std::memcpy(agent.npos, &at.point, sizeof agent.npos);
    std::memcpy(agent.vel, &velocity, sizeof agent.vel);
    return index;
}

void crowd_send(dtCrowd *crowd, int agent, NavFoothold goal)
{
    if (goal.polygon)
        crowd->requestMoveTarget(agent, goal.polygon, floats(goal.point));
    else
        crowd->resetMoveTarget(agent);
}

void crowd_move(dtCrowd *crowd, int index, dtNavMeshQuery *query, NavVec offset)
{
    dtCrowdAgent &agent = *crowd->getEditableAgent(index);
    if (agent.state != DT_CROWDAGENT_STATE_WALKING)
        return;
    const NavVec wanted = nav_add(point_at(agent.npos), offset);
    agent.corridor.movePosition(floats(wanted), query,
                                crowd->getFilter(agent.params.queryFilterType));
    std::memcpy(agent.npos, agent.corridor.getPos(), sizeof agent.npos);
}

NavCrowdReading crowd_read(dtCrowd *crowd, int index)
{
    const dtCrowdAgent &agent = *crowd->getAgent(index);
    NavCrowdReading reading{};
    reading.valid = agent.state != DT_CROWDAGENT_STATE_INVALID;
    reading.on_link = agent.state == DT_CROWDAGENT_STATE_OFFMESH;
    reading.planning = agent.targetState >= DT_CROWDAGENT_TARGET_REQUESTING &&
                       agent.targetState <= DT_CROWDAGENT_TARGET_WAITING_FOR_PATH;
    reading.replanning = agent.targetReplan;
    reading.has_path = agent.targetState == DT_CROWDAGENT_TARGET_VALID;
    reading.ends_short = reading.has_path && agent.partial;
    reading.end_in_sight = !agent.ncorners || (agent.cornerFlags[0] & DT_STRAIGHTPATH_END) != 0;
    reading.position = point_at(agent.npos);
    reading.velocity = point_at(agent.vel);
    return reading;
}

} // namespace

void nav_bridge_add_crowds(NavBridge &bridge)
{
    bridge.crowd_new = crowd_new;
    bridge.crowd_free = dtFreeCrowd;
    bridge.crowd_set_pass = crowd_set_pass;
    bridge.crowd_add = crowd_add;
    bridge.crowd_remove = [](dtCrowd *crowd, int agent) { crowd->removeAgent(agent); };
    bridge.crowd_send = crowd_send;
    bridge.crowd_drive = [](dtCrowd *crowd, int agent, NavVec velocity) {
        crowd->requestMoveVelocity(agent, floats(velocity));
    };
    bridge.crowd_move = crowd_move;
    bridge.crowd_step = [](dtCrowd *crowd, float seconds) { crowd->update(seconds, nullptr); };
    bridge.crowd_read = crowd_read;
}
