#include "study/spots/causes.h"

#include "study/matches/match_warnings.h"

static const float CAUSE_RANGE = 96; // u between a finding and a bot that it holds up

// A kind of finding that would be named at this share of all places explains none of them.
static const double WIDESPREAD_SHARE = 0.25;
enum { LEAST_WIDESPREAD_FINDINGS = 10, PLACES_TRIED = 256 };

static bool includes_area(const NavFinding *finding, uint32_t area)
{
    for (uint32_t i = 0; i < finding->area_count; i++)
        if (finding->areas[i] == area)
            return true;
    return false;
}

// A fault that fills areas holds up only a bot that is on them.
const NavFinding *suspects_cause_at(const Suspects *suspects, const NavMesh *mesh, NavVec place)
{
    uint32_t area = nav_mesh_area_at(mesh, place).index;
    const NavFinding *nearest = NULL, *underfoot = NULL;
    ARRAY_EACH(const NavFinding *const, suspect, *suspects) {
        const NavFinding *finding = *suspect;
        if (finding->check->fills_areas) {
            underfoot = !underfoot && includes_area(finding, area) ? finding : underfoot;
        } else if (finding_distance(finding, mesh, place) <= CAUSE_RANGE &&
                   (!nearest || nav_distance(finding->position, place) <
                                    nav_distance(nearest->position, place))) {
            nearest = finding;
        }
    }
    return nearest ? nearest : underfoot;
}

// A note holds up nobody, unless it fills areas.
static bool may_hold_up(const NavFinding *finding)
{
    return finding->check->fills_areas ||
           (finding->severity != NAV_NOTE && !finding->check->lies_elsewhere);
}

static bool is_widespread(const CheckResult *checked, const NavCheck *check)
{
    const NavMesh *mesh = checked->subject.mesh;
    Suspects alike = {0};
    for (uint32_t i = 0; i < checked->findings.count; i++) {
        const NavFinding *finding = &checked->findings.items[i];
        if (finding->check == check && may_hold_up(finding))
            ARRAY_PUSH(alike, finding);
    }
    size_t named = 0;
    for (size_t i = 0; alike.count >= LEAST_WIDESPREAD_FINDINGS && i < PLACES_TRIED; i++)
        named += suspects_cause_at(&alike, mesh,
                                   mesh->areas[i * mesh->area_count / PLACES_TRIED].center) != NULL;
    ARRAY_FREE(alike);
    return (double)named > WIDESPREAD_SHARE * PLACES_TRIED;
}

Suspects suspects_find(const CheckResult *checked)
{
    Strings widespread = {0};
    for (const NavCheck *const *check = NAV_CHECKS; *check; check++)
        if (is_widespread(checked, *check))
            strings_add(&widespread, (*check)->kind);
    Suspects suspects = {0};
    for (uint32_t i = 0; i < checked->findings.count; i++) {
        const NavFinding *finding = &checked->findings.items[i];
        if (may_hold_up(finding) &&
            strings_find(&widespread, finding->check->kind) == widespread.count)
            ARRAY_PUSH(suspects, finding);
    }
    strings_free(&widespread);
    return suspects;
}

static bool logs_used_mesh(const MapSpots *map)
{
    bool used = false;
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, match, map->arms.matches[arm])
            used |= (*match)->mesh == map->mesh && !match_used_other_mesh(*match);
    }
    return used && !(share_on_mesh(&map->arms) < LEAST_ON_MESH);
}

bool hotspots_find_causes(Hotspots *hotspots, MapCache *map_cache, const Ini *config, Error *error)
{
    ARRAY_EACH(MapSpots, map, hotspots->maps) {
        if (!map->mesh || !map->mesh->mesh->area_count || !logs_used_mesh(map))
            continue;
        const WorldFile *world;
        if (!map_cache_world(map_cache, map->map, &map->frame, &world, error))
            return false;
        map->checked = mem_zeroed(1, sizeof *map->checked);
        if (!check_mesh(map->checked,
                        &(CheckInput){map->mesh, world ? world->world : NULL, .config = config},
                        error))
            return false;
        Suspects suspects = suspects_find(map->checked);
        ARRAY_EACH(Spot, spot, map->spots)
            spot->cause =
                spot->rank ? suspects_cause_at(&suspects, map->mesh->mesh, spot->inner) : NULL;
        ARRAY_FREE(suspects);
    }
    return true;
}
