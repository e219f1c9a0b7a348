#include "ingest/maps/axes.h"

static const double MOST_OFF_MESH = 0.1; // of the positions
static const float LONE_POINT_RANGE = 8; // u; of 48 ways to turn one point, some land near a mesh

static Axes chosen;

void axes_choose(Axes axes)
{
    chosen = axes;
}

void axes_apply_chosen(Frame *frame)
{
    if (chosen.of[0])
        frame->axes = chosen;
}

// In u, summed. INFINITY when too many are off the mesh.
static float misfit(const NavMesh *mesh, const Frame *read, const Frame *tried,
                    const NavVec *points, size_t count)
{
    float sum = 0;
    size_t off = 0;
    for (size_t i = 0; i < count; i++) {
        NavNearest area = nav_mesh_area_at(mesh, frame_in(tried, frame_out(read, points[i])));
        off += area.index == NAV_NONE || (count == 1 && area.distance > LONE_POINT_RANGE);
        if ((double)off > MOST_OFF_MESH * (double)count)
            return INFINITY;
        sum += area.distance;
    }
    return sum;
}

// Of equal fits, the one that swaps and flips least.
Axes axes_that_fit(const MeshFile *mesh, const Frame *frame, const NavVec *points, size_t count)
{
    static const int8_t orders[][3] = {{1, 2, 3}, {1, 3, 2}, {3, 2, 1},
                                       {2, 1, 3}, {3, 1, 2}, {2, 3, 1}};
    static const int8_t signs[][3] = {{1, 1, 1},   {-1, 1, 1},  {1, 1, -1},  {1, -1, 1},
                                      {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}, {-1, -1, -1}};
    Frame tried = *frame;
    tried.y_up = mesh->frame.y_up;
    Axes best = {0};
    float least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(orders) * COUNT_OF(signs); i++) {
        for (size_t axis = 0; axis < 3; axis++)
            tried.axes.of[axis] =
                (int8_t)(orders[i / COUNT_OF(signs)][axis] * signs[i % COUNT_OF(signs)][axis]);
        float sum = misfit(mesh->mesh, frame, &tried, points, count);
        if (sum < least - (float)count) { // by 1 u each, which is more than rounding
            least = sum;
            best = tried.axes;
        }
    }
    return best;
}
