#include "report/page/scenery.h"

#include "report/figure/cubes.h"
#include "report/figure/walls.h"
#include "report/page/shapes.h"

// Beyond this many, an arm's cubes are merged into larger ones, which keeps the page small.
enum { MOST_CUBES = 12000 };

static const float WALL_STEP = 4, WALL_MARGIN = 48; // u

static json_t *frame_json(const Frame *frame)
{
    json_t *object = json_object();
    json_put(object, "axes",
             json_pack("[iii]", frame_axis(frame, 0), frame_axis(frame, 1), frame_axis(frame, 2)));
    json_put(object, "unit", json_text(frame_unit(frame)));
    json_put(object, "scale", json_finite(frame_length_in(frame, 1)));
    json_put(object, "originHeight", json_finite(frame->origin_height));
    return object;
}

static void add_shape(void *shapes, const NavVec *corners, uint32_t count)
{
    shapes_add(shapes, 0, corners, count);
}

static json_t *floors_json(const NavWorld *world)
{
    Shapes shapes = {0};
    if (world)
        nav_world_visit_floors(world, add_shape, &shapes);
    return shapes_take(&shapes);
}

static json_t *walls_json(const NavWorld *world, const NavMesh *mesh)
{
    Shapes shapes = {0};
    walls_visit(world, mesh, nav_box_grown(mesh->bounds, WALL_MARGIN), WALL_STEP, add_shape,
                &shapes);
    return shapes_take(&shapes);
}

static json_t *areas_json(const NavMesh *mesh)
{
    Shapes shapes = {0};
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        const NavArea *area = &mesh->areas[i];
        shapes_add(&shapes, area->id, mesh->corners + area->first_corner, area->corner_count);
    }
    return shapes_take(&shapes);
}

// By the name of their kind. Between polygons, a walk is plain from their sharing an edge.
static json_t *links_json(const NavMesh *mesh)
{
    ARRAY(Shapes) kinds = {0};
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        const NavLink *link = &mesh->links[i];
        if (link->to == NAV_NONE || (link->kind == NAV_LINK_WALK && mesh->kind->has_surface))
            continue;
        while (kinds.count <= link->kind)
            ARRAY_PUSH(kinds, (Shapes){0});
        shapes_add(&kinds.items[link->kind], 0, (NavVec[]){link->start, link->end}, 2);
    }
    json_t *object = json_object();
    for (size_t kind = 0; kind < kinds.count; kind++) {
        if (kinds.items[kind].digits.length)
            json_put(object, nav_link_kind_name((NavLinkKind)kind),
                     shapes_take(&kinds.items[kind]));
    }
    ARRAY_FREE(kinds);
    return object;
}

static json_t *ladders_json(const NavMesh *mesh)
{
    Shapes shapes = {0};
    for (uint32_t i = 0; i < mesh->ladder_count; i++) {
        const NavLadder *ladder = &mesh->ladders[i];
        shapes_add(&shapes, ladder->id, (NavVec[]){ladder->bottom, ladder->top}, 2);
    }
    return shapes_take(&shapes);
}

// Each cube is one point, counted in cubes. Its tag is the log, base 2, of the milliseconds in it.
static json_t *visits_json(const VisitCounter *visits)
{
    Cubes cubes = cubes_visited(visits, MOST_CUBES);
    Shapes shapes = {0};
    ARRAY_EACH(const Keyed, cube, cubes.all) {
        Voxel voxel = voxel_of_key(cube->key);
        shapes_add(&shapes, (uint32_t)ilogb((double)cube->value + 1),
                   &(NavVec){(float)voxel.x, (float)voxel.y, (float)voxel.z}, 1);
    }
    ARRAY_FREE(cubes.all);
    return json_pack("{soso}", "size", json_finite(cubes.size), "cubes", shapes_take(&shapes));
}

json_t *scenery_json(const Scenery *scenery)
{
    static const NavMesh no_mesh = {.kind = &NAV_WAYPOINTS};
    const NavMesh *mesh = scenery->mesh ? scenery->mesh : &no_mesh;
    const NavWorld *world = scenery->world && !scenery->world->approximated ? scenery->world : NULL;
    json_t *object = json_object(), *visits = json_array();
    for (size_t arm = 0; arm < scenery->arm_count; arm++)
        json_add(visits, visits_json(&scenery->visits[arm]));
    json_put(object, "frame", frame_json(scenery->frame));
    json_put(object, "waypoints", json_boolean(!mesh->kind->has_surface));
    // A mesh of polygons shows the floors by itself, in a fraction of the bytes.
    json_put(object, "floors", floors_json(mesh->kind->has_surface ? NULL : world));
    json_put(object, "areas", areas_json(mesh));
    json_put(object, "walls", walls_json(world, mesh));
    json_put(object, "links", links_json(mesh));
    json_put(object, "ladders", ladders_json(mesh));
    json_put(object, "visits", visits);
    return object;
}
