#include "ingest/maps/source/game_files.h"
#include "ingest/maps/source/props.h"
#include "ingest/maps/world_formats.h"

enum { MAGIC_BYTES = 4 };

static const struct {
    char magic[MAGIC_BYTES + 1];
    const char *what;
} OTHER_MAPS[] = {
    {"PSBV", "a Source map for a console"},
    {"rBSP", "a Titanfall or Apex Legends map"},
    {"IBSP", "a Quake II or Quake III map"},
    {"\x1e\0\0\0", "a GoldSrc map"},
};

static const char *other_map(Slice head)
{
    for (size_t i = 0; head.length >= MAGIC_BYTES && i < COUNT_OF(OTHER_MAPS); i++) {
        if (memcmp(head.start, OTHER_MAPS[i].magic, MAGIC_BYTES) == 0)
            return OTHER_MAPS[i].what;
    }
    return NULL;
}

bool source_bsp_recognise(Slice head)
{
    return other_map(head) || slice_skip(&head, "VBSP");
}

bool source_bsp_read(const MapInput *input, const Frame *frame, NavWorldBuilder *builder,
                     WorldFile *file)
{
    (void)frame;
    if (other_map(input->bytes))
        return FAIL(input->error,
                    "%s: this is %s, which snag does not read" HINT
                    "export its collision geometry as OBJ, or give only the mesh",
                    input->path, other_map(input->bytes));
    Vbsp map;
    bool opened = vbsp_open(input, &map);
    if (opened) {
        vbsp_add_brushes(&map, 0, NULL, builder);
        vbsp_add_displacements(&map, builder);
        vbsp_add_floors(&map, builder);
        vbsp_add_entities(&map, builder);
        file->props = vbsp_add_props(&map, builder);
    }
    vbsp_close(&map);
    if (!opened || map.failed)
        return false;
    if (map.shapeless_brushes)
        warn(input->warnings, "map_shapeless_brushes",
             "%s: brush %u and %u more enclose no space and are left out; if bots pass through a "
             "wall in a replay, compile the map again",
             input->path, map.first_shapeless_brush, map.shapeless_brushes - 1);
    if (file->props.unknown && game_files_are_given())
        warn(input->warnings, "props_without_shape",
             "%s: %zu of its %zu solid props still have no shape; add --game for each game or "
             "folder that the map takes models from (`snag inspect` lists the models)",
             input->path, file->props.unknown, file->props.solid);
    file->format = "source-bsp";
    file->variant = mem_format("version %u", map.version);
    file->game = GAME_SOURCE;
    return true;
}
