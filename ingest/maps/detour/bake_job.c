#include "ingest/maps/detour/bake_job.h"

#include "ingest/maps/detour/sets.h"
#include "ingest/maps/polygons/triangulate.h"
#include "navref/box_tree.h"

static const float FINEST_USUAL_CELL = 0.05f; // m

BakeJob bake_job_new(void)
{
    BakeJob job = {.frame = TILE_FRAME, .settings = nav_bake_defaults()};
    job.settings.voxels.cell_size = job.settings.voxels.cell_height = 0;
    return job;
}

void bake_job_free(BakeJob *job)
{
    ARRAY_FREE(job->triangles);
    ARRAY_FREE(job->volumes);
    ARRAY_FREE(job->links);
    strings_free(&job->inputs);
}

typedef struct {
    BakeJob *job;
    uint8_t type;
} Face;

static void add_triangle(void *context, const NavVec corners[3])
{
    const Face *face = context;
    ARRAY_PUSH(face->job->triangles,
               (NavBakeTriangle){{corners[0], corners[1], corners[2]}, face->type});
}

void bake_job_add_model(BakeJob *job, ObjModel *model, const uint8_t *types)
{
    ARRAY_EACH(NavVec, corner, model->corners)
        *corner = frame_to_tiles(&model->frame, *corner);
    ARRAY_EACH(const ObjFace, face, model->faces) {
        Face added = {job, types ? types[face->part] : NAV_AREA_TYPE_WALKABLE};
        if (added.type != LEFT_OUT)
            triangulate(model->corners.items + face->first_corner, face->corner_count, add_triangle,
                        &added);
    }
}

bool bake_job_load_model(BakeJob *job, const char *path, const Frame *frame, ObjModel *model,
                         Error *error)
{
    Text contents = {0};
    *model = (ObjModel){0};
    strings_add(&job->inputs, path);
    bool ok = map_load(path, &contents, error) &&
              obj_model_read(&(MapInput){path, {contents.bytes, contents.length}, NULL, error},
                             frame, model);
    text_free(&contents);
    return ok;
}

static NavBake settle(const BakeJob *job)
{
    NavBake bake = job->settings;
    NavVoxels *voxels = &bake.voxels;
    if (voxels->cell_size == 0)
        voxels->cell_size = nav_max(voxels->agent_radius / 2, FINEST_USUAL_CELL);
    if (voxels->cell_height == 0)
        voxels->cell_height = nav_min(voxels->cell_size, nav_bake_defaults().voxels.cell_height);
    bake.triangles = job->triangles.items;
    bake.triangle_count = (uint32_t)job->triangles.count;
    bake.volumes = job->volumes.items;
    bake.volume_count = (uint32_t)job->volumes.count;
    for (uint32_t i = 0; !job->has_bounds && i < bake.triangle_count; i++) {
        NavBox box = nav_box_around(bake.triangles[i].corners, 3);
        bake.bounds = i ? nav_box_union(bake.bounds, box) : box;
    }
    return bake;
}

static bool bake_into(const BakeJob *job, const MapInput *input, NavMeshBuilder *builder)
{
    NavTileSet *set = builder->mesh.tiles = mem_zeroed(1, sizeof *set);
    set->link_count = (uint32_t)job->links.count;
    set->links = mem_copy(job->links.items, job->links.count, sizeof *set->links);
    memcpy(set->area_types, job->area_types, sizeof set->area_types);
    NavBake bake = settle(job);
    const NavProblem *problem = nav_bake(&bake, set);
    if (problem)
        return FAIL(input->error, "%s: %s" HINT "%s", input->path, problem->what, problem->hint);
    if (!set->tile_count)
        return FAIL(input->error,
                    "%s: no floor is left for an agent of radius %g m and height %g m" HINT
                    "check that floors face up and are wider than the agent; an OBJ is y up and in "
                    "metres unless it begins with # up=z or # units=u",
                    input->path, bake.voxels.agent_radius, bake.voxels.agent_height);
    return set_build_model(input, builder);
}

bool bake_job_run(const BakeJob *job, const char *path, MeshFile *file, Warnings *warnings,
                  Error *error)
{
    NavMeshBuilder builder = {0};
    *file = (MeshFile){0};
    if (!bake_into(job, &(MapInput){path, {0}, warnings, error}, &builder)) {
        nav_mesh_abandon(&builder);
        return false;
    }
    char *variant = set_describe_cache(builder.mesh.tiles);
    *file = (MeshFile){.path = mem_string(path),
                       .format = "scene",
                       .variant = variant,
                       .frame = job->frame,
                       .mesh = nav_mesh_finish(&builder)};
    if (!file->mesh)
        mem_exhausted();
    return true;
}
