#include "ingest/logs/traits.h"

#include "navref/argus/argus.h"
#include "navref/world/quake.h"

#include <string.h>

static const LogTraits TRAITS[] = {
    {"argus", GAME_QUAKE, NAV_QUAKE_ORIGIN_HEIGHT, .omits_the_dead = true, .logs_waits = true,
     .frame_rate = nav_argus_frame_rate},
    {"source", GAME_SOURCE, .trackless = true, .logs_everything = true},
    {0},
};

const LogTraits *log_traits(const char *format)
{
    const LogTraits *traits = TRAITS;
    while (traits->format && strcmp(traits->format, format) != 0)
        traits++;
    return traits;
}
