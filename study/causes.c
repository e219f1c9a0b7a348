#include "study/causes.h"

#include "study/guards.h"

static bool logs_used_mesh(const MapSpots *map)
{
    bool used = false;
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, match, map->sides.arms[arm])
            used |= (*match)->mesh == map->mesh && !match_used_other_mesh(*match);
    }
    return used && !(share_on_mesh(&map->sides) < LEAST_ON_MESH);
}

bool hotspots_find_causes(Hotspots *hotspots, Atlas *atlas, const Ini *config, Error *error)
{
    ARRAY_EACH(MapSpots, map, hotspots->maps) {
        if (!map->mesh || !map->mesh->mesh->area_count || !logs_used_mesh(map))
            continue;
        const WorldFile *world;
        if (!atlas_world(atlas, map->map, &map->frame, &world, error))
            return false;
        map->checkup = mem_zeroed(1, sizeof *map->checkup);
        if (!checkup_run(map->checkup,
                         &(CheckInput){map->mesh, world ? world->world : NULL, .config = config},
                         error))
            return false;
        ARRAY_EACH(Spot, spot, map->spots)
            spot->cause = spot->rank ? checkup_cause_at(map->checkup, spot->inner) : NULL;
    }
    return true;
}
