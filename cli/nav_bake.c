#include "cli/command.h"
#include "core/output.h"
#include "ingest/maps/bake_file.h"
#include "ingest/maps/detour/write.h"
#include "report/mesh/answers.h"

static const Option OWN_OPTIONS[] = {
    {"output", "FILE", "the tile cache to write", OPTION_WRITES, 'o'},
    {"agent", "NAME", "which of a scene's [bake] sections (default the first)", 0, 0},
    {"radius", "LENGTH", "the agent's (default 0.6 m)", 0, 0},
    {"height", "LENGTH", "the agent's (default 2 m)", 0, 0},
    {"climb", "LENGTH", "the highest step (default 0.9 m)", 0, 0},
    {"slope", "DEGREES", "the steepest floor (default 45)", 0, 0},
    {"cell-size", "LENGTH", "default half the radius", 0, 0},
    {"cell-height", "LENGTH", "default the cell size, up to 0.2 m", 0, 0},
    {"tile-size", "CELLS", "8 to 255 (default 48)", 0, 0},
    {0},
};

static bool read_length(const Invocation *invocation, const char *name, const Frame *frame,
                        float *metres, Error *error)
{
    double length = NAN;
    if (!option_number(invocation, name, 0, NAV_FARTHEST_METRES, &length, error))
        return false;
    if (!isnan(length))
        *metres = frame_to_metres(frame, (float)length);
    return true;
}

static bool read_settings(const Invocation *invocation, BakeJob *job, Error *error)
{
    NavVoxels *voxels = &job->settings.voxels;
    double slope = job->settings.slope_degrees;
    size_t tile_cells = 0;
    if (!read_length(invocation, "radius", &job->frame, &voxels->agent_radius, error) ||
        !read_length(invocation, "height", &job->frame, &voxels->agent_height, error) ||
        !read_length(invocation, "climb", &job->frame, &voxels->agent_climb, error) ||
        !read_length(invocation, "cell-size", &job->frame, &voxels->cell_size, error) ||
        !read_length(invocation, "cell-height", &job->frame, &voxels->cell_height, error) ||
        !option_number(invocation, "slope", 1, 89, &slope, error) ||
        !option_count(invocation, "tile-size", NAV_SMALLEST_TILE_CELLS, NAV_LARGEST_TILE_CELLS,
                      &tile_cells, error))
        return false;
    job->settings.slope_degrees = (float)slope;
    if (tile_cells)
        voxels->tile_cells = (int32_t)tile_cells;
    return true;
}

static void warn_of_doubts(Invocation *invocation, const MeshFile *baked)
{
    const NavTileSet *set = baked->mesh->tiles;
    size_t loose = 0;
    for (uint32_t i = 0; i < set->link_count; i++)
        loose += set->links[i].state != NAV_OFF_LINK_JOINED;
    if (loose)
        warn(&invocation->warnings, "loose_links",
             "%zu of %u link crossings did not connect. `snag check` on the mesh says which, and "
             "why.",
             loose, set->link_count);
    if (!frame_is_of_tiles(&baked->frame))
        warn(&invocation->warnings, "mesh_frame",
             "The mesh is y up and in metres, as Detour's are, and the level is not. To keep the "
             "level's "
             "coordinates, give a scene with [bake] to --nav.");
}

static bool write_cache(Invocation *invocation, const MeshFile *baked, Error *error)
{
    const char *path = option_text(invocation, "output");
    Text bytes = {0};
    bool ok = (tset_write(baked->mesh->tiles, &bytes) ||
               FAIL(error,
                    "%s: the mesh has too many tiles and polygons for Detour" HINT
                    "use larger cells, or declare smaller bounds",
                    baked->path)) &&
              output_write(path, (Slice){bytes.bytes, bytes.length}, error);
    text_free(&bytes);
    if (!ok)
        return false;
    warn_of_doubts(invocation, baked);
    Result result = result_new();
    written_mesh_report(&result, baked->mesh, &TILE_FRAME, path);
    return print_result(invocation, &result, error);
}

static bool run(Invocation *invocation, Error *error)
{
    if (invocation->paths[0].count != 1 || !option_given(invocation, "output"))
        return refuse_usage(invocation, "it takes one level, and -o FILE", error);
    const char *level = invocation->paths[0].items[0];
    BakeJob job = bake_job_new();
    MeshFile baked = {0};
    bool ok =
        bake_job_read(level, option_text(invocation, "agent"), &job, &invocation->warnings, error);
    ARRAY_EACH(char *, input, job.inputs)
        output_protect(*input);
    ok = ok && read_settings(invocation, &job, error) &&
         bake_job_run(&job, level, &baked, &invocation->warnings, error) &&
         write_cache(invocation, &baked, error);
    mesh_file_free(&baked);
    bake_job_free(&job);
    return ok;
}

const Command NAV_BAKE_COMMAND = {
    .name = "bake",
    .summary = "Bake a level into a Detour tile cache",
    .usage = "nav bake LEVEL -o FILE [OPTION...]",
    .about =
        "LEVEL is an OBJ model, RecastDemo's .gset, or a scene, which can also give area types,\n"
        "modifiers, volumes and links. Lengths are in the level's units, and replace its own.\n",
    .examples = "snag nav bake level.obj -o level.tset --radius 0.4\n"
                "snag nav bake level.ini -o ogre.tset --agent ogre\n",
    .options = (const Option *const[]){OWN_OPTIONS, NULL},
    .run = run,
};
