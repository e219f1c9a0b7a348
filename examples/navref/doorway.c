// Two rooms and a doorway 40 u wide. The mesh lets any bot through; which bodies fit?
#include <navref/navref.h>
#include <stdio.h>

static const NavrefArea AREAS[] = {
    {.north_west = {0, 0, 0}, .south_east = {300, 300, 0}},
    {.north_west = {300, 130, 0}, .south_east = {340, 170, 0}},
    {.north_west = {340, 0, 0}, .south_east = {640, 300, 0}},
};
static const NavrefLink LINKS[] = {{0, 1}, {1, 0}, {1, 2}, {2, 1}};
static const NavrefBox FLOOR_AND_WALLS[] = {
    {{0, 0, -16}, {640, 300, 0}},
    {{300, 0, 0}, {340, 130, 200}},
    {{300, 170, 0}, {340, 300, 200}},
};

static NavrefStatus try_agent(const NavrefLevel *level, const char *agent)
{
    NavrefTrip trip = {.from = {100, 150, 0}, .to = {540, 150, 0}, .agent = agent};
    NavrefWalk walk;
    NavrefStatus status = navref_walk(level, &trip, &walk);
    if (status == NAVREF_OK)
        printf("%s: %s\n", agent, walk.outcome);
    return status;
}

int main(void)
{
    NavrefShapes shapes = {.areas = AREAS,
                           .area_count = 3,
                           .links = LINKS,
                           .link_count = 4,
                           .boxes = FLOOR_AND_WALLS,
                           .box_count = 3};
    NavrefLevel *level;
    NavrefStatus status = navref_level_new(&shapes, &level);
    if (status == NAVREF_OK)
        status = try_agent(level, "hl2mp"); // 32 u wide
    if (status == NAVREF_OK)
        status = try_agent(level, "tf2"); // 48 u
    if (status != NAVREF_OK)
        fprintf(stderr, "%s\n", navref_status_text(status));
    navref_level_free(level);
    return status != NAVREF_OK;
}
