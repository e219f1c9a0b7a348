#include "ingest/maps/mesh_formats.h"
#include "ingest/foreign.h"
#include "ingest/maps/edit/edited_mesh.h"
#include "ingest/maps/polygons/obj_model.h"
#include "ingest/maps/world_formats.h"

static const struct {
    const char *description; // NULL for one that is only refused by name
    bool (*recognise)(Slice head);
    bool (*read)(const MapInput *input, NavMeshBuilder *builder, MeshFile *file);
} FORMATS[] = {
    {"a Source or GoldSrc .nav", source_nav_recognise, source_nav_read},
    {"an Argus waypoint graph in JSON", argus_json_recognise, argus_json_read},
    {"a Detour MSET", mset_recognise, mset_read},
    {"a Detour TSET", tset_recognise, tset_read},
    {"a .mmtile or their folder", mmtile_recognise, mmtile_read},
    {NULL, detour_relative_recognise, detour_relative_refuse},
    {"a Godot .tres or .tscn", godot_recognise, godot_read},
    {"a navmesh as OBJ", obj_says_navmesh, obj_mesh_read},
};

static bool recognise_any(Slice head)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (FORMATS[i].recognise(head))
            return true;
    }
    return false;
}

bool mesh_formats_sniff(const char *path)
{
    return map_sniff(path, ".nav", recognise_any) || mmtiles_are_at(path);
}

static bool read_any(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (FORMATS[i].recognise(input->bytes))
            return FORMATS[i].read(input, builder, file);
    }
    if (godot_is_scene(input->bytes))
        return godot_read(input, builder, file);
    if (obj_recognise(input->bytes))
        return obj_mesh_read(input, builder, file);
    if (packed_nav_recognise(input->bytes))
        return packed_nav_read(input, builder, file);
    if (source_bsp_recognise(input->bytes) || quake_bsp_recognise(input->bytes))
        return FAIL(input->error,
                    "%s: this is a map, not its mesh" HINT
                    "give the .nav or the waypoint graph here, and the map as --world",
                    input->path);
    char *refusal = foreign_refusal(input->bytes, input->path);
    if (refusal) {
        error_set(input->error, "%s: %s", input->path, refusal);
        free(refusal);
        return false;
    }
    Text known = {0};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].description)
            text_add_item(&known, ", ", FORMATS[i].description);
    error_set(input->error,
              "%s: this does not begin like a mesh that snag reads" HINT
              "give %s, or a scene that begins with [scene]",
              input->path, text_string(&known));
    text_free(&known);
    return false;
}

bool mesh_formats_read(const char *path, MeshFile *file, Warnings *warnings, Error *error)
{
    *file = (MeshFile){.path = mem_string(path)};
    Text contents = {0};
    NavMeshBuilder builder = {0};
    bool ok =
        mmtiles_are_at(path)
            ? mmtiles_read(&(MapInput){path, {0}, warnings, error}, &builder, file)
            : map_load(path, &contents, error) &&
                  read_any(&(MapInput){path, {contents.bytes, contents.length}, warnings, error},
                           &builder, file);
    text_free(&contents);
    if (!ok) {
        nav_mesh_abandon(&builder);
        mesh_file_free(file);
        return false;
    }
    file->mesh = nav_mesh_finish(&builder);
    if (!file->mesh)
        mem_exhausted();
    if (file->writer && file->writer->settle_kinds)
        file->writer->settle_kinds(file->mesh);
    return true;
}
