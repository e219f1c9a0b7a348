#include "ingest/maps/world_formats.h"
#include "ingest/maps/quake/pak.h"

static const struct {
    const char *description;
    bool (*recognise)(Slice head);
    bool (*read)(const MapInput *input, const Frame *frame, NavWorldBuilder *builder,
                 WorldFile *file);
} FORMATS[] = {
    {"a Source .bsp", source_bsp_recognise, source_bsp_read},
    {"a Quake .bsp", quake_bsp_recognise, quake_bsp_read},
    {"an OBJ model", obj_recognise, obj_read},
};

static bool recognise_any(Slice head)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (FORMATS[i].recognise(head))
            return true;
    }
    return false;
}

bool world_formats_sniff(const char *path)
{
    return map_sniff(path, ".bsp", recognise_any) || pak_holds(path);
}

static bool read_any(const MapInput *input, const Frame *frame, NavWorldBuilder *builder,
                     WorldFile *file)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (FORMATS[i].recognise(input->bytes))
            return FORMATS[i].read(input, frame, builder, file);
    }
    Text known = {0};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        text_add_item(&known, ", ", FORMATS[i].description);
    error_set(input->error,
              "%s: this does not begin like a map that snag reads" HINT
              "give %s, or a scene that begins with [scene]",
              input->path, text_string(&known));
    text_free(&known);
    return false;
}

bool world_formats_read(const char *path, const Frame *frame, NavWorldBuilder *builder,
                        WorldFile *file, Warnings *warnings, Error *error)
{
    file->path = mem_string(path);
    Text contents = {0};
    bool ok = (pak_holds(path) ? pak_read_map : map_load)(path, &contents, error) &&
              read_any(&(MapInput){path, {contents.bytes, contents.length}, warnings, error}, frame,
                       builder, file);
    text_free(&contents);
    return ok;
}

void world_formats_finish(NavWorldBuilder *builder, WorldFile *file)
{
    file->world = nav_world_finish(builder);
    if (!file->world)
        mem_exhausted();
}
