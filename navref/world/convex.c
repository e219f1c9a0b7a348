#include "navref/world/convex.h"

#include "navref/grow.h"

#include <string.h>

static const double ON_PLANE = 1e-4;      // u
static const float THINNEST = 1e-3f;      // u
static const float SHORTEST_EDGE = 0.1f;  // u; a shorter one has no reliable direction
static const float BEVEL_SLACK = 0.02f;   // u that a corner may stand in front of a bevel's edge
static const float SAME_NORMAL = 1e-5f;   // in length of the difference
static const float SMALLEST_SINE = 1e-3f; // between an edge and an axis

// Faces are cut from a square far larger than any map, which single precision cannot do.
typedef struct {
    double x, y, z;
} Point;

static Point point_along(Point from, Point direction, double amount)
{
    return (Point){from.x + direction.x * amount, from.y + direction.y * amount,
                   from.z + direction.z * amount};
}

static Point point_cross(Point a, Point b)
{
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double height_over(const NavPlane *plane, Point point)
{
    return plane->normal.x * point.x + plane->normal.y * point.y + plane->normal.z * point.z -
           plane->distance;
}

static void huge_square(const NavPlane *plane, Point square[4])
{
    Point normal = {plane->normal.x, plane->normal.y, plane->normal.z};
    double length_squared = normal.x * normal.x + normal.y * normal.y + normal.z * normal.z;
    Point middle = point_along((Point){0}, normal, plane->distance / length_squared);
    Point across = point_cross(normal, fabs(normal.z) > 0.5 ? (Point){1, 0, 0} : (Point){0, 0, 1});
    Point up = point_cross(normal, across);
    double reach = 8.0 * NAV_WORLD_REACH;
    for (int i = 0; i < 4; i++)
        square[i] = point_along(point_along(middle, across, i == 0 || i == 3 ? -reach : reach), up,
                                i < 2 ? -reach : reach);
}

static uint32_t keep_behind(const NavPlane *plane, Point *polygon, uint32_t count)
{
    Point kept[NAV_MOST_FACE_CORNERS];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count && kept_count + 2 <= NAV_MOST_FACE_CORNERS; i++) {
        Point here = polygon[i], next = polygon[i + 1 < count ? i + 1 : 0];
        double a = height_over(plane, here), b = height_over(plane, next);
        if (a <= ON_PLANE)
            kept[kept_count++] = here;
        if ((a > ON_PLANE && b < -ON_PLANE) || (a < -ON_PLANE && b > ON_PLANE))
            kept[kept_count++] = point_along(here, point_along(next, here, -1), a / (a - b));
    }
    memcpy(polygon, kept, kept_count * sizeof *kept);
    return kept_count < 3 ? 0 : kept_count;
}

// Rounds away the dust of the cutting, so that a corner at 0 is at 0.
static float tidy(double coordinate)
{
    return fabs(coordinate) < 1e-6 ? 0 : (float)coordinate;
}

uint32_t nav_convex_face(const NavPlane *planes, uint32_t plane_count, uint32_t face,
                         NavVec corners[NAV_MOST_FACE_CORNERS])
{
    Point polygon[NAV_MOST_FACE_CORNERS];
    huge_square(&planes[face], polygon);
    uint32_t count = 4;
    for (uint32_t i = 0; i < plane_count && count; i++) {
        if (i != face)
            count = keep_behind(&planes[i], polygon, count);
    }
    for (uint32_t i = 0; i < count; i++)
        corners[i] = (NavVec){tidy(polygon[i].x), tidy(polygon[i].y), tidy(polygon[i].z)};
    return count;
}

NavVec nav_polygon_normal(const NavVec *corners, size_t count)
{
    NavVec sum = {0};
    for (size_t i = 2; i < count; i++)
        sum = nav_add(
            sum, nav_cross(nav_sub(corners[i - 1], corners[0]), nav_sub(corners[i], corners[0])));
    return nav_unit(sum);
}

void nav_box_planes(NavBox box, NavPlane planes[NAV_BOX_FACES])
{
    planes[0] = (NavPlane){{-1, 0, 0}, -box.min.x};
    planes[1] = (NavPlane){{1, 0, 0}, box.max.x};
    planes[2] = (NavPlane){{0, -1, 0}, -box.min.y};
    planes[3] = (NavPlane){{0, 1, 0}, box.max.y};
    planes[4] = (NavPlane){{0, 0, -1}, -box.min.z};
    planes[5] = (NavPlane){{0, 0, 1}, box.max.z};
}

typedef struct {
    NavVec start, end;
} Edge;

typedef struct {
    NavConvex convex;
    Edge *edges; // of every face, so their starts are all the corners
    uint32_t edge_count;
    bool failed;
} Draft;

static bool is_axial(NavVec normal)
{
    return (normal.x != 0) + (normal.y != 0) + (normal.z != 0) <= 1;
}

static void add_plane(Draft *draft, NavPlane plane)
{
    NAV_APPEND(draft->convex.planes, draft->convex.plane_count, draft->failed, plane);
}

static void add_face(Draft *draft, const NavPlane *faces, uint32_t face_count, uint32_t face)
{
    NavVec corners[NAV_MOST_FACE_CORNERS];
    uint32_t count = nav_convex_face(faces, face_count, face, corners);
    if (count && !is_axial(faces[face].normal))
        add_plane(draft, faces[face]);
    for (uint32_t i = 0; i < count; i++) {
        NavBox corner = {corners[i], corners[i]}, *bounds = &draft->convex.bounds;
        *bounds = draft->edge_count ? nav_box_union(*bounds, corner) : corner;
        NAV_APPEND(draft->edges, draft->edge_count, draft->failed,
                   (Edge){corners[i], corners[(i + 1) % count]});
    }
}

// Adds the plane through `on_edge` if the whole solid is behind it.
static void try_bevel(Draft *draft, NavVec normal, NavVec on_edge)
{
    float farthest = 0;
    for (uint32_t i = 0; i < draft->edge_count; i++) {
        farthest = nav_max(farthest, nav_dot(normal, nav_sub(draft->edges[i].start, on_edge)));
        if (farthest > BEVEL_SLACK)
            return;
    }
    for (uint32_t i = 0; i < draft->convex.plane_count; i++) {
        if (nav_distance(draft->convex.planes[i].normal, normal) < SAME_NORMAL)
            return;
    }
    add_plane(draft, (NavPlane){normal, nav_dot(normal, on_edge) + farthest});
}

static void add_bevels(Draft *draft, Edge edge)
{
    static const NavVec axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (nav_distance(edge.start, edge.end) < SHORTEST_EDGE)
        return;
    NavVec direction = nav_unit(nav_sub(edge.end, edge.start));
    // The neighbouring face holds this edge reversed, and so tries the opposite normals.
    for (int axis = 0; axis < 3; axis++) {
        NavVec normal = nav_cross(direction, axes[axis]);
        if (nav_length(normal) > SMALLEST_SINE && !is_axial(normal))
            try_bevel(draft, nav_unit(normal), edge.start);
    }
}

static bool is_closed_and_full(NavBox bounds)
{
    NavVec size = nav_sub(bounds.max, bounds.min);
    return nav_min(size.x, nav_min(size.y, size.z)) >= THINNEST && nav_is_in_reach(bounds.min) &&
           nav_is_in_reach(bounds.max);
}

bool nav_convex_make(const NavPlane *faces, uint32_t face_count, NavConvex *convex, bool *failed)
{
    Draft draft = {0};
    for (uint32_t i = 0; i < face_count; i++)
        add_face(&draft, faces, face_count, i);
    draft.convex.face_count = draft.convex.plane_count;
    bool solid = is_closed_and_full(draft.convex.bounds);
    for (uint32_t i = 0; solid && draft.convex.face_count && i < draft.edge_count; i++)
        add_bevels(&draft, draft.edges[i]);
    free(draft.edges);
    *failed |= draft.failed;
    if (!solid || draft.failed) {
        free(draft.convex.planes);
        return false;
    }
    *convex = draft.convex;
    return true;
}

// Rounded outward, so that no ray slips between two triangles that share an edge.
static NavPlane plane_past(const NavVec corners[3], NavVec normal)
{
    double furthest = -INFINITY;
    for (int i = 0; i < 3; i++)
        furthest =
            fmax(furthest, (double)normal.x * corners[i].x + (double)normal.y * corners[i].y +
                               (double)normal.z * corners[i].z);
    float distance = (float)furthest;
    return (NavPlane){normal, distance < furthest ? nextafterf(distance, INFINITY) : distance};
}

uint32_t nav_triangle_planes(const NavVec corners[3], NavVec normal,
                             NavPlane planes[NAV_MOST_TRIANGLE_PLANES])
{
    const float smallest_sine = 1e-3f;
    uint32_t count = 0;
    planes[count++] = plane_past(corners, normal.z < 0 ? nav_scale(normal, -1) : normal);
    planes[count++] = plane_past(corners, nav_scale(planes[0].normal, -1));
    for (int i = 0; i < 3; i++) {
        NavVec edge = nav_sub(corners[(i + 1) % 3], corners[i]);
        NavVec inward = nav_sub(corners[(i + 2) % 3], corners[i]);
        const NavVec bevels[] = {{edge.y, -edge.x, 0}, {-edge.z, 0, edge.x}, {0, edge.z, -edge.y}};
        for (int axis = 0; axis < 3; axis++) {
            NavVec bevel = bevels[axis];
            bool in_the_bounds = (bevel.x != 0) + (bevel.y != 0) + (bevel.z != 0) < 2;
            if (in_the_bounds || nav_length(bevel) <= nav_length(edge) * smallest_sine)
                continue;
            float outward = nav_dot(bevel, inward) > 0 ? -1.0f : 1.0f;
            planes[count++] = plane_past(corners, nav_scale(nav_unit(bevel), outward));
        }
    }
    return count;
}
