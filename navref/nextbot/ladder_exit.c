// Which area a climb gets off onto, and where on it the bot aims.
#include "navref/nextbot/ladder.h"

static float kept_inside(float wanted, float low, float high, float margin)
{
    return high - low < 2 * margin ? (low + high) / 2
                                   : nav_clamp(wanted, low + margin, high - margin);
}

LadderExit nav_nextbot_exit_onto(Nextbot *bot, LadderWay way, uint32_t area)
{
    const NavMesh *mesh = bot->trial->level->mesh;
    NavVec end = ladder_exit(way);
    if (area == NAV_NONE)
        return (LadderExit){area, end, false};

    // A shallower landing is the cap of a wall, which the climb crosses.
    float inset = bot->agent->base.width / 2;
    if (!way.up || nextbot_area_depth(&mesh->areas[area], way.ladder->normal) < inset ||
        !nextbot_uses_fix(bot, NAV_FIX_DISMOUNT_NEAR_POINT))
        return (LadderExit){area, mesh->areas[area].center, false};
    NavBox bounds = mesh->areas[area].bounds;
    NavVec near = {kept_inside(end.x, bounds.min.x, bounds.max.x, inset),
                   kept_inside(end.y, bounds.min.y, bounds.max.y, inset), 0};
    return (LadderExit){area, nav_rectangle_closest(mesh, area, near), true};
}

// Often one past the real landing; and on a path not yet followed, the area that it starts in.
static uint32_t area_of_next_plain_waypoint(const Nextbot *bot)
{
    for (uint32_t i = bot->following.goal; i < bot->path.count; i++)
        if (bot->path.points[i].ladder == NAV_NONE)
            return bot->path.points[i].area;
    return NAV_NONE;
}

static uint32_t area_that_it_lands_on(const Nextbot *bot, LadderWay way)
{
    for (uint32_t i = 0; i < bot->path.count; i++) {
        const Waypoint *waypoint = &bot->path.points[i];
        if (waypoint->ladder == NAV_NONE)
            continue;
        LadderWay planned = nextbot_waypoint_way(bot, waypoint);
        if (planned.ladder == way.ladder && planned.up == way.up)
            return waypoint->area;
    }
    return ladder_exit_area(way);
}

LadderExit nav_nextbot_exit_from_path(Nextbot *bot, LadderWay way)
{
    uint32_t area = area_of_next_plain_waypoint(bot), landing = area_that_it_lands_on(bot, way);
    if (area != landing && nextbot_uses_fix(bot, NAV_FIX_EXIT_AFTER_LADDER))
        area = landing;
    return nav_nextbot_exit_onto(bot, way, area);
}
