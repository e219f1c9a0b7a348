#include "study/check/check_files.h"

#include "core/files.h"
#include "ingest/maps/mesh_formats.h"

static bool are_comparable(const MeshFile *first, const MeshFile *second)
{
    return first->mesh->kind == second->mesh->kind && first->frame.y_up == second->frame.y_up &&
           first->frame.unit == second->frame.unit;
}

static bool open_level(LoadedLevel *loaded, const char *path, const CheckFilesInput *input,
                       Warnings *warnings, Error *error)
{
    if (!loaded_level_open(loaded, path, NULL, input->map_cache, warnings, error)) {
        if (loaded->scene.world.world && !loaded->mesh)
            error_set(error,
                      "%s: this scene has no mesh" HINT
                      "add [area] sections, or name the mesh first and give the scene with --world",
                      path);
        return false;
    }
    return true;
}

static bool open_edited(CheckedFiles *files, const Edits *edits, Warnings *warnings, Error *error)
{
    const LoadedLevel *first = &files->levels[ARM_BASE];
    files->levels[ARM_CHANGE] = (LoadedLevel){mem_string(first->map), .mesh = &files->edited.file};
    return mesh_edit(first->mesh, edits->items, edits->count, &files->edited, warnings, error);
}

static bool open_levels(CheckedFiles *files, const CheckFilesInput *input, Warnings *warnings,
                        Error *error)
{
    LoadedLevel *levels = files->levels;
    for (size_t i = 0; i < input->count; i++)
        if (i && input->edits.count
                ? !open_edited(files, &input->edits, warnings, error)
                : !open_level(&levels[i], input->paths[i], input, warnings, error))
            return false;
    LoadedLevel *first = &levels[0], *last = &levels[input->count - 1];
    if (!are_comparable(first->mesh, last->mesh))
        return FAIL(error,
                    "%s (%s) and %s (%s) are different kinds of mesh" HINT
                    "give two revisions of one mesh",
                    first->mesh->path, first->mesh->format, last->mesh->path, last->mesh->format);
    first->world = first->world ? first->world : last->world;
    last->world = last->world ? last->world : first->world;
    map_cache_warnings(input->map_cache, warnings);
    if (!first->world && map_cache_is_given(input->map_cache))
        warn(warnings, "no_world",
             "No map named %s was found under --maps, so only the mesh is checked. Name the map "
             "with --world.",
             first->map);
    return true;
}

bool check_files(CheckedFiles *files, const CheckFilesInput *input, Warnings *warnings,
                 Error *error)
{
    if (!open_levels(files, input, warnings, error))
        return false;
    for (size_t i = 0; i < input->count; i++) {
        const LoadedLevel *loaded = &files->levels[i];
        CheckInput check = {loaded->mesh, loaded->world, input->config,
                            &files->levels[input->edits.count ? ARM_BASE : i].scene.ini,
                            input->agent};
        if (!check_mesh(&files->results[i], &check, error))
            return false;
        files->results[i].map_not_found = input->maps_are_typed && !loaded->world;
        check_result_warnings(&files->results[i], warnings);
    }
    return true;
}

void checked_files_free(CheckedFiles *files)
{
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        check_result_free(&files->results[arm]);
        loaded_level_free(&files->levels[arm]);
    }
    edited_mesh_free(&files->edited);
}

bool check_list_meshes(const Strings *named, Strings *paths, Warnings *warnings, Error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < named->count; i++) {
        if (!path_is_folder(named->items[i]) || mesh_file_sniff(named->items[i])) {
            strings_add(paths, named->items[i]);
            continue;
        }
        Strings files = {0};
        size_t before = paths->count;
        ok = folder_list(named->items[i], &files, warnings, error);
        ARRAY_EACH(char *const, file, files) {
            if (!mmtile_is_part(*file) && mesh_file_sniff(*file))
                strings_add(paths, *file);
        }
        strings_free(&files);
        if (ok && paths->count == before)
            ok = FAIL(error, "%s: this folder holds no mesh" HINT "name the meshes themselves",
                      named->items[i]);
    }
    return ok;
}
