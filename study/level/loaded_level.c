#include "study/level/loaded_level.h"

#include "core/files.h"
#include "core/output.h"
#include "ingest/maps/mesh_formats.h"

static bool read_file(LoadedLevel *loaded, const char *path, Warnings *warnings, Error *error)
{
    output_protect(path);
    if (!scene_sniff(path)) {
        loaded->mesh = &loaded->own_mesh;
        bool ok =
            mesh_file_read(path, &loaded->own_mesh, warnings, error) &&
            (!map_sniff(path, NULL, packed_nav_recognise) ||
             world_file_read(path, &loaded->mesh->frame, &loaded->own_world, warnings, error));
        loaded->world = loaded->own_world.world;
        return ok;
    }
    if (!scene_read(path, &loaded->scene, warnings, error))
        return false;
    loaded->world = loaded->scene.world.world;
    if (loaded->world)
        output_protect(loaded->scene.world.path);
    if (loaded->scene.mesh.mesh) {
        loaded->mesh = &loaded->scene.mesh;
        output_protect(loaded->mesh->path);
    }
    return true;
}

static char *name_map(const char *path, const char *map, const MapCache *map_cache)
{
    if (!map && path)
        return mem_substring(path_name(path), strcspn(path_name(path), "."));
    const char *name = map ? map : map_cache_implied_map(map_cache);
    return mem_string(name ? name : "");
}

bool loaded_level_open(LoadedLevel *loaded, const char *path, const char *map, MapCache *map_cache,
                       Warnings *warnings, Error *error)
{
    *loaded = (LoadedLevel){.map = name_map(path, map, map_cache)};
    if (path && !read_file(loaded, path, warnings, error))
        return false;
    if (!loaded->mesh && *loaded->map &&
        !map_cache_mesh(map_cache, &(MeshWanted){.map = loaded->map}, &loaded->mesh, error))
        return false;
    if (!loaded->mesh)
        return FAIL(error,
                    "there is no mesh%s%.200s" HINT
                    "name a scene with [area] sections, or give --nav FILE, or --maps DIR with "
                    "--map NAME",
                    *loaded->map ? " for " : "", loaded->map);
    loaded->has_own_world = loaded->world;
    if (loaded->world && !map_cache_world_is_typed(map_cache))
        return true;

    const WorldFile *world = NULL;
    if (!map_cache_world(map_cache, loaded->map, &loaded->mesh->frame, &world, error))
        return false;
    if (path && loaded->world && (!world || strcmp(path, world->path) == 0))
        return true;
    if (path && loaded->world && !loaded->world->approximated)
        warn(warnings, "world_replaced",
             "%s has solids of its own, and they are not used, because --world names %s. To use "
             "them, drop --world.",
             path, world->path);
    loaded->has_own_world = false;
    loaded->world = world ? world->world : NULL;
    return true;
}

void loaded_level_free(LoadedLevel *loaded)
{
    free(loaded->map);
    scene_free(&loaded->scene);
    mesh_file_free(&loaded->own_mesh);
    world_file_free(&loaded->own_world);
}
