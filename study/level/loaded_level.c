#include "study/level/loaded_level.h"

#include "core/files.h"
#include "core/output.h"

static bool read_file(Venue *venue, const char *path, Warnings *warnings, Error *error)
{
    output_protect(path);
    if (!scene_sniff(path)) {
        venue->mesh = &venue->own_mesh;
        return mesh_file_read(path, &venue->own_mesh, warnings, error);
    }
    if (!scene_read(path, &venue->scene, warnings, error))
        return false;
    venue->world = venue->scene.world.world;
    if (venue->world)
        output_protect(venue->scene.world.path);
    if (venue->scene.mesh.mesh) {
        venue->mesh = &venue->scene.mesh;
        output_protect(venue->mesh->path);
    }
    return true;
}

static char *name_map(const char *path, const char *map, const Atlas *atlas)
{
    if (!map && path)
        return mem_substring(path_name(path), strcspn(path_name(path), "."));
    const char *name = map ? map : atlas_implied_map(atlas);
    return mem_string(name ? name : "");
}

bool venue_open(Venue *venue, const char *path, const char *map, Atlas *atlas, Warnings *warnings,
                Error *error)
{
    *venue = (Venue){.map = name_map(path, map, atlas)};
    if (path && !read_file(venue, path, warnings, error))
        return false;
    if (!venue->mesh && *venue->map &&
        !atlas_mesh(atlas, &(MeshWanted){.map = venue->map}, &venue->mesh, error))
        return false;
    if (!venue->mesh)
        return FAIL(error,
                    "there is no mesh%s%.200s" MEND
                    "name a scene with [area] sections, or give --nav FILE, or --maps DIR with "
                    "--map NAME",
                    *venue->map ? " for " : "", venue->map);
    if (venue->world)
        return true;

    const WorldFile *world = NULL;
    if (!atlas_world(atlas, venue->map, &venue->mesh->frame, &world, error))
        return false;
    venue->world = world ? world->world : NULL;
    return true;
}

bool venue_open_replay(const Venue *venue, const Ini *config, const ReplayOptions *options,
                       Replay *replay, Error *error)
{
    if (!replay_open(replay, venue->mesh, venue->world, venue->map, config, error))
        return false;
    replay->title = mem_string(venue->map);
    return replay_read_scene(replay, &venue->scene, error) &&
           replay_choose_agents(replay, venue->mesh, options, error);
}

void venue_free(Venue *venue)
{
    free(venue->map);
    scene_free(&venue->scene);
    mesh_file_free(&venue->own_mesh);
}
