#include "ingest/maps/mesh_file.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    MeshFile file;
    Warnings warnings = {0};
    Error error;
    if (fuzz_check(mesh_file_read(fuzz_file(input), &file, &warnings, &error), &error))
        mesh_file_free(&file);
    warnings_free(&warnings);
}
