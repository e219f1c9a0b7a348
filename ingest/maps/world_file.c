#include "ingest/maps/world_file.h"

#include "ingest/maps/scene/scene.h"
#include "ingest/maps/world_formats.h"

bool world_file_sniff(const char *path)
{
    return world_formats_sniff(path) || scene_sniff(path);
}

static bool take_from_scene(const char *path, WorldFile *file, Warnings *warnings, Error *error)
{
    Scene scene;
    if (!scene_read(path, &scene, warnings, error))
        return false;
    *file = scene.world;
    scene.world = (WorldFile){0};
    scene_free(&scene);
    return file->world ||
           FAIL(error, "%s: this scene has no world" HINT "add [solid] sections, or world = FILE",
                path);
}

bool world_file_read(const char *path, const Frame *frame, WorldFile *file, Warnings *warnings,
                     Error *error)
{
    *file = (WorldFile){0};
    if (scene_sniff(path))
        return take_from_scene(path, file, warnings, error);
    NavWorldBuilder builder = {0};
    if (!world_formats_read(path, frame, &builder, file, warnings, error)) {
        nav_world_abandon(&builder);
        world_file_free(file);
        return false;
    }
    world_formats_finish(&builder, file);
    return true;
}
