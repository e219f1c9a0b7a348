#include "ingest/maps/mesh_file.h"

#include "ingest/maps/axes.h"
#include "ingest/maps/mesh_formats.h"
#include "ingest/maps/scene/scene.h"

bool mesh_file_sniff(const char *path)
{
    return mesh_formats_sniff(path) || scene_sniff(path);
}

static bool take_from_scene(const char *path, MeshFile *file, Warnings *warnings, Error *error)
{
    *file = (MeshFile){0};
    Scene scene;
    if (!scene_read(path, &scene, warnings, error))
        return false;
    *file = scene.mesh;
    scene.mesh = (MeshFile){0};
    scene_free(&scene);
    return file->mesh ||
           FAIL(error, "%s: this scene has no mesh" HINT "add [area] sections, or mesh = FILE",
                path);
}

bool mesh_file_read(const char *path, MeshFile *file, Warnings *warnings, Error *error)
{
    bool ok =
        (scene_sniff(path) ? take_from_scene : mesh_formats_read)(path, file, warnings, error);
    axes_apply_chosen(&file->frame);
    return ok;
}
