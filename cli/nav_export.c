#include "cli/detour_options.h"
#include "cli/edit_options.h"
#include "core/files.h"
#include "core/output.h"
#include "ingest/maps/detour/write.h"
#include "report/mesh/answers.h"
#include "report/mesh/export.h"

enum { AS_OBJ, AS_JSON, AS_MSET, AS_QC, AS_COUNT };

static const char *const AS_NAMES[AS_COUNT] = {"obj", "json", "mset", "qc"};
static const char *const ENDINGS[AS_COUNT] = {".obj", ".json", ".mset", ".qc"};

static const Option OWN_OPTIONS[] = {
    {"output", "FILE", "the file to write", OPTION_WRITES, 'o'},
    {"as", "obj|json|mset|qc", "its format, when its name does not end with one", 0, 0},
    {"triangles", NULL, "Detour: write triangles, with height detail and a scene's holes", 0, 0},
    {0},
};

static bool read_kind(const Invocation *invocation, size_t *kind, Error *error)
{
    *kind = 0;
    while (*kind < AS_COUNT && !path_has_ending(option_text(invocation, "output"), ENDINGS[*kind]))
        ++*kind;
    if (!option_choice(invocation, "as", AS_NAMES, AS_COUNT, kind, error))
        return false;
    bool triangles = option_given(invocation, "triangles") != NULL;
    if (*kind == AS_COUNT)
        return refuse_usage(
            invocation, "it needs --as, or a file name that ends with .obj, .json, .mset or .qc",
            error);
    if (triangles && *kind != AS_OBJ && *kind != AS_JSON)
        return refuse_usage(invocation, "--triangles goes with OBJ or JSON", error);
    return triangles || !filter_is_given(invocation) ||
           refuse_usage(invocation, "a filter needs --triangles", error);
}

static bool add_mset(const MeshFile *file, Text *bytes, Error *error)
{
    const NavTileSet *set = file->mesh->tiles;
    return (set && set->tile_count && mset_write(set, bytes)) ||
           FAIL(error, "%s: this mesh %s" HINT "export it as OBJ or JSON", file->path,
                set ? "is too large for Detour's 32-bit references" : "is not of Detour's kind");
}

static bool add_qc(Invocation *invocation, const MeshFile *file, Text *bytes, Error *error)
{
    if (file->mesh->kind->has_surface)
        return FAIL(error,
                    "%s: only a waypoint graph can be written as .qc" HINT
                    "export it as OBJ or JSON",
                    file->path);
    text_add_slice(bytes, (Slice){file->bytes.bytes, file->bytes.length});
    return graph_to_qc(invocation, file->path, bytes, error);
}

static bool write_mesh(Invocation *invocation, const MeshFile *file, const NavMesh *mesh,
                       size_t kind, Error *error)
{
    const char *path = option_text(invocation, "output");
    Text bytes = {0};
    if (kind == AS_OBJ || kind == AS_JSON)
        (kind == AS_OBJ ? mesh_export_obj : mesh_export_json)(mesh, &file->frame, &bytes);
    bool ok = (kind != AS_MSET || add_mset(file, &bytes, error)) &&
              (kind != AS_QC || add_qc(invocation, file, &bytes, error)) &&
              output_write(path, (Slice){bytes.bytes, bytes.length}, error);
    text_free(&bytes);
    if (!ok)
        return false;
    Result result = result_new();
    written_mesh_report(&result, mesh, &file->frame, path);
    return print_result(invocation, &result, error);
}

static bool run(Invocation *invocation, Error *error)
{
    if (!option_given(invocation, "output"))
        return refuse_usage(invocation, "it needs -o FILE", error);
    size_t kind;
    LoadedLevel loaded = {0};
    DetourQuery query = {0};
    NavMesh *triangles = NULL;
    bool ok = read_kind(invocation, &kind, error) && read_level(invocation, &loaded, error);
    if (ok && option_given(invocation, "triangles")) {
        ok = read_detour_query(invocation, &loaded, NULL, &query, error);
        triangles = ok ? detour_query_triangles(&query) : NULL;
    }
    ok = ok && write_mesh(invocation, loaded.mesh, triangles ? triangles : loaded.mesh->mesh, kind,
                          error);
    nav_mesh_free(triangles);
    detour_query_close(&query);
    loaded_level_free(&loaded);
    return ok;
}

const Command NAV_EXPORT_COMMAND = {
    .name = "export",
    .summary = "Write a mesh as OBJ, JSON, a Detour MSET or Argus's QuakeC",
    .usage = "nav export MESH -o FILE [OPTION...]",
    .examples = "snag nav export map.nav -o map.obj\n"
                "snag nav export level.tset -o level.bin --as mset\n"
                "snag nav export dm4.json -o argus_nav_dm4.qc\n",
    .options = (const Option *const[]){OWN_OPTIONS, AREA_FILTER_OPTIONS, NULL},
    .run = run,
};
