// An OBJ model as a world, in which each object or group is a part, or as a navmesh.
#include "ingest/maps/polygons/obj_model.h"
#include "ingest/maps/polygons/polygon_mesh.h"
#include "ingest/maps/polygons/triangulate.h"
#include "ingest/maps/world_formats.h"

#include <strings.h>

static const float WALL_NORMAL_Z = 0.1f;   // a face whose normal rises less is a wall
static const double MOST_WALL_SHARE = 0.1; // of a navmesh's area; a few slivers are usual

static char *describe_frame(const Frame *frame)
{
    return mem_format("%s up, in %s", frame->y_up ? "y" : "z", UNITS[frame->unit].plural);
}

static void add_to_world(void *builder, const NavVec corners[3])
{
    nav_world_add_triangle(builder, corners[0], corners[1], corners[2]);
}

bool obj_read(const MapInput *input, const Frame *frame, NavWorldBuilder *builder, WorldFile *file)
{
    ObjModel model;
    bool ok = obj_model_read(input, frame, &model);
    ARRAY_EACH(NavVec, corner, model.corners)
        *corner = frame_in(&model.frame, *corner);
    for (size_t i = 0; ok && i < model.faces.count; i++) {
        const ObjFace *face = &model.faces.items[i];
        const ObjPart *part = &model.parts.items[face->part];
        const char *name = *part->group ? part->group : part->object;
        if (!i || face[-1].part != face->part)
            nav_world_begin_part(builder, *name ? name : "model", NAV_TERRAIN);
        triangulate(model.corners.items + face->first_corner, face->corner_count, add_to_world,
                    builder);
    }
    file->format = "obj";
    file->variant = describe_frame(&model.frame);
    obj_model_free(&model);
    return ok &&
           (builder->shapes.count || builder->failed ||
            FAIL(input->error, "%s: the model has no faces with any area" HINT "export it again",
                 input->path));
}

bool obj_says_navmesh(Slice head)
{
    TextLines lines = text_lines(head);
    for (Slice line; text_next_line(&lines, &line) && !slice_skip(&line, "v ");) {
        if ((slice_skip(&line, "g ") || slice_skip(&line, "o ")) &&
            scan_holds_any_case(line, "navmesh"))
            return obj_recognise(head);
    }
    return false;
}

static bool refuse_level(const MapInput *input, const ObjModel *model)
{
    double whole = 0, walls = 0;
    ARRAY_EACH(const ObjFace, face, model->faces) {
        const NavVec *corners = model->corners.items + face->first_corner;
        for (size_t i = 2; i < face->corner_count; i++) {
            NavVec normal =
                nav_cross(nav_sub(corners[i - 1], corners[0]), nav_sub(corners[i], corners[0]));
            float area = nav_length(normal);
            whole += area;
            walls += fabsf(normal.y) < WALL_NORMAL_Z * area ? area : 0;
        }
    }
    return walls <= MOST_WALL_SHARE * whole ||
           FAIL(input->error,
                "%s: %.0f %% of this model is walls when %s is up, so it is not a navmesh" HINT
                "bake a level with 'snag nav bake', or give it as --world; for other axes, put "
                "# up=%s above the first vertex",
                input->path, 100 * walls / whole, model->frame.y_up ? "y" : "z",
                model->frame.y_up ? "z" : "y");
}

bool obj_mesh_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    ObjModel model;
    bool ok = obj_model_read(input, &TILE_FRAME, &model);
    ARRAY_EACH(NavVec, corner, model.corners)
        *corner = frame_to_tiles(&model.frame, *corner);
    if (ok && refuse_level(input, &model)) {
        PolygonMesh polygons = polygon_mesh_new();
        ARRAY_EACH(const ObjFace, face, model.faces)
            polygon_mesh_add(&polygons, model.corners.items + face->first_corner,
                             face->corner_count);
        polygon_mesh_build(&polygons, builder);
        polygon_mesh_free(&polygons);
        file->format = "obj-navmesh";
        file->variant = describe_frame(&model.frame);
        file->frame = model.frame;
    }
    obj_model_free(&model);
    return file->format != NULL;
}
