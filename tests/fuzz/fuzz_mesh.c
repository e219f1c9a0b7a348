#include "ingest/maps/edit/edited_mesh.h"
#include "ingest/maps/mesh_file.h"
#include "tests/fuzz/fuzz.h"

// Whatever is read must survive its writer too.
static void edit_and_write(const MeshFile *file)
{
    Edit edit = {EDIT_DELETE, .id = file->mesh->areas[0].id};
    EditedMesh edited;
    Error error;
    if (!fuzz_check(mesh_edit(file, &edit, 1, &edited, NULL, &error), &error))
        return;
    Text bytes = {0};
    edited_mesh_write(&edited, file->path, &bytes);
    text_free(&bytes);
    edited_mesh_free(&edited);
}

FUZZ_TARGET
{
    MeshFile file;
    Warnings warnings = {0};
    Error error;
    if (fuzz_check(mesh_file_read(fuzz_file(input), &file, &warnings, &error), &error)) {
        if (file.writer)
            edit_and_write(&file);
        mesh_file_free(&file);
    }
    warnings_free(&warnings);
}
