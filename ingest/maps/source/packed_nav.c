// A Source map as a mesh file: the .nav that is packed in it.
#include "core/files.h"
#include "ingest/maps/mesh_formats.h"
#include "ingest/maps/source/game_files.h"
#include "ingest/maps/source/pak_lump.h"

static bool is_nav(const char *key)
{
    return slice_ends_with(slice_of(key), ".nav");
}

// The one named after the map, or the only one, since maps get renamed. Else NO_NAME.
static uint32_t choose_nav(const char *map_path, const Names *keys)
{
    const char *name = path_name(map_path);
    char *own = mem_format("maps/%.*s.nav", (int)strcspn(name, "."), name);
    char *key = game_file_key(slice_of(own));
    uint32_t id = names_count(keys) == 1 ? 0 : names_find(keys, slice_of(key));
    free(key);
    free(own);
    return id;
}

static bool read_chosen(const MapInput *input, const PackedFiles *files, NavMeshBuilder *builder,
                        MeshFile *file)
{
    uint32_t id = choose_nav(input->path, &files->keys);
    if (id == NO_NAME)
        return FAIL(input->error,
                    "%s: this is a map, not its mesh, and %s" HINT
                    "give the .nav here, and the map as --world",
                    input->path,
                    files->contents.count ? "none of the meshes packed in it has its name"
                                          : "no .nav is packed in it");
    char *path = path_join(input->path, names_text(&files->keys, id));
    MapInput packed = {path,
                       {files->contents.items[id].bytes, files->contents.items[id].length},
                       input->warnings,
                       input->error};
    bool ok = source_nav_recognise(packed.bytes)
                  ? source_nav_read(&packed, builder, file)
                  : FAIL(input->error,
                         "%s: this does not begin like a .nav" HINT "pack the mesh again", path);
    free(path);
    return ok;
}

bool packed_nav_recognise(Slice head)
{
    return slice_skip(&head, "VBSP");
}

bool packed_nav_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    Vbsp map;
    PackedFiles files = {0};
    bool ok =
        (vbsp_open(input, &map) ||
         FAIL(input->error, "%s: this is a map, not its mesh, and no mesh can be taken from it\n%s",
              input->path, input->error->text)) &&
        pak_lump_unpack(&map, is_nav, &files, input->error) &&
        read_chosen(input, &files, builder, file);
    packed_files_free(&files);
    vbsp_close(&map);
    return ok;
}

bool packed_nav_is_in(const char *path)
{
    Text contents = {0};
    Error unused;
    Vbsp map = {0};
    PackedFiles files = {0};
    bool loaded = map_sniff(path, NULL, packed_nav_recognise) && map_load(path, &contents, &unused);
    MapInput input = {path, {contents.bytes, contents.length}, .error = &unused};
    bool found = loaded && vbsp_open(&input, &map) &&
                 pak_lump_unpack(&map, is_nav, &files, &unused) && files.contents.count;
    packed_files_free(&files);
    vbsp_close(&map);
    text_free(&contents);
    return found;
}
