// The folder that `snag fix` writes.
#include "core/files.h"
#include "core/os.h"
#include "ingest/maps/quake/argus_qc.h"
#include "report/fix/page.h"
#include "report/mesh/close_up.h"
#include "study/fix/effort.h"

typedef struct {
    const Fix *fix;
    const FixCauses *causes;
    const char *folder;
    Outputs outputs;
    FixFiles files;
    Warnings *warnings;
    Error *error;
} Saving;

// Takes `text`, and sets `*path` unless that is NULL.
static bool stage(Saving *saving, const char *name, Text *text, char **path)
{
    if (path)
        *path = path_join(saving->folder, name);
    return outputs_stage_in(&saving->outputs, saving->folder, name, text, saving->error);
}

static bool stage_qc(Saving *saving, Slice json)
{
    const Experiment *experiment = saving->fix->experiment;
    char *map = argus_qc_map("", experiment->map), *name = argus_qc_name(map);
    Text qc = {0};
    bool ok = argus_qc_write(json, map, &qc, saving->warnings, saving->error) &&
              stage(saving, name, &qc, &saving->files.qc);
    text_free(&qc);
    free(map);
    free(name);
    return ok;
}

// It keeps its name, by which the game finds it. The caller frees the path.
static char *mesh_path(const MeshFile *mesh, const char *folder)
{
    const char *own = path_name(mesh->path), *dot = strrchr(own, '.');
    int length = (int)(dot ? (size_t)(dot - own) : strlen(own));
    char *name = mem_format("%.*s%s", length, own, mesh->writer->ending);
    char *path = path_join(folder, name);
    free(name);
    return path;
}

// What keeps the old graph from being written would keep the new one too, after a long search.
static bool check_qc(const Experiment *experiment, Error *error)
{
    const MeshFile *graph = experiment->mesh_file;
    char *map = argus_qc_map("", experiment->map);
    Text qc = {0};
    Warnings unused = {0};
    bool ok =
        argus_qc_write((Slice){graph->bytes.bytes, graph->bytes.length}, map, &qc, &unused, error);
    warnings_free(&unused);
    text_free(&qc);
    free(map);
    return ok;
}

bool fix_prepare_folder(const Experiment *experiment, const char *folder, Error *error)
{
    const MeshFile *mesh = experiment->mesh_file;
    char *path = mesh->writer ? mesh_path(mesh, folder) : NULL;
    bool replaces = path && path_same_file(path, mesh->path);
    free(path);
    if (replaces)
        return FAIL(error, "%s: the edited mesh would replace %s" HINT "give -o another folder",
                    folder, mesh->path);
    bool writes_qc = mesh->writer && !mesh->mesh->kind->has_surface;
    return (!writes_qc || check_qc(experiment, error)) && folder_create(folder, error);
}

static bool stage_mesh(Saving *saving, const EditedMesh *edited)
{
    saving->files.mesh = mesh_path(edited->original, saving->folder);
    Text bytes = {0};
    edited_mesh_write(edited, saving->files.mesh, &bytes);
    bool ok = (edited->file.mesh->kind->has_surface ||
               stage_qc(saving, (Slice){bytes.bytes, bytes.length})) &&
              stage(saving, path_name(saving->files.mesh), &bytes, NULL);
    text_free(&bytes);
    return ok;
}

// New nodes may lie all over the map, so of those it shows only the one nearest the spot.
static Figure draw(const Fix *fix, const Repair *repair)
{
    const Experiment *experiment = fix->experiment;
    const Patch *patch = &fix->made.patch;
    const FixSpot *spot = &fix->made.spots.items[repair->spot];
    const Edit *edits = patch->edits.items;
    EditsShown shown = {repair->first, repair->count,
                        .world = experiment->mesh_worlds.count ? NULL : experiment->origin.world,
                        .trouble = has_rectangles(experiment) ? &repair->at : NULL};
    float least = INFINITY;
    for (size_t i = repair->first; i < repair->first + repair->count; i++) {
        float distance = nav_distance(frame_in(&experiment->frame, edits[i].point), spot->at);
        if (edits[i].kind == EDIT_ADD_NODE && distance < least) {
            least = distance;
            shown.first = i;
            shown.count = 1;
        }
    }
    Text title = {0};
    text_format(&title, "For %s%s", spot->id, shown.trouble ? " (stuck at the cross)" : "");
    if (shown.count < repair->count)
        text_format(&title, ", one of %zu edits", repair->count);
    shown.title = title.bytes;
    Figure figure = edits_close_up(&patch->edited.edited, edits, shown);
    text_free(&title);
    return figure;
}

// The caller frees it.
static char *picture_path(const char *folder, size_t repair)
{
    char *name = mem_format("edit-%zu.png", repair + 1), *path = path_join(folder, name);
    free(name);
    return path;
}

// An earlier run's would pass for pictures of these edits.
static void remove_older_pictures(const Saving *saving)
{
    const Strings *drawn = &saving->files.pictures;
    bool more = true;
    for (size_t i = 0; more; i++) {
        char *path = picture_path(saving->folder, i);
        more = i < drawn->count || path_is_regular(path);
        if (more && strings_find(drawn, path_name(path)) >= drawn->count)
            os_remove(path);
        free(path);
    }
}

static bool stage_pictures(Saving *saving, unsigned jobs)
{
    size_t count = saving->fix->made.repairs.count;
    Figure *figures = mem_zeroed(count, sizeof *figures);
    FigureFile *files = mem_zeroed(count, sizeof *files);
    Strings paths = {0};
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(paths, picture_path(saving->folder, i));
        figures[i] = draw(saving->fix, &saving->fix->made.repairs.items[i]);
        files[i] = (FigureFile){&figures[i], .path = paths.items[i]};
    }
    bool ok = figures_stage(files, count, jobs, &saving->outputs, saving->warnings, saving->error);
    for (size_t i = 0; i < count; i++) {
        strings_add(&saving->files.pictures, files[i].drawn ? path_name(files[i].path) : "");
        figure_free(&figures[i]);
    }
    strings_free(&paths);
    free(files);
    free(figures);
    return ok;
}

static bool stage_edited(Saving *saving, unsigned jobs)
{
    const Edits *edits = &saving->fix->made.patch.edits;
    EditedMesh edited;
    // Its warnings are of slips in typing an edit, and the search has tried what each one does.
    if (!mesh_edit(saving->fix->experiment->mesh_file, edits->items, edits->count, &edited, NULL,
                   saving->error))
        return false;
    bool ok = stage_mesh(saving, &edited) && (!edits->count || stage_pictures(saving, jobs));
    edited_mesh_free(&edited);
    return ok;
}

static bool stage_words(Saving *saving, Result *result)
{
    Text edits = {0}, markdown = {0}, page = {0};
    fix_write_edits(saving->fix, &edits);
    if (!stage(saving, "edits.txt", &edits, &saving->files.edits))
        return false;
    saving->files.report = path_join(saving->folder, "report.md");
    Result copy = result_new(); // since Markdown adds the warnings to it
    fix_report(&copy, saving->fix, saving->causes, &saving->files);
    result_render(&copy, FORMAT_MARKDOWN, saving->warnings, &markdown);
    result_free(&copy);
    if (!stage(saving, path_name(saving->files.report), &markdown, NULL))
        return false;
    fix_report(result, saving->fix, saving->causes, &saving->files);
    fix_write_page(saving->fix, saving->causes, result, saving->warnings, &page);
    return stage(saving, "index.html", &page, NULL);
}

bool fix_save(const Fix *fix, const FixCauses *causes, const char *folder, FixCommands commands,
              unsigned jobs, Result *result, Warnings *warnings, Error *error)
{
    Saving saving = {
        fix, causes, folder, .files.commands = commands, .warnings = warnings, .error = error};
    bool ok = (!fix->experiment->mesh_file->writer || stage_edited(&saving, jobs)) &&
              stage_words(&saving, result) && outputs_commit(&saving.outputs, error);
    if (ok)
        remove_older_pictures(&saving);
    outputs_discard(&saving.outputs);
    free(saving.files.mesh);
    free(saving.files.qc);
    free(saving.files.edits);
    free(saving.files.report);
    strings_free(&saving.files.pictures);
    return ok;
}
