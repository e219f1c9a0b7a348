#include "cli/edit_options.h"
#include "core/files.h"
#include "core/output.h"
#include "ingest/maps/mesh_file.h"
#include "ingest/maps/source/console.h"
#include "report/mesh/edited.h"

static const Option OWN_OPTIONS[] = {
    {"edit", "EDIT", "one edit, in quotes (repeatable)", OPTION_REPEATS, 0},
    {"edits", "FILE", "edits, one a line; # begins a comment (repeatable)", OPTION_REPEATS, 0},
    {"output", "FILE", "the mesh to write; a name that ends with .qc makes a graph QuakeC",
     OPTION_WRITES, 'o'},
    {"console", "FILE", "also write the edits as a .cfg for a Source game's console", OPTION_WRITES,
     0},
    {0},
};

// A name that promises another format would mislead the game and the user.
static bool check_ending(const MeshFile *mesh, const char *path, Error *error)
{
    static const char *const endings[] = {".nav", ".json", ".qc", ".ini", ".obj", ".mset"};
    const char *own = mesh->writer->ending;
    if (path_has_ending(path, own) ||
        (!mesh->mesh->kind->has_surface && path_has_ending(path, ".qc")))
        return true;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (path_has_ending(path, endings[i]))
            return FAIL(error,
                        "%s: %s is written in its own format, not as %s" HINT
                        "end the name with %s; `snag nav export` converts meshes",
                        path, mesh->path, endings[i], own);
    return true;
}

static bool stage_console(const Invocation *invocation, const EditedMesh *edited,
                          const Edits *edits, Outputs *outputs, Error *error)
{
    const char *path = option_text(invocation, "console");
    if (!path)
        return true;
    Text script = {0};
    bool ok = console_write(edited, edits->items, edits->count, &script)
                  ? outputs_stage(outputs, path, (Slice){script.bytes, script.length}, error)
                  : FAIL(error, "--console: this game's console can make none of these edits" HINT
                                "leave out --console, and give the game the file of -o");
    text_free(&script);
    return ok;
}

static bool save(Invocation *invocation, const EditedMesh *edited, const Edits *edits, Error *error)
{
    const char *path = option_text(invocation, "output");
    Text bytes = {0};
    Outputs outputs = {0};
    edited_mesh_write(edited, path, &bytes);
    bool ok = check_ending(edited->original, path, error) &&
              (!path_has_ending(path, ".qc") ||
               graph_to_qc(invocation, edited->original->path, &bytes, error)) &&
              outputs_stage(&outputs, path, (Slice){bytes.bytes, bytes.length}, error) &&
              stage_console(invocation, edited, edits, &outputs, error) &&
              outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    text_free(&bytes);
    if (!ok)
        return false;
    Result result = result_new();
    edited_mesh_report(&result, edited, edits, path);
    return print_result(invocation, &result, error);
}

static bool run(Invocation *invocation, Error *error)
{
    if (invocation->paths[0].count != 1 || !option_given(invocation, "output"))
        return refuse_usage(invocation, "it takes one mesh, each edit in quotes, and -o FILE",
                            error);
    const char *path = invocation->paths[0].items[0];
    output_protect(path);
    Edits edits = {0};
    MeshFile mesh = {0};
    EditedMesh edited = {0};
    bool ok = read_edits(invocation, "edit", "edits", &edits, error) &&
              mesh_file_read(path, &mesh, &invocation->warnings, error);
    if (ok)
        output_protect(mesh.path); // a scene may name it
    ok = ok && mesh_edit(&mesh, edits.items, edits.count, &edited, &invocation->warnings, error) &&
         save(invocation, &edited, &edits, error);
    edited_mesh_free(&edited);
    mesh_file_free(&mesh);
    ARRAY_FREE(edits);
    return ok;
}

const Command NAV_EDIT_COMMAND = {
    .name = "edit",
    .summary = "Apply edits, and write the mesh in its own format",
    .usage = "nav edit MESH [--edit EDIT]... [--edits FILE] -o OUT",
    .about = "An edit is one line, with the file's own ids. In a link, = for > means both ways.\n"
             "  cut 53 > 3898      link 12 > 40        link 12 > 40 jump (in a graph)\n"
             "  set 88 crouch      clear 88 precise    delete 301\n"
             "  move 7 by 16,0,0   move 7 to 20,-9,24  shrink 88 north 12, or grow\n"
             "  split 88 at x 120  add 900 at 20,-9,24 add 900 from 0,0,8 to 50,25,8\n"
             "  ladder 3 top 40    ladder 3 foot 12    delete ladder 3\n",
    .examples = "snag nav edit map.nav --edit 'cut 53 > 3898' -o new/map.nav\n"
                "snag nav edit dm4.json --edits dm4.txt -o argus_nav_dm4.qc\n",
    .options = (const Option *const[]){OWN_OPTIONS, NULL},
    .run = run,
};
