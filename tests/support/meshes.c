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

WorldFile world_from(const char *path)
{
    WorldFile file;
    Warnings warnings = {0};
    Error error;
    assert_ok(world_file_read(path, &(Frame){0}, &file, &warnings, &error), error);
    warnings_free(&warnings);
    return file;
}

Scene scene_of(const char *text)
{
    Scene scene;
    Warnings warnings = {0};
    Error error;
    assert_ok(scene_from_text("scene.ini", slice_of(text), &scene, &warnings, &error), error);
    assert_int_equal(warnings.count, 0);
    return scene;
}

Scene scene_from(const char *path)
{
    Scene scene;
    Warnings warnings = {0};
    Error error;
    assert_ok(scene_read(path, &scene, &warnings, &error), error);
    warnings_free(&warnings);
    return scene;
}

const char *fixture_scene(const char *name)
{
    return file_contents(source_path(formatted("fixtures/scenes/%s.ini", name))).start;
}
