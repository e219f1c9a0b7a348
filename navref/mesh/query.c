#include "navref/mesh/index.h"
#include "navref/mesh/rectangle.h"

// Rounding can put a shape's nearest point a hair outside its box.
static const float BOX_SLACK = 0.01f; // u

typedef struct {
    const NavMesh *mesh;
    NavVec point;
    uint32_t kinds;
    NavNearest best; // its distance starts as the range
} Search;

static Search search_begin(const NavMesh *mesh, NavVec point, float range)
{
    return (Search){mesh, point, 0, {.index = NAV_NONE, .distance = range}};
}

static void offer(Search *search, uint32_t index, NavVec on_it)
{
    float distance = nav_distance(search->point, on_it);
    if (distance < search->best.distance ||
        (distance == search->best.distance && index < search->best.index))
        search->best = (NavNearest){index, on_it, distance};
}

static float distance_to_box(void *context, const NavBox *box)
{
    const Search *search = context;
    return nav_distance(search->point, nav_box_closest(box, search->point)) - BOX_SLACK;
}

static NavVec closest_on_line(NavVec start, NavVec end, NavVec point)
{
    NavVec line = nav_sub(end, start);
    float along = nav_dot(nav_sub(point, start), line), whole = nav_dot(line, line);
    if (along <= 0)
        return start;
    return along >= whole ? end : nav_along(start, line, along / whole);
}

// Offers the foot of the perpendicular, if it falls inside the triangle.
static void offer_face(Search *search, uint32_t index, const NavVec corners[3])
{
    NavVec normal = nav_cross(nav_sub(corners[1], corners[0]), nav_sub(corners[2], corners[0]));
    if (nav_dot(normal, normal) == 0)
        return;
    for (int i = 0; i < 3; i++) {
        NavVec inward = nav_cross(normal, nav_sub(corners[(i + 1) % 3], corners[i]));
        if (nav_dot(inward, nav_sub(search->point, corners[i])) < 0)
            return;
    }
    normal = nav_unit(normal);
    float height = nav_dot(normal, nav_sub(search->point, corners[0]));
    offer(search, index, nav_along(search->point, normal, -height));
}

static void offer_area(void *context, uint32_t index)
{
    Search *search = context;
    const NavMeshKind *kind = search->mesh->kind; // none while the mesh is being built
    if (kind && kind->has_sides) {
        offer(search, index, nav_rectangle_closest(search->mesh, index, search->point));
        return;
    }
    const NavVec *corners = search->mesh->corners + search->mesh->areas[index].first_corner;
    uint32_t count = search->mesh->areas[index].corner_count;
    for (uint32_t i = 0; i < count; i++)
        offer(search, index, closest_on_line(corners[i], corners[(i + 1) % count], search->point));
    for (uint32_t i = 2; i < count; i++)
        offer_face(search, index, (NavVec[]){corners[0], corners[i - 1], corners[i]});
}

static void offer_link(void *context, uint32_t index)
{
    Search *search = context;
    const NavLink *link = &search->mesh->links[index];
    if (!(search->kinds >> link->kind & 1))
        return;
    if (link->kind == NAV_LINK_TELEPORT) {
        offer(search, index, link->start);
        offer(search, index, link->end);
    } else {
        offer(search, index, closest_on_line(link->start, link->end, search->point));
    }
}

NavNearest nav_mesh_nearest_area(const NavMesh *mesh, NavVec point, float range)
{
    Search search = search_begin(mesh, point, range);
    nav_box_tree_search(&mesh->index->areas, distance_to_box, &search.best.distance, offer_area,
                        &search);
    return search.best;
}

NavNearest nav_mesh_area_at(const NavMesh *mesh, NavVec point)
{
    const NavMeshKind *kind = mesh->kind;
    NavNearest area = nav_mesh_nearest_area(mesh, point, kind->on_across + kind->on_height);
    if (nav_distance_across(point, area.point) > kind->on_across ||
        fabsf(point.z - area.point.z) > kind->on_height)
        area.index = NAV_NONE;
    return area;
}

NavVec nav_mesh_closest_on_area(const NavMesh *mesh, uint32_t area, NavVec point)
{
    Search search = search_begin(mesh, point, INFINITY);
    offer_area(&search, area);
    return search.best.point;
}

bool nav_mesh_area_is_under(const NavMesh *mesh, uint32_t area, NavVec point)
{
    const NavVec *corners = mesh->corners + mesh->areas[area].first_corner;
    uint32_t count = mesh->areas[area].corner_count;
    for (uint32_t i = 0; i < count; i++) {
        NavVec edge = nav_sub(corners[(i + 1) % count], corners[i]);
        if (nav_cross(edge, nav_sub(point, corners[i])).z < 0)
            return false;
    }
    return count >= 3;
}

NavNearest nav_mesh_nearest_link(const NavMesh *mesh, NavVec point, float range, uint32_t kinds)
{
    Search search = search_begin(mesh, point, range);
    search.kinds = kinds;
    nav_box_tree_search(&mesh->index->links, distance_to_box, &search.best.distance, offer_link,
                        &search);
    return search.best;
}

NavNearest nav_mesh_nearest_ladder(const NavMesh *mesh, NavVec point, float range)
{
    Search search = search_begin(mesh, point, range);
    for (uint32_t i = 0; i < mesh->ladder_count; i++)
        offer(&search, i, closest_on_line(mesh->ladders[i].bottom, mesh->ladders[i].top, point));
    return search.best;
}

void nav_mesh_visit_areas(const NavMesh *mesh, NavBox box,
                          void (*visit)(void *context, uint32_t area), void *context)
{
    nav_box_tree_visit(&mesh->index->areas, box, visit, context);
}

uint32_t nav_mesh_find_area(const NavMesh *mesh, uint32_t id)
{
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        if (mesh->areas[i].id == id)
            return i;
    }
    return NAV_NONE;
}
