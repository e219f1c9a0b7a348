#include "tests/support/meshes.h"

#include "tests/support/testing.h"

MeshFile mesh_from(const char *path)
{
    MeshFile file;
    Warnings warnings = {0};
    Error error;
    assert_ok(mesh_file_read(path, &file, &warnings, &error), error);
    assert_int_equal(warnings.count, 0);
    return file;
}
