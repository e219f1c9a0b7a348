// Written against navref.h of release e13668e. It makes every call, and fills structs by position.
#include <navref/navref.h>
#include <stdio.h>

int main(void)
{
    const NavrefArea areas[] = {{{0, 0, 0}, {300, 300, 0}, 0, 0, 0},
                                {{300, 0, 0}, {600, 300, 0}, 0, 0, 0}};
    const NavrefLink links[] = {{0, 1}, {1, 0}};
    const NavrefBox floor = {{0, 0, -16}, {600, 300, 0}};
    const NavrefTriangle wall = {{{0, 0, 0}, {0, 300, 0}, {0, 150, 100}}};
    const NavrefShapes shapes = {areas, 2, links, 2, &floor, 1, &wall, 1};
    const char *const fixes[] = {"steer-on", NULL};
    NavrefTrip trip = {{100, 150, 0}, {500, 150, 0}, "assault", fixes, 1};

    NavrefLevel *level;
    NavrefPoint points[8];
    NavrefPath path;
    NavrefWalk walk;
    if (navref_level_new(&shapes, &level) != NAVREF_OK ||
        navref_plan(level, &trip, points, 8, &path) != NAVREF_OK ||
        navref_walk(level, &trip, &walk) != NAVREF_OK)
        return 1;
    printf("complete %d, %.0f u, to x = %.0f\n", path.complete, path.length,
           points[path.point_count - 1].x);
    printf("%s %d, moved %d\n", walk.outcome, walk.reached, walk.seconds > 0 && walk.end.x > 400);

    trip.agent = "nobody";
    NavrefStatus status = navref_walk(level, &trip, &walk);
    printf("status %d of %d, explained %d\n", status, NAVREF_NO_ROOM,
           *navref_status_text(status) != 0);
    navref_level_free(level);
    return 0;
}
