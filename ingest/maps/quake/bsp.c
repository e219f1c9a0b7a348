#include "ingest/maps/quake/readers.h"
#include "ingest/maps/world_formats.h"

bool quake_bsp_read(const MapInput *input, const Frame *frame, NavWorldBuilder *builder,
                    WorldFile *file)
{
    (void)frame;
    QuakeBsp bsp;
    if (!quake_bsp_open(input, &bsp))
        return false;
    NavQuakeMap *map = mem_zeroed(1, sizeof *map);
    nav_world_add_quake(builder, map);
    map->nodes = quake_read_hulls(&bsp);
    quake_read_entities(&bsp, map, builder);
    quake_read_surfaces(&bsp, map, builder);
    if (bsp.failed)
        return false;
    if (!nav_quake_cut_columns(map))
        mem_exhausted();
    file->format = "quake-bsp";
    file->variant = mem_string(bsp.variant);
    file->game = GAME_QUAKE;
    return true;
}
