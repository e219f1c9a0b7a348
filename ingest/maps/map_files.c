#include "ingest/maps/map_files.h"

void mesh_file_free(MeshFile *file)
{
    free(file->path);
    free(file->variant);
    text_free(&file->bytes);
    nav_mesh_free(file->mesh);
    *file = (MeshFile){0};
}

void world_file_free(WorldFile *file)
{
    free(file->path);
    free(file->variant);
    strings_free(&file->props.unknown_models);
    nav_world_free(file->world);
    *file = (WorldFile){0};
}
