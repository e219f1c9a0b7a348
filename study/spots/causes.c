#include "study/spots/causes.h"

#include "navref/box_tree.h"
#include "study/matches/mesh_warnings.h"

// How far a bot's feet may be from a fault that its body is up against. A stuck bot hops.
static const float TOUCH_ACROSS = 40, TOUCH_HEIGHT = 72; // u

static bool includes_area(const NavFinding *finding, uint32_t area)
{
    for (uint32_t i = 0; i < finding->area_count; i++)
        if (finding->areas[i] == area)
            return true;
    return false;
}

static bool touches(const NavFinding *finding, NavVec place)
{
    NavVec nearest = nav_box_closest(&finding->extent, place);
    return nav_distance_across(nearest, place) <= TOUCH_ACROSS &&
           fabsf(nearest.z - place.z) <= TOUCH_HEIGHT;
}

const NavFinding *cause_at(const CheckResult *checked, NavVec place)
{
    uint32_t area = nav_mesh_area_at(checked->subject.mesh, place).index;
    const NavFinding *nearest = NULL, *underfoot = NULL;
    for (uint32_t i = 0; i < checked->findings.count; i++) {
        const NavFinding *finding = &checked->findings.items[i];
        const NavCheck *check = finding->check;
        // Bots walk where they like between waypoints, whatever the graph says.
        if (check->of_reach && !checked->subject.mesh->kind->has_surface)
            continue;
        // A dead end stops a bot anywhere on its area.
        bool fills = check->fills_areas || (check->of_reach && finding->stops_bots);
        if (fills && !underfoot && includes_area(finding, area))
            underfoot = finding;
        if (finding->stops_bots && touches(finding, place) &&
            (!nearest ||
             nav_distance(finding->position, place) < nav_distance(nearest->position, place)))
            nearest = finding;
    }
    return nearest ? nearest : underfoot;
}

static bool logs_used_mesh(const MapSpots *map, const MeshFile *mesh)
{
    bool used = false;
    ARMS_EACH(match, map->arms)
        used |= (*match)->mesh == mesh && !match_used_other_mesh(*match);
    return used && !(share_on_mesh(&map->arms) < LEAST_ON_MESH);
}

static bool check_once(MapSpots *map, const MeshFile *mesh, MapCache *map_cache, const Ini *config,
                       Error *error)
{
    if (!mesh || !mesh->mesh->area_count || map_spots_checked(map, mesh) ||
        !logs_used_mesh(map, mesh))
        return true;
    const WorldFile *world;
    if (!map_cache_world(map_cache, map->map, &map->frame, &world, error))
        return false;
    CheckResult *checked = mem_zeroed(1, sizeof *checked);
    ARRAY_PUSH(map->checked, checked);
    return check_mesh(checked, &(CheckInput){mesh, world ? world->world : NULL, .config = config},
                      error);
}

bool hotspots_find_causes(Hotspots *hotspots, MapCache *map_cache, const Ini *config, Error *error)
{
    ARRAY_EACH(MapSpots, map, hotspots->maps) {
        if (!check_once(map, map->mesh, map_cache, config, error))
            return false;
        ARRAY_EACH(Spot, spot, map->spots) {
            if (!spot->rank || spot->may_patrol)
                continue;
            if (!check_once(map, spot->mesh, map_cache, config, error))
                return false;
            const CheckResult *checked = map_spots_checked(map, spot->mesh);
            spot->cause = checked ? cause_at(checked, spot->inner) : NULL;
        }
    }
    return true;
}
