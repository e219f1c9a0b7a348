// navref/detour.h: queries. A NavrefQuery is a NavQuery by another name.
#include "navref/detour/public.h"

const NavProblem *nav_filter_from_public(const NavrefFilter *given, NavFilter *filter)
{
    static const NavProblem BAD_COST = {"a cost is neither 0 nor from 1 to 1,000,000",
                                        "to prefer one area type, raise the costs of the others"};
    *filter = (NavFilter){0};
    for (uint8_t type = 0; given && type < NAVREF_AREA_TYPES; type++) {
        uint8_t inner = nav_area_type_from_public(type);
        if (given->costs[type] != 0 && !nav_is_within(given->costs[type], 1, NAV_HIGHEST_COST))
            return &BAD_COST;
        filter->costs[inner] = given->costs[type];
        filter->excluded_types |= (uint64_t)(given->excluded >> type & 1) << inner;
    }
    return NULL;
}

static const NavProblem *check_question(const NavrefFilter *given, NavrefPoint from, NavrefPoint to,
                                        NavFilter *filter)
{
    return nav_public_fits(from) && nav_public_fits(to) ? nav_filter_from_public(given, filter)
                                                        : &NAV_BAD_POINT;
}

const NavrefError *navref_query_new(NavrefMesh *mesh, NavrefQuery **query)
{
    *query = nav_query_new(mesh->surface);
    return *query ? NULL : &NAV_NO_MEMORY;
}

void navref_query_free(NavrefQuery *query)
{
    nav_query_free(query);
}

const NavrefError *navref_query_path(NavrefQuery *query, const NavrefFilter *filter,
                                     NavrefPoint from, NavrefPoint to, NavrefCorner *corners,
                                     size_t capacity, NavrefPath *path)
{
    NavFilter inner;
    NavPath found = {.status = NAV_PATH_START_OFF_MESH};
    const NavProblem *problem = check_question(filter, from, to, &inner);
    if (!problem)
        problem = nav_query_path(query, &inner, nav_from_public(from), nav_from_public(to), &found);
    for (size_t i = 0; i < found.corner_count && i < capacity; i++)
        corners[i] =
            (NavrefCorner){nav_to_public(found.corners[i].position), found.corners[i].takes_link};
    *path = (NavrefPath){found.status == NAV_PATH_COMPLETE, found.corner_count, found.length};
    return problem;
}

const NavrefError *navref_query_nearest(NavrefQuery *query, const NavrefFilter *filter,
                                        NavrefPoint point, float reach, NavrefHit *hit)
{
    static const NavProblem BAD_REACH = {"the reach is not from 0 to 1,000 m",
                                         "give one of a few metres, which is also far quicker"};
    NavFilter inner;
    NavSpot spot = {0};
    NavVec from = nav_from_public(point);
    const NavProblem *problem =
        nav_is_within(reach, 0, 1000) ? check_question(filter, point, point, &inner) : &BAD_REACH;
    if (!problem)
        problem = nav_query_nearest(query, &inner, from, (NavVec){reach, reach, reach}, &spot);
    float distance = nav_distance(from, spot.point);
    *hit = spot.found && distance <= reach
               ? (NavrefHit){1, 1, nav_to_public(spot.point), .distance = distance}
               : (NavrefHit){0};
    return problem;
}

static NavrefHit hit_to_public(NavEdgeHit hit)
{
    return (NavrefHit){hit.on_mesh, hit.hit, nav_to_public(hit.point), nav_to_public(hit.normal),
                       hit.distance};
}

const NavrefError *navref_query_raycast(NavrefQuery *query, const NavrefFilter *filter,
                                        NavrefPoint from, NavrefPoint to, NavrefHit *hit)
{
    NavFilter inner;
    NavEdgeHit found = {0};
    const NavProblem *problem = check_question(filter, from, to, &inner);
    if (!problem)
        problem =
            nav_query_raycast(query, &inner, nav_from_public(from), nav_from_public(to), &found);
    *hit = hit_to_public(found);
    return problem;
}

const NavrefError *navref_query_closest_edge(NavrefQuery *query, const NavrefFilter *filter,
                                             NavrefPoint point, NavrefHit *hit)
{
    NavFilter inner;
    NavEdgeHit found = {0};
    const NavProblem *problem = check_question(filter, point, point, &inner);
    if (!problem)
        problem = nav_query_edge(query, &inner, nav_from_public(point), &found);
    *hit = hit_to_public(found);
    return problem;
}

typedef struct {
    NavrefTriangle *items;
    size_t count, capacity;
} Triangles;

static void keep_triangle(void *context, const NavBakeTriangle *triangle)
{
    Triangles *kept = context;
    for (size_t i = 0; kept->count < kept->capacity && i < 3; i++)
        kept->items[kept->count].corners[i] = nav_to_public(triangle->corners[i]);
    kept->count++;
}

const NavrefError *navref_query_triangles(NavrefQuery *query, const NavrefFilter *filter,
                                          NavrefTriangle *triangles, size_t capacity, size_t *count)
{
    NavFilter inner;
    Triangles kept = {triangles, 0, capacity};
    const NavProblem *problem = nav_filter_from_public(filter, &inner);
    if (!problem)
        nav_query_triangles(query, &inner, keep_triangle, &kept);
    *count = kept.count;
    return problem;
}
