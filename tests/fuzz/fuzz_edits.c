// Edits are parsed, applied to a mesh of areas and to a graph, and written; the file must read.
#include "ingest/maps/edit/edited_mesh.h"
#include "ingest/maps/mesh_file.h"
#include "tests/fuzz/fuzz.h"

static const char *const MESHES[] = {
    "{\"nodes\": [[0, 0, 24], [99, 0, 24], [99, 99, 80]], \"regions\": [0, 0, 1],"
    " \"links\": [[0, 1, 1], [1, 0, 1], [2, 1, 0]], \"jlinks\": [[0, 1]], \"teles\": [[0, 2]]}",
    "[scene]\nversion = 1\n[area low]\nspan = 0..100, 0..100\nz = 0\n[area 2]\nspan = 100..200, "
    "0..100\n"
    "z = 0..50\nrise = +x\n[area roof]\nspan = 200..300, 0..100\nz = 200\n[links]\nlink = low = 2 "
    "> roof\n"
    "[ladder up]\nbottom = 200, 50, 50\ntop = 200, 50, 200\nnormal = -x\nfoot = 2\nahead = roof",
};

static void try_on(const char *text, const Edits *edits)
{
    MeshFile mesh, again;
    EditedMesh edited;
    Warnings warnings = {0};
    Error error;
    Text bytes = {0};
    if (!mesh_file_read(fuzz_file(slice_of(text)), &mesh, &warnings, &error))
        abort();
    if (fuzz_check(mesh_edit(&mesh, edits->items, edits->count, &edited, &warnings, &error),
                   &error)) {
        edited_mesh_write(&edited, mesh.path, &bytes);
        if (!mesh_file_read(fuzz_file(slice_of(bytes.bytes)), &again, &warnings, &error) ||
            again.mesh->link_count != edited.file.mesh->link_count)
            abort();
        mesh_file_free(&again);
        edited_mesh_free(&edited);
    }
    text_free(&bytes);
    warnings_free(&warnings);
    mesh_file_free(&mesh);
}

FUZZ_TARGET
{
    Edits edits = {0};
    Error error;
    bool parsed = fuzz_check(edits_parse("edits", 0, input, &edits, &error), &error);
    for (size_t i = 0; parsed && i < COUNT_OF(MESHES); i++)
        try_on(MESHES[i], &edits);
    ARRAY_FREE(edits);
}
