#include "ingest/maps/bake_file.h"

#include "ingest/maps/detour/gset.h"
#include "ingest/maps/scene/bake.h"

static bool read_model(const MapInput *input, BakeJob *job)
{
    if (obj_says_navmesh(input->bytes))
        warn(
            input->warnings, "baked_twice",
            "%s calls itself a navmesh, and baking shrinks it by the agent's radius again. Give it "
            "to --nav as it is.",
            input->path);
    ObjModel model;
    bool ok = obj_model_read(input, &TILE_FRAME, &model);
    if (ok)
        bake_job_add_model(job, &model, NULL);
    job->frame = model.frame;
    obj_model_free(&model);
    return ok;
}

static bool read_level(const MapInput *input, BakeJob *job)
{
    if (obj_recognise(input->bytes))
        return read_model(input, job);
    if (gset_recognise(input->bytes))
        return gset_read(input, job);
    return FAIL(input->error,
                "%s: this does not begin like a level that snag bakes" HINT
                "give an OBJ model, a .gset, or a scene that begins with [scene]",
                input->path);
}

bool bake_job_read(const char *path, const char *agent, BakeJob *job, Warnings *warnings,
                   Error *error)
{
    strings_add(&job->inputs, path);
    if (scene_sniff(path))
        return scene_read_bake_job(path, agent, job, warnings, error);
    if (agent)
        return FAIL(error,
                    "%s: only a scene has agent types to choose from" HINT
                    "leave --agent out, and give --radius and --height",
                    path);
    Text contents = {0};
    bool ok =
        map_load(path, &contents, error) &&
        read_level(&(MapInput){path, {contents.bytes, contents.length}, warnings, error}, job);
    text_free(&contents);
    return ok;
}
