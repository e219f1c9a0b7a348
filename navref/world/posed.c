// Sweeps against one part of a world, which may have been moved from where it is stored.
#include "navref/world/shapes.h"

static NavBox posed_box(NavBox box, const NavPose *pose)
{
    const NavVec corners[] = {nav_pose_move(pose, box.min), nav_pose_move(pose, box.max),
                              nav_pose_move(pose, (NavVec){box.min.x, box.max.y, box.min.z}),
                              nav_pose_move(pose, (NavVec){box.max.x, box.min.y, box.min.z})};
    return nav_box_around(corners, sizeof corners / sizeof *corners);
}

// Its new bounds stand in for the bevels, which is exact for a solid with upright sides.
static NavTrace trace_turned(const NavShapes *shapes, const NavShape *shape, const NavPose *pose,
                             NavBox hull, NavVec from, NavVec to)
{
    NavPlane planes[NAV_BOX_FACES + NAV_MOST_FACES];
    NavShape moved = *shape;
    if (shape->is_triangle)
        moved.face_count = (uint16_t)shape->plane_count;
    moved.plane_count = nav_shape_faces(shapes, &moved, planes);
    moved.first = 0;
    moved.bounds = posed_box(shape->bounds, pose);
    for (NavPlane *plane = planes; plane < planes + moved.plane_count; plane++) {
        NavVec on_it = nav_pose_move(pose, nav_scale(plane->normal, plane->distance));
        plane->normal = nav_pose_turn(pose, plane->normal);
        plane->distance = nav_dot(plane->normal, on_it);
    }
    return nav_shape_trace(&(NavShapes){.planes = planes}, &moved, hull, from, to);
}

NavTrace nav_world_trace_part(const NavWorld *world, uint32_t index, NavPose pose, NavBox hull,
                              NavVec from, NavVec to)
{
    const NavShapes *shapes = world->shapes;
    const NavPart *part = &world->parts[index];
    NavTrace trace = {.fraction = 1, .end = to, .part = NAV_NO_PART};
    NavBox swept = nav_box_grown(nav_box_swept(hull, from, to), NAV_TRACE_GAP);
    if (!nav_boxes_overlap(swept, pose.degrees == 0 ? nav_box_moved(part->bounds, pose.offset)
                                                    : posed_box(part->bounds, &pose)))
        return trace;
    // Shifting the part is shifting the hull the other way.
    NavBox shifted = nav_box_moved(hull, nav_scale(pose.offset, -1));
    for (uint32_t i = 0; i < part->shape_count; i++) {
        const NavShape *shape = &shapes->items[part->first_shape + i];
        NavTrace one = pose.degrees == 0 ? nav_shape_trace(shapes, shape, shifted, from, to)
                                         : trace_turned(shapes, shape, &pose, hull, from, to);
        nav_trace_merge(&trace, &one);
    }
    return trace;
}
