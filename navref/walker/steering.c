// The usual script: ask the agent for its next point on each physics frame, and head straight for
// it. Being stuck is no reason to plan again. This file uses only what any plug-in can.
#include "navref/follower.h"

#include <math.h>

enum { MOST_WAYPOINTS = 256 }; // it plans again at the end of a longer path

typedef struct {
    NavrefWaypoint waypoints[MOST_WAYPOINTS];
    size_t count, next;
    int complete, cut_short;
    float speed, waypoint_distance, target_distance, stray_distance, height_offset;
} Path;

static NavrefPoint along(NavrefPoint from, NavrefPoint direction, float amount)
{
    return (NavrefPoint){from.x + direction.x * amount, from.y + direction.y * amount,
                         from.z + direction.z * amount};
}

static float dot(NavrefPoint a, NavrefPoint b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static float distance(NavrefPoint a, NavrefPoint b)
{
    NavrefPoint apart = along(a, b, -1);
    return sqrtf(dot(apart, apart));
}

static NavrefPoint level_part(const NavrefBot *bot, NavrefPoint vector)
{
    return along(vector, bot->up, -dot(vector, bot->up));
}

static void plan(const NavrefHost *host, const NavrefBot *bot, Path *path)
{
    NavrefPath planned = host->plan(bot, bot->position, bot->goal, path->waypoints, MOST_WAYPOINTS);
    path->cut_short = planned.point_count > MOST_WAYPOINTS;
    path->count = path->cut_short ? MOST_WAYPOINTS : planned.point_count;
    path->complete = planned.complete;
    path->next = 0;
    path->speed = host->setting(bot, "speed");
    path->waypoint_distance = host->setting(bot, "path_desired_distance");
    path->target_distance = host->setting(bot, "target_desired_distance");
    path->stray_distance = host->setting(bot, "path_max_distance");
    path->height_offset = host->setting(bot, "path_height_offset");
    if (path->count)
        host->narrate(bot,
                      path->complete ? "plans a complete path, ending at"
                                     : "plans a partial path, ending at",
                      &path->waypoints[path->count - 1].position);
}

static NavrefPoint waypoint(const NavrefBot *bot, const Path *path, size_t index)
{
    return along(path->waypoints[index].position, bot->up, -path->height_offset);
}

static int has_strayed(const NavrefBot *bot, const Path *path)
{
    if (path->next == 0 || path->next >= path->count)
        return 0;
    NavrefPoint from = waypoint(bot, path, path->next - 1);
    NavrefPoint leg = along(waypoint(bot, path, path->next), from, -1);
    float square = dot(leg, leg);
    float share = square > 0 ? dot(along(bot->position, from, -1), leg) / square : 0;
    return distance(bot->position, along(from, leg, fminf(fmaxf(share, 0), 1))) >=
           path->stray_distance;
}

static void pass_waypoints(const NavrefHost *host, const NavrefBot *bot, Path *path)
{
    size_t first = path->next;
    while (path->next < path->count &&
           distance(bot->position, waypoint(bot, path, path->next)) < path->waypoint_distance)
        path->next++;
    if (path->next != first && path->next < path->count)
        host->narrate(bot, "heads for the waypoint at", &path->waypoints[path->next].position);
}

static void think(const NavrefHost *host, const NavrefBot *bot, NavrefCommand *command)
{
    Path *path = bot->memory;
    if (bot->must_replan || has_strayed(bot, path) ||
        (path->cut_short && path->next == path->count))
        plan(host, bot, path);
    pass_waypoints(host, bot, path);
    // A goal that hangs over the end of the path is reached too, as another body's middle would be.
    NavrefPoint apart = along(bot->goal, bot->position, -1);
    if (path->complete && path->next == path->count)
        apart = level_part(bot, apart);
    command->arrived = sqrtf(dot(apart, apart)) < path->target_distance;
    command->no_route = !path->complete;
    if (command->arrived || !path->count)
        return;

    // Past the last waypoint, it goes on to it only if the target is near enough to be reached.
    size_t last = path->count - 1;
    NavrefPoint beyond = level_part(bot, along(bot->goal, waypoint(bot, path, last), -1));
    if (path->next > last &&
        (!path->complete || sqrtf(dot(beyond, beyond)) > path->target_distance)) {
        command->no_route = 1;
        return;
    }
    command->waypoint = waypoint(bot, path, path->next > last ? last : path->next);
    NavrefPoint way = level_part(bot, along(command->waypoint, bot->position, -1));
    float length = sqrtf(dot(way, way));
    if (length > 0)
        command->velocity =
            along((NavrefPoint){0, 0, 0}, way, fminf(path->speed / length, 1 / bot->step_seconds));
}

const NavrefFollower NAV_WALKER_STEERING = {NAVREF_FOLLOWER_VERSION, "walker", sizeof(Path), think};
