#include "study/check/check_files.h"

static bool are_comparable(const MeshFile *first, const MeshFile *second)
{
    return first->mesh->waypoints == second->mesh->waypoints &&
           first->mesh->rectangles == second->mesh->rectangles &&
           first->frame.y_up == second->frame.y_up && first->frame.metres == second->frame.metres;
}

static bool open_venue(Venue *venue, const char *path, const ExaminationInput *input,
                       Warnings *warnings, Error *error)
{
    if (!venue_open(venue, path, NULL, input->atlas, warnings, error)) {
        if (venue->scene.world.world && !venue->mesh)
            error_set(error,
                      "%s: this scene has no mesh" MEND
                      "add [area] sections, or name the mesh first and give the scene with --world",
                      path);
        return false;
    }
    if (!input->world_is_named)
        return true;
    const WorldFile *named;
    if (!atlas_world(input->atlas, venue->map, &venue->mesh->frame, &named, error))
        return false;
    venue->world = named->world;
    return true;
}

static bool open_venues(Venue *venues, const ExaminationInput *input, Warnings *warnings,
                        Error *error)
{
    for (size_t i = 0; i < input->count; i++)
        if (!open_venue(&venues[i], input->paths[i], input, warnings, error))
            return false;
    Venue *first = &venues[0], *last = &venues[input->count - 1];
    if (!are_comparable(first->mesh, last->mesh))
        return FAIL(error,
                    "%s (%s) and %s (%s) are different kinds of mesh" MEND
                    "give two revisions of one mesh",
                    first->mesh->path, first->mesh->format, last->mesh->path, last->mesh->format);
    first->world = first->world ? first->world : last->world;
    last->world = last->world ? last->world : first->world;
    atlas_warnings(input->atlas, warnings);
    if (!first->world && atlas_is_given(input->atlas))
        warn(warnings, "no_world",
             "No map named %s was found under --maps, so only the mesh is checked. Name the map "
             "with --world.",
             first->map);
    return true;
}

bool examination_open(Examination *examination, const ExaminationInput *input, Warnings *warnings,
                      Error *error)
{
    return open_venues(examination->venues, input, warnings, error);
}

bool examination_run(Examination *examination, const ExaminationInput *input, Warnings *warnings,
                     Error *error)
{
    if (!examination_open(examination, input, warnings, error))
        return false;
    for (size_t i = 0; i < input->count; i++) {
        const Venue *venue = &examination->venues[i];
        CheckInput check = {venue->mesh, venue->world, input->config, &venue->scene.ini,
                            input->agent};
        if (!checkup_run(&examination->checkups[i], &check, error))
            return false;
        checkup_warnings(&examination->checkups[i], warnings);
    }
    return true;
}

void examination_free(Examination *examination)
{
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        checkup_free(&examination->checkups[arm]);
        venue_free(&examination->venues[arm]);
    }
}
