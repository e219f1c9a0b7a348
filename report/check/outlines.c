#include "report/check/outlines.h"

static const float NODE_RADIUS = 12; // u

static void add_line(Outlines *outlines, const NavVec *corners, size_t count, const char *colour)
{
    size_t length = count + (count > 2); // a polygon returns to its first corner
    NavVec *points = mem_zeroed(length, sizeof *points);
    for (size_t i = 0; i < length; i++)
        points[i] = corners[i < count ? i : 0];
    ARRAY_PUSH(*outlines, (MapTrail){points, length, colour, .bold = true});
}

void outlines_add_area(Outlines *outlines, const NavMesh *mesh, uint32_t area, const char *colour)
{
    const NavArea *it = &mesh->areas[area];
    if (mesh->kind->has_surface) {
        add_line(outlines, mesh->corners + it->first_corner, it->corner_count, colour);
        return;
    }
    NavVec diamond[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    for (size_t i = 0; i < COUNT_OF(diamond); i++)
        diamond[i] = nav_along(it->center, diamond[i], NODE_RADIUS);
    add_line(outlines, diamond, COUNT_OF(diamond), colour);
}

void outlines_add_link(Outlines *outlines, const NavMesh *mesh, uint32_t link, const char *colour)
{
    const NavLink *it = &mesh->links[link];
    add_line(outlines, (NavVec[]){mesh->areas[it->from].center, mesh->areas[it->to].center}, 2,
             colour);
}

void outlines_free(Outlines *outlines)
{
    ARRAY_EACH(MapTrail, trail, *outlines)
        free((void *)trail->points);
    ARRAY_FREE(*outlines);
}
