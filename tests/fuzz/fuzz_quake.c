// Whatever Quake map can be read must also be safe to move through.
#include "ingest/maps/world_file.h"
#include "navref/argus/movers.h"
#include "tests/fuzz/fuzz.h"

enum { FRAMES = 40 };

static void drop_a_body(const NavWorld *world)
{
    Movers movers;
    if (nav_argus_movers_init(&movers, world, &(NavRandom){1})) {
        NavQuakeSpace space = nav_argus_movers_space(&movers);
        NavQuakeBody body = {{100, 0, 8}, {300, 0, 0}, false, NAV_NO_PART}, *bodies = &body;
        for (uint32_t i = 0; i < movers.count; i++)
            nav_argus_movers_fire(&movers, i);
        for (int frame = 0; frame < FRAMES; frame++) {
            nav_argus_movers_advance(&movers, &bodies, 1, 0.05f);
            if (!body.on_ground || !nav_quake_walk(&space, &body, (NavVec){16, 0, 0}, false))
                nav_quake_fall(&space, &body, 0.05f);
            nav_argus_movers_touch(&movers, &body);
        }
    }
    nav_argus_movers_free(&movers);
}

FUZZ_TARGET
{
    WorldFile file;
    Warnings warnings = {0};
    Error error;
    if (fuzz_check(world_file_read(fuzz_file(input), &(Frame){0}, &file, &warnings, &error),
                   &error)) {
        drop_a_body(file.world);
        world_file_free(&file);
    }
    warnings_free(&warnings);
}
